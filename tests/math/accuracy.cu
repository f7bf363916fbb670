// Holds every math function to the error that CUDA documents, over special values and each range of magnitudes,
// and checks that both execution modes give the same bits. An argument sets the number of samples.
// RUN: gpucc --exec=vector -I%S/Inputs -o %t.vector %s -lmpfr
// RUN: gpucc --exec=fiber -I%S/Inputs -o %t.fiber %s -lmpfr
// RUN: %t.vector > %t.vector.out
// RUN: %t.fiber > %t.fiber.out
// RUN: FileCheck %s < %t.vector.out
// RUN: diff %t.vector.out %t.fiber.out
// CHECK: {{^}}0 of {{[0-9]+}} functions exceed their bounds
#include <cstdint>
#include <cstdio>
#include <random>

#include "reference.h"

// Each row has the bounds for float and for double, in units in the last place from the correctly rounded result;
// the call, in which F adds the precision's suffix; and the reference, which may use the result r as a first guess.
#define SAME(X, single, wide, name, ...) X(single, wide, F(name)(__VA_ARGS__), exact::name(__VA_ARGS__))
#define FUNCTIONS(X) \
  SAME(X, 0, 0, sqrt, x) SAME(X, 1, 1, cbrt, x) SAME(X, 0, 0, fma, x, y, z) \
  X(2, 1, F(rsqrt)(x), 1 / exact::sqrt(x)) X(1, 1, F(rcbrt)(x), 1 / exact::cbrt(x)) \
  SAME(X, 3, 2, hypot, x, y) X(2, 1, F(rhypot)(x, y), 1 / exact::hypot(x, y)) \
  X(3, 2, F(norm3d)(x, y, z), LENGTH(0)) X(2, 1, F(rnorm3d)(x, y, z), 1 / LENGTH(0)) \
  X(3, 2, F(norm4d)(x, y, z, y), LENGTH(y)) X(2, 1, F(rnorm4d)(x, y, z, y), 1 / LENGTH(y)) \
  X(3, 2, F(norm)(3, operands), LENGTH(0)) X(3, 2, F(rnorm)(3, operands), 1 / LENGTH(0)) \
  SAME(X, 2, 1, exp, x) SAME(X, 2, 1, exp2, x) SAME(X, 2, 1, exp10, x) SAME(X, 1, 1, expm1, x) \
  SAME(X, 1, 1, log, x) SAME(X, 1, 1, log2, x) SAME(X, 2, 1, log10, x) SAME(X, 1, 1, log1p, x) \
  SAME(X, 4, 2, pow, x, y) SAME(X, 4, 2, pow, x, -3) \
  SAME(X, 2, 2, sin, x) SAME(X, 2, 2, cos, x) SAME(X, 4, 2, tan, x) SAME(X, 1, 2, sinpi, x) SAME(X, 1, 2, cospi, x) \
  X(2, 2, (F(sincos)(x, &s, &c), s), exact::sin(x)) X(2, 2, (F(sincos)(x, &s, &c), c), exact::cos(x)) \
  X(1, 2, (F(sincospi)(x, &s, &c), s), exact::sinpi(x)) X(1, 2, (F(sincospi)(x, &s, &c), c), exact::cospi(x)) \
  SAME(X, 2, 2, asin, x) SAME(X, 2, 2, acos, x) SAME(X, 2, 2, atan, x) SAME(X, 3, 2, atan2, x, y) \
  SAME(X, 3, 2, sinh, x) SAME(X, 2, 1, cosh, x) SAME(X, 2, 1, tanh, x) \
  SAME(X, 3, 2, asinh, x) SAME(X, 4, 2, acosh, x) SAME(X, 3, 2, atanh, x) \
  SAME(X, 2, 2, erf, x) SAME(X, 4, 4, erfc, x) SAME(X, 4, 4, erfcx, x) \
  X(2, 5, F(erfinv)(x), exact::erfinv(x, r)) X(4, 6, F(erfcinv)(x), exact::erfcinv(x, r)) \
  X(5, 5, F(normcdf)(x), exact::erfc(0 - x / exact::root_two) / 2) \
  X(5, 8, F(normcdfinv)(x), 0 - exact::root_two * exact::erfcinv(2 * x, 0 - r / exact::root_two)) \
  SAME(X, 6, 4, lgamma, x) X(5, 10, F(tgamma)(x), exact::gamma(x)) \
  SAME(X, 9, 7, j0, x) X(9, 7, F(j1)(x), exact::j1(exact::abs(x)) * copysign(1, double(x))) \
  SAME(X, 9, 7, y0, x) SAME(X, 9, 7, y1, x) \
  SAME(X, 9, 7, jn, 4, x) SAME(X, 9, 7, yn, 3, x) \
  X(6, 6, F(cyl_bessel_i0)(x), exact::bessel_i(0, x)) X(6, 6, F(cyl_bessel_i1)(x), exact::bessel_i(1, x)) \
  SAME(X, 0, 0, fmod, x, y) SAME(X, 0, 0, remainder, x, y) X(0, 0, F(remquo)(x, y, &n), exact::remainder(x, y)) \
  SAME(X, 0, 0, fdim, x, y) SAME(X, 0, 0, fmin, x, y) SAME(X, 0, 0, fmax, x, y) X(0, 0, F(fabs)(x), exact::abs(x)) \
  SAME(X, 0, 0, rint, x) X(0, 0, F(nearbyint)(x), exact::rint(x)) X(0, 0, F(round)(x), exact::rint_round(x)) \
  X(0, 0, F(trunc)(x), exact::rint_trunc(x)) X(0, 0, F(floor)(x), exact::rint_floor(x)) \
  X(0, 0, F(ceil)(x), exact::rint_ceil(x)) X(0, 0, (s = F(frexp)(x, &n), F(ldexp)(s, n)), x) \
  X(0, 0, F(scalbn)(x, -140), x * 0x1p-140) X(0, 0, F(scalbln)(x, 1030), x * 0x1p1000 * 0x1p30)
#define LENGTH(w) exact::hypot(exact::hypot(x, y), exact::hypot(z, w))

// Where CUDA states only an absolute error or none, the bound is that of the accurate function.
#define FAST_FUNCTIONS(X) \
  X(2 + floor(fabs(1.173 * double(x))), 0, __expf(x), exact::exp(x)) \
  X(2 + floor(fabs(2.97 * double(x))), 0, __exp10f(x), exact::exp10(x)) \
  X(3, 0, __logf(x), exact::log(x)) X(2, 0, __log2f(x), exact::log2(x)) X(3, 0, __log10f(x), exact::log10(x)) \
  X(2, 0, __sinf(x), exact::sin(x)) X(2, 0, __cosf(x), exact::cos(x)) X(4, 0, __tanf(x), exact::tan(x)) \
  X(2, 0, __tanhf(x), exact::tanh(x)) X(0, 0, __frsqrt_rn(x), 1 / exact::sqrt(x)) \
  X(2, 0, __fdividef(x, 7.3f), x / 7.3f) X(32, 0, __powf(1.7f, fmodf(x, 9)), exact::pow(1.7f, exact::fmod(x, 9)))

#define EVALUATE(single, wide, call, ...) if (function == row++) results[i] = call;
#define KERNEL(T, rows) \
  __global__ void evaluate(int function, const T (*samples)[3], T *results) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x, row = 0, n; \
    const T *operands = samples[i], x = operands[0], y = operands[1], z = operands[2]; \
    T s, c; \
    rows \
  }
#define F(name) name##f
KERNEL(float, FUNCTIONS(EVALUATE) FAST_FUNCTIONS(EVALUATE))
#undef F
#define F(name) name
KERNEL(double, FUNCTIONS(EVALUATE))

struct Function {
  const char *name;
  double (*bound)(bool is_float, const Real &x);
  Real (*reference)(const Real &x, const Real &y, const Real &z, const Real &r);
};
#define DESCRIBE(single, wide, call, ...) \
  {#call, [](bool is_float, const Real &x) -> double { return is_float ? single : wide; }, \
   [](const Real &x, const Real &y, const Real &z, const Real &r) -> Real { return __VA_ARGS__; }},
#define COUNT(...) +1
const Function functions[] = {FUNCTIONS(DESCRIBE) FAST_FUNCTIONS(DESCRIBE)};

template <class T> void fill(T (*samples)[3], int count) {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0, 0.5, 1, 2, 3, Limits::denorm_min(), Limits::max(), INFINITY, NAN};
  std::mt19937_64 random;
  auto draw = [&](int kind) -> T {
    const double unit = int64_t(random()) * 0x1p-63, ranges[] = {1, 4, 30, sizeof(T) == 4 ? 160. : 1100.};
    if (kind < 4) return unit * ranges[kind];
    if (kind == 4) return ldexp(unit, int(random() % 70) - 35);
    if (kind == 5) return 1 + ldexp(unit, -int(random() % Limits::digits));
    if (kind == 6) return M_PI_2 * (random() >> (30 + random() % 34));
    const uint64_t bits = random();
    T any;
    memcpy(&any, &bits, sizeof any);
    return any == any ? any : 0;
  };
  auto pick = [&](int index) { return index % 2 ? -special[index / 2 % 9] : special[index / 2 % 9]; };
  for (int i = 0; i < count; i++) {
    samples[i][0] = i < 18 * 18 ? pick(i) : draw(i % 8);
    samples[i][1] = i < 18 * 18 ? pick(i / 18) : draw(i / 8 % 8);
    samples[i][2] = draw(i % 3);
  }
}

// How many values apart the two are. NaNs, and the signs of zeros, must match.
template <class T> double distance(T a, T b) {
  if (a != a || b != b) return (a != a) == (b != b) ? 0 : INFINITY;
  if (signbit(a) != signbit(b)) return INFINITY;
  uint64_t first = 0, second = 0;
  memcpy(&first, &a, sizeof a), memcpy(&second, &b, sizeof b);
  return max(first, second) - min(first, second);
}

template <class T> int sweep(int function_count, int count) {
  T(*samples)[3], *results;
  cudaMallocManaged(&samples, count * sizeof *samples);
  cudaMallocManaged(&results, count * sizeof *results);
  fill(samples, count);
  int failures = 0;
  for (int f = 0; f < function_count; f++) {
    evaluate<<<count / 128, 128>>>(f, samples, results);
    if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
    double worst = 0;
    unsigned hash = 0, beyond = 0;
    for (int i = 0; i < count; i++) {
      const T *in = samples[i], result = results[i] == results[i] ? results[i] : NAN;
      const T expected = T(functions[f].reference(in[0], in[1], in[2], result));
      const double error = distance(result, expected);
      if (error > functions[f].bound(sizeof(T) == 4, in[0]) && beyond++ < 3)
        printf("  at %a, %a: %a instead of %a\n", in[0], in[1], result, expected);
      worst = fmax(worst, error);
      for (size_t byte = 0; byte < sizeof result; byte++) hash = hash * 31 + ((unsigned char *)&result)[byte];
    }
    printf("%-6s %-32s %3g ulp, hash %08x\n", sizeof(T) == 4 ? "float" : "double", functions[f].name, worst, hash);
    failures += beyond != 0;
  }
  return failures;
}

int main(int argc, char **argv) {
  const int count = argc > 1 ? atoi(argv[1]) / 128 * 128 : 2048;
  const int accurate = FUNCTIONS(COUNT), fast = FAST_FUNCTIONS(COUNT);
  int failures = sweep<float>(accurate + fast, count);
  failures += sweep<double>(accurate, count);
  printf("%d of %d functions exceed their bounds\n", failures, 2 * accurate + fast);
}
