// The math functions in 160 bits, by MPFR.
#include <mpfr.h>

struct Real {
  mpfr_t value;
  Real(double x = 0) { mpfr_init2(value, 160), mpfr_set_d(value, x, MPFR_RNDN); }
  Real(const Real &other) : Real() { *this = other; }
  Real &operator=(const Real &other) { return mpfr_set(value, other.value, MPFR_RNDN), *this; }
  ~Real() { mpfr_clear(value); }
  explicit operator double() const { return mpfr_get_d(value, MPFR_RNDN); }
  explicit operator float() const { return mpfr_get_flt(value, MPFR_RNDN); }
};

#define WRAP(name, call, ...) \
  inline Real name(__VA_ARGS__) { Real result; mpfr_ptr r = result.value; call; return result; }
#define WRAP1(name) WRAP(name, mpfr_##name(r, a.value, MPFR_RNDN), const Real &a)
#define WRAP2(name, function) WRAP(name, mpfr_##function(r, a.value, b.value, MPFR_RNDN), const Real &a, const Real &b)

WRAP2(operator+, add) WRAP2(operator-, sub) WRAP2(operator*, mul) WRAP2(operator/, div)

namespace exact {

WRAP1(sqrt) WRAP1(cbrt) WRAP1(exp) WRAP1(exp2) WRAP1(exp10) WRAP1(expm1) WRAP1(log) WRAP1(log2) WRAP1(log10)
WRAP1(log1p) WRAP1(sin) WRAP1(cos) WRAP1(tan) WRAP1(sinpi) WRAP1(cospi) WRAP1(asin) WRAP1(acos) WRAP1(atan)
WRAP1(sinh) WRAP1(cosh) WRAP1(tanh) WRAP1(asinh) WRAP1(acosh) WRAP1(atanh) WRAP1(erf) WRAP1(erfc) WRAP1(gamma)
WRAP1(j0) WRAP1(j1) WRAP1(y0) WRAP1(y1) WRAP1(rint) WRAP1(rint_round) WRAP1(rint_trunc) WRAP1(rint_floor)
WRAP1(rint_ceil) WRAP1(abs)
WRAP2(pow, pow) WRAP2(atan2, atan2) WRAP2(hypot, hypot) WRAP2(fmod, fmod) WRAP2(remainder, remainder)
WRAP2(fdim, dim) WRAP2(fmin, min) WRAP2(fmax, max)
WRAP(lgamma, int sign; mpfr_lgamma(r, &sign, a.value, MPFR_RNDN), const Real &a)
WRAP(jn, mpfr_jn(r, n, a.value, MPFR_RNDN), int n, const Real &a)
WRAP(yn, mpfr_yn(r, n, a.value, MPFR_RNDN), int n, const Real &a)
WRAP(fma, mpfr_fma(r, a.value, b.value, c.value, MPFR_RNDN), const Real &a, const Real &b, const Real &c)

const Real root_pi = sqrt(acos(-1)), root_two = sqrt(2);

inline Real erfcx(const Real &x) {
  if (!(double(x) > 1e4)) return exp(x * x) * erfc(x);
  const Real u = 0.5 / (x * x);
  return (1 - u * (1 - 3 * u * (1 - 5 * u))) / (x * root_pi);
}

// The inverses take Newton steps from the result under test, which cannot stay put unless it is right.
inline Real erfinv(const Real &x, Real y) {
  if (!(fabs(double(x)) < 1) || double(x) == 0) return atanh(x); // Which has the same special cases.
  if (!isfinite(double(y))) y = 0;
  for (int step = 0; step < 2; step++) y = y - (erf(y) - x) * root_pi / 2 * exp(y * y);
  return y;
}

inline Real erfcinv(const Real &x, Real y) {
  if (!(double(x) > 0 && double(x) < 2)) return double(x) < 0 ? Real(NAN) : atanh(1 - x);
  if (!isfinite(double(y))) y = 0;
  for (int step = 0; step < 2; step++) y = y + (erfc(y) - x) * root_pi / 2 * exp(y * y);
  return y;
}

inline Real bessel_i(int order, const Real &x) {
  if (!(fabs(double(x)) < 720)) return (order ? x : x * x) * INFINITY;
  Real term = order ? x / 2 : 1, sum = term;
  for (int k = 1; k < 30 + fabs(double(x)); k++) term = term * x * x / (4.0 * k * (k + order)), sum = sum + term;
  return sum;
}

} // namespace exact
