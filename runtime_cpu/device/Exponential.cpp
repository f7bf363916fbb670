// Exponentials, logarithms, powers and roots.
#include "Exponential.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

using Single = Coefficients<float>;
using Double = Coefficients<double>;

/// log2(X) to 37 bits, for a positive normal X.
double shortLog2(double X) {
  const LogParts<double> Parts(X);
  const double S = Parts.Fraction / (2 + Parts.Fraction);
  return fma(polynomial(S * S, Double::ShortLog2), S, Parts.Power);
}

constexpr double Log2Of10 = Ln10<double>.High * Log2E<double>.High;
constexpr double Log10Of2 = Ln2<double>.High * Log10E<double>.High;

float exp10(float X) { return ShortExp2(X * Log2Of10).value(); }
double exp10(double X) { return exp(Ln10<double> * X); }

float expm1(float X) { return copySign(float(shortExpm1(X)), X); }

double expm1(double X) {
  if (GPUCC_RARELY(X > Expm1Limit))
    return __gpucc_native_expm1(X);
  return copySign(preciseExpm1(atLeast(X, -Expm1Limit)).High, X);
}

template <class T> T log(T X) {
  if (GPUCC_RARELY(!isPositiveNormal(X)))
    return __gpucc_native_log(X);
  if constexpr (IsFloat<T>) {
    const auto [Power, F] = LogParts<float>(X);
    const float Near = fma(polynomial(F, Single::Log) * F, F, F);
    return fma(Power, Ln2<float>.High, Near);
  } else {
    return preciseLog(X).rounded();
  }
}

template <class T> T log2(T X) {
  if (GPUCC_RARELY(!isPositiveNormal(X)))
    return __gpucc_native_log2(X);
  if constexpr (IsFloat<T>) {
    const auto [Power, F] = LogParts<float>(X);
    return fma(F, Log2E<float>.High, polynomial(F, Single::Log2) * F) + Power;
  } else {
    return (preciseLog(X) * Log2E<double>).rounded();
  }
}

template <class T> T log10(T X) {
  if (GPUCC_RARELY(!isPositiveNormal(X)))
    return __gpucc_native_log10(X);
  if constexpr (IsFloat<T>)
    return shortLog2(X) * Log10Of2;
  else
    return (preciseLog(X) * Log10E<double>).rounded();
}

template <class T> T log1p(T X) {
  if (GPUCC_RARELY(!(X > -1 && X < Infinity<T>)))
    return __gpucc_native_log1p(X);
  if constexpr (IsFloat<T>) {
    const float Sum = 1 + X, Lost = (X - (Sum - 1)) / Sum;
    const auto [Power, F] = LogParts<float>(Sum);
    const float Near = F + fma(polynomial(F, Single::Log) * F, F, Lost);
    return copySign(fma(Power, Ln2<float>.High, Near), X);
  } else {
    return copySign(log1pOfFinite(X), X);
  }
}

/// By repeated squaring, with the roundings that that brings.
template <class T> T powi(T X, int N) {
  T Result = 1;
  for (unsigned Left = N < 0 ? 0U - N : N; Left != 0; Left /= 2, X *= X)
    Result *= Left % 2 ? X : 1;
  return N < 0 ? 1 / Result : Result;
}

template <class T> T pow(T X, T Y) {
  // Programs square with pow, and for a constant Y only this remains.
  if (Y == 2)
    return X * X;
  const T Base = abs(X);
  const bool IsZero = Base == 0 && Y > 0;
  if (GPUCC_RARELY(!((isPositiveNormal(Base) || IsZero) && isFinite(Y))))
    return __gpucc_native_pow(X, Y);

  T Result;
  if constexpr (IsFloat<T>)
    Result = ShortExp2(shortLog2(Base) * Y).value();
  else
    Result = exp(normalized(preciseLog<true>(Base)) * Y);
  Result = IsZero ? 0 : Result;

  const bool IsWhole = trunc(Y) == Y;
  const bool IsOdd = IsWhole && trunc(Y / 2) != Y / 2;
  Result = flipSign(Result, IsOdd ? toBits(X) : 0);
  return X < 0 && !IsWhole ? NotANumber<T> : Result;
}

bool isModerate(double X) { return abs(X) > 0x1p-900 && abs(X) < 0x1p900; }

/// X^(-1/3) to 34 bits, for a moderate X.
double roughRcbrt(double X) {
  // The bits of a number are roughly its logarithm.
  const auto Third = int32_t(float(int32_t(toBits(abs(X)) >> 32)) * (1 / 3.0f));
  double R = copySign(fromBits<double>(uint64_t(0x553ef0ff - Third) << 32), X);
  auto Refine = [&] {
    const double Error = fma(-X * R, R * R, 1.0);
    R = fma(R * Error, fma(fma(Error, 14.0 / 81, 2.0 / 9), Error, 1.0 / 3), R);
  };
  Refine();
  Refine();
  return R;
}

double rcbrt(double X) {
  if (GPUCC_RARELY(!isModerate(X)))
    return __gpucc_native_rcbrt(X);
  const double R = roughRcbrt(X);
  const Pair<double> Unit = exactProduct(X, R) * exactProduct(R, R);
  return fma(R * (1.0 / 3), (1 - Unit.High) - Unit.Low, R);
}

double cbrt(double X) {
  if (GPUCC_RARELY(!isModerate(X)))
    return __gpucc_native_cbrt(X);
  const double R = roughRcbrt(X), Root = X * R * R;
  const Pair<double> Cube = exactProduct(Root, Root) * Root;
  return fma(R * R * (1.0 / 3), (X - Cube.High) - Cube.Low, Root);
}

} // namespace

GPUCC_UNARY(GPUCC_DEVICE, exp, exp(X))
GPUCC_UNARY(GPUCC_DEVICE, exp2, exp2(X))
GPUCC_UNARY(GPUCC_DEVICE, exp10, exp10(X))
GPUCC_UNARY(GPUCC_DEVICE, expm1, expm1(X))
GPUCC_UNARY(GPUCC_DEVICE, log, log(X))
GPUCC_UNARY(GPUCC_DEVICE, log2, log2(X))
GPUCC_UNARY(GPUCC_DEVICE, log10, log10(X))
GPUCC_UNARY(GPUCC_DEVICE, log1p, log1p(X))
GPUCC_BINARY(GPUCC_DEVICE, pow, pow(X, Y))
GPUCC_DEVICE(double, powi, double X, int N) { return powi(X, N); }
GPUCC_DEVICE(float, powif, float X, int N) { return powi(X, N); }
GPUCC_UNARY(GPUCC_DEVICE, cbrt, cbrt(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, rcbrt, rcbrt(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, rsqrt, 1 / sqrt(X))

// The GPU builds these from exp2 and log2. Doing likewise gives its loss of
// accuracy for large arguments, and its NaN for a negative base.
GPUCC_DEVICE(float, __expf, float X) { return exp2(X * Log2E<float>.High); }
GPUCC_DEVICE(float, __exp10f, float X) { return exp2(X * float(Log2Of10)); }
GPUCC_DEVICE(float, __logf, float X) { return log(X); }
GPUCC_DEVICE(float, __log2f, float X) { return log2(X); }
GPUCC_DEVICE(float, __log10f, float X) { return log2(X) * float(Log10Of2); }
GPUCC_DEVICE(float, __powf, float X, float Y) { return exp2(Y * log2(X)); }

} // namespace gpucc::device
