// Arithmetic and conversions in each rounding mode. They compute the nearest
// result and the sign of its error, because switching the processor's mode is
// slow and would keep them from being vectorised.
#include "Arithmetic.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

/// Rounds an exact value, given the nearest number and anything with the sign
/// of exact - Nearest. A NaN counts as no error.
template <Rounding Mode, class T, class U> T direct(T Nearest, U Error) {
  if constexpr (Mode == Rounding::Nearest)
    return Nearest;
  const bool IsNegative = hasSignBit(Nearest);
  const bool AwayFromZero =
      Mode == (IsNegative ? Rounding::Down : Rounding::Up);
  const U Shortfall = IsNegative ? -Error : Error;
  return fromBits<T>(AwayFromZero ? toBits(Nearest) + (Shortfall > 0)
                                  : toBits(Nearest) - (Shortfall < 0));
}

template <Rounding Mode> float narrow(double X) {
  const float Nearest = X;
  return direct<Mode>(Nearest, X - Nearest);
}

/// Keeps inexactness in the last bit, so that narrowing rounds only once.
double roundToOdd(Pair<double> X) {
  const double Truncated = direct<Rounding::Zero>(X.High, X.Low);
  return fromBits<double>(toBits(Truncated) | (abs(X.Low) > 0));
}

template <Rounding Mode, class T> T add(T A, T B) {
  // By way of negation, an exact zero gets the sign that this mode asks for.
  if constexpr (Mode == Rounding::Down)
    return -add<Rounding::Up>(-A, -B);
  const bool InOrder = abs(A) >= abs(B);
  const Pair<T> Sum = exactOrderedSum(InOrder ? A : B, InOrder ? B : A);
  return direct<Mode>(A + B, Sum.Low);
}

// Double has enough bits to tell whether a result of floats is exact.
template <Rounding Mode> float multiply(float A, float B) {
  return Mode == Rounding::Nearest ? A * B : narrow<Mode>(double(A) * B);
}

template <Rounding Mode> float divide(float A, float B) {
  return Mode == Rounding::Nearest ? A / B : narrow<Mode>(double(A) / B);
}

template <Rounding Mode> float squareRoot(float A) {
  return Mode == Rounding::Nearest ? sqrt(A) : narrow<Mode>(sqrt(double(A)));
}

template <Rounding Mode> float multiplyAdd(float A, float B, float C) {
  if constexpr (Mode == Rounding::Nearest)
    return fma(A, B, C);
  if constexpr (Mode == Rounding::Down)
    return -multiplyAdd<Rounding::Up>(-A, B, -C);
  return narrow<Mode>(roundToOdd(exactSum<double>(double(A) * B, C)));
}

/// Whether the rounding error of something as large as X is representable.
template <Rounding Mode> bool hasUsableError(double X) {
  return Mode == Rounding::Nearest || (abs(X) > 0x1p-900 && isFinite(X));
}

template <Rounding Mode> double multiply(double A, double B) {
  const Pair<double> Product = exactProduct(A, B);
  if (GPUCC_RARELY(!hasUsableError<Mode>(Product.High)))
    return __gpucc_native_rounded(Operation::Multiply, Mode, A, B, 0);
  return direct<Mode>(Product.High, Product.Low);
}

template <Rounding Mode> double divide(double A, double B) {
  const double Quotient = A / B;
  if (GPUCC_RARELY(!hasUsableError<Mode>(A) || !hasUsableError<Mode>(Quotient)))
    return __gpucc_native_rounded(Operation::Divide, Mode, A, B, 0);
  return direct<Mode>(Quotient, flipSign(fma(-Quotient, B, A), toBits(B)));
}

template <Rounding Mode> double squareRoot(double A) {
  if (GPUCC_RARELY(!hasUsableError<Mode>(A)))
    return __gpucc_native_rounded(Operation::SquareRoot, Mode, A, 0, 0);
  const double Root = sqrt(A);
  return direct<Mode>(Root, fma(-Root, Root, A));
}

template <Rounding Mode> double multiplyAdd(double A, double B, double C) {
  if constexpr (Mode == Rounding::Nearest)
    return fma(A, B, C);
  return __gpucc_native_rounded(Operation::MultiplyAdd, Mode, A, B, C);
}

template <Rounding Mode, class T, class Integer> T fromInteger(Integer N) {
  if constexpr (Mode == Rounding::Nearest)
    return N;
  const auto Low = uint32_t(N);
  const Pair<double> Exact = exactSum(double(N - Low), double(Low));
  if constexpr (IsFloat<T>)
    return narrow<Mode>(sizeof N == sizeof Low ? N : roundToOdd(Exact));
  else
    return direct<Mode>(Exact.High, Exact.Low);
}

template <Rounding Mode, class T> T roundToWhole(T X) {
  if constexpr (Mode == Rounding::Up)
    return __builtin_ceil(X);
  if constexpr (Mode == Rounding::Down)
    return __builtin_floor(X);
  return Mode == Rounding::Zero ? trunc(X) : rint(X);
}

/// Clamps a whole number to the range of Integer, as the GPU does.
template <class Integer, class T> Integer saturate(T X) {
  constexpr bool IsSigned = Integer(-1) < 0;
  constexpr auto TopBit = Integer(Integer(1) << SignPosition<Integer>);
  constexpr Integer Lowest = IsSigned ? TopBit : 0, Highest = ~Lowest;
  constexpr Integer OfNan = IsFloat<T> && sizeof(Integer) == 4 ? 0 : TopBit;
  constexpr T Beyond = IsSigned ? -T(TopBit) : 2 * T(TopBit);
  if (isNan(X))
    return OfNan;
  return X < Beyond ? Integer(atLeast(X, T(Lowest))) : Highest;
}

} // namespace

#define GPUCC_ROUNDED(Result, Name, Expression, ...)                           \
  GPUCC_IN_MODE(Nearest, Result, Name##_rn, Expression, __VA_ARGS__)           \
  GPUCC_IN_MODE(Zero, Result, Name##_rz, Expression, __VA_ARGS__)              \
  GPUCC_IN_MODE(Up, Result, Name##_ru, Expression, __VA_ARGS__)                \
  GPUCC_IN_MODE(Down, Result, Name##_rd, Expression, __VA_ARGS__)
#define GPUCC_IN_MODE(Direction, Result, Name, Expression, ...)                \
  GPUCC_DEVICE(Result, Name, __VA_ARGS__) {                                    \
    constexpr Rounding Mode = Rounding::Direction;                             \
    return Expression;                                                         \
  }

#define GPUCC_INTEGER_CONVERSIONS(T, Integer, Abbreviation)                    \
  GPUCC_ROUNDED(Integer, __##T##2##Abbreviation,                               \
                saturate<Integer>(roundToWhole<Mode>(X)), T X)                 \
  GPUCC_ROUNDED(T, __##Abbreviation##2##T, (fromInteger<Mode, T>(N)), Integer N)

#define GPUCC_ROUNDED_ARITHMETIC(T, Prefix, Suffix)                            \
  GPUCC_ROUNDED(T, Prefix##add, add<Mode>(A, B), T A, T B)                     \
  GPUCC_ROUNDED(T, Prefix##sub, add<Mode>(A, -B), T A, T B)                    \
  GPUCC_ROUNDED(T, Prefix##mul, multiply<Mode>(A, B), T A, T B)                \
  GPUCC_ROUNDED(T, Prefix##div, divide<Mode>(A, B), T A, T B)                  \
  GPUCC_ROUNDED(T, Prefix##rcp, divide<Mode>(T(1), A), T A)                    \
  GPUCC_ROUNDED(T, Prefix##sqrt, squareRoot<Mode>(A), T A)                     \
  GPUCC_ROUNDED(T, __fma##Suffix, multiplyAdd<Mode>(A, B, C), T A, T B, T C)   \
  GPUCC_INTEGER_CONVERSIONS(T, int32_t, int)                                   \
  GPUCC_INTEGER_CONVERSIONS(T, uint32_t, uint)                                 \
  GPUCC_INTEGER_CONVERSIONS(T, int64_t, ll)                                    \
  GPUCC_INTEGER_CONVERSIONS(T, uint64_t, ull)                                  \
  GPUCC_TO_LONG(T, rint##Suffix)                                               \
  GPUCC_TO_LONG(T, round##Suffix)
#define GPUCC_TO_LONG(T, Name)                                                 \
  GPUCC_DEVICE(long, l##Name, T X) {                                           \
    return saturate<long>(__builtin_##Name(X));                                \
  }                                                                            \
  GPUCC_DEVICE(long long, ll##Name, T X) { return __gpucc_lib_l##Name(X); }

GPUCC_ROUNDED_ARITHMETIC(float, __f, f)
GPUCC_ROUNDED_ARITHMETIC(double, __d, )
GPUCC_ROUNDED(float, __fmaf_ieee, multiplyAdd<Mode>(A, B, C), float A, float B,
              float C)
GPUCC_ROUNDED(float, __double2float, narrow<Mode>(X), double X)
GPUCC_DEVICE(float, __frsqrt_rn, float X) { return 1 / sqrt(double(X)); }

} // namespace gpucc::device
