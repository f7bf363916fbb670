// The error function and its relatives, the gamma and Bessel functions.
#include "Exponential.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

/// erfcx(A) for A that is not negative.
template <class T> T scaledTail(T A) {
  // The polynomial sees no difference beyond this, and inf / inf is avoided.
  const T Bounded = atMost(A, T(0x1p60));
  const T U = 2 * Bounded / (Bounded + 3);
  const T Excess = U * polynomial(U - 1, Coefficients<T>::Erfcx);
  // (1 + Excess) / (1 + 2A), with one step that removes the rounding errors.
  const T Reciprocal = T(0.5) / (A + T(0.5));
  const T Rough = fma(Excess, Reciprocal, Reciprocal);
  const T Residual = fma(fma(-Rough, A, T(0.5)), T(2), Excess - Rough);
  return A == Infinity<T> ? 0 : fma(Residual, Reciprocal, Rough);
}

template <class T> T erfcx(T X) {
  const T Tail = scaledTail(abs(X));
  const T Reflected = fma(exp(exactProduct(X, X)), T(2), -Tail);
  return X < 0 ? Reflected : Tail;
}

template <class T> T erfc(T X) {
  const T Tail = scaledTail(abs(X)) * exp(exactProduct(X, -X));
  return X < 0 ? 2 - Tail : Tail;
}

template <class T> T normcdf(T X) {
  const T Tail =
      scaledTail(abs(X) * SqrtHalf<T>) / 2 * exp(exactProduct(X, X / -2));
  return X > 0 ? 1 - Tail : Tail;
}

template <class T> T erf(T X) {
  const T A = abs(X);
  const T Near = fma(polynomial(A * A, Coefficients<T>::Erf), A, A);
  T Tail;
  if constexpr (IsFloat<T>)
    Tail = exp2(polynomial(atMost(A, 4.0f) - 1, Coefficients<T>::ErfTail));
  else
    Tail = erfc(atMost(A, 6.0));
  return copySign(A < 1 ? Near : 1 - Tail, X);
}

/// The inverse of erf at X, where Complement is 1 - X. Only the one of the two
/// that is nearer to zero must be exact.
double invertErf(double X, double Complement) {
  const double Distance = Complement * (2 - Complement);
  if (GPUCC_RARELY(!(Distance > 0.00194)))
    return __gpucc_native_erfcinv(Complement);
  const Pair<double> Log = preciseLog(Distance);
  return X * polynomial((-3.125 - Log.High) - Log.Low,
                        Coefficients<double>::Erfinv);
}

double erfinv(double X) { return copySign(invertErf(abs(X), 1 - abs(X)), X); }
double erfcinv(double X) { return invertErf(1 - X, X); }
double normcdfinv(double X) {
  return fma(erfcinv(2 * X), -2 * SqrtHalf<double>, 0.0);
}

} // namespace

GPUCC_UNARY(GPUCC_DEVICE, erf, erf(X))
GPUCC_UNARY(GPUCC_DEVICE, erfc, erfc(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, erfcx, erfcx(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, normcdf, normcdf(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, erfinv, erfinv(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, erfcinv, erfcinv(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, normcdfinv, normcdfinv(X))

#define GPUCC_FROM_RUNTIME(Name)                                               \
  GPUCC_DEVICE(double, Name, double X) { return __gpucc_native_##Name(X); }    \
  GPUCC_DEVICE(float, Name##f, float X) { return __gpucc_native_##Name##f(X); }
GPUCC_NATIVE_WIDENED(GPUCC_FROM_RUNTIME)
GPUCC_FROM_RUNTIME(lgamma)
GPUCC_UNARY(GPUCC_HOST_DEVICE, cyl_bessel_i0, __gpucc_native_cyl_bessel_i(0, X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, cyl_bessel_i1, __gpucc_native_cyl_bessel_i(1, X))

#define GPUCC_BESSEL_OF_ANY_ORDER(T, Suffix)                                   \
  GPUCC_DEVICE(T, jn##Suffix, int Order, T X) {                                \
    return __gpucc_native_jn(Order, X);                                        \
  }                                                                            \
  GPUCC_DEVICE(T, yn##Suffix, int Order, T X) {                                \
    return __gpucc_native_yn(Order, X);                                        \
  }
GPUCC_BESSEL_OF_ANY_ORDER(double, )
GPUCC_BESSEL_OF_ANY_ORDER(float, f)

} // namespace gpucc::device
