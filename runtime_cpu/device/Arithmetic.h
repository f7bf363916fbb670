// The operations that the math functions are built from. All are exactly
// specified by IEEE 754, so results are the same on every processor and at
// every vector width. Nothing is contracted unless it says fma.
#ifndef GPUCC_DEVICE_ARITHMETIC_H
#define GPUCC_DEVICE_ARITHMETIC_H

#include "Coefficients.h"

#include <stddef.h>
#include <stdint.h>

namespace gpucc::device {

template <class T> struct Format;
template <> struct Format<float> {
  using Bits = uint32_t;
  static constexpr int FractionBits = 23, Bias = 127;
  static constexpr float SmallestNormal = 0x1p-126f;
};
template <> struct Format<double> {
  using Bits = uint64_t;
  static constexpr int FractionBits = 52, Bias = 1023;
  static constexpr double SmallestNormal = 0x1p-1022;
};

template <class T> using Bits = typename Format<T>::Bits;
template <class T> constexpr bool IsFloat = sizeof(T) == sizeof(float);
template <class T> constexpr T Infinity = __builtin_inff();
/// What an invalid operation on doubles gives.
template <class T> constexpr T NotANumber = -__builtin_nanf("");
template <class T> constexpr int SignPosition = 8 * sizeof(T) - 1;
template <class T> constexpr Bits<T> SignBit = Bits<T>(1) << SignPosition<T>;
/// The lowest bit of the exponent field.
template <class T>
constexpr Bits<T> ExponentUnit = Bits<T>(1) << Format<T>::FractionBits;
/// Adding this rounds to an integer, which ends up in the low bits of the sum.
template <class T> constexpr T RoundingShift = T(1.5) * T(ExponentUnit<T>);

template <class T> constexpr Bits<T> toBits(T X) {
  return __builtin_bit_cast(Bits<T>, X);
}
template <class T> constexpr T fromBits(Bits<T> Word) {
  return __builtin_bit_cast(T, Word);
}

inline float fma(float A, float B, float C) { return __builtin_fmaf(A, B, C); }
inline double fma(double A, double B, double C) {
  return __builtin_fma(A, B, C);
}
inline float abs(float X) { return __builtin_fabsf(X); }
inline double abs(double X) { return __builtin_fabs(X); }
inline float sqrt(float X) { return __builtin_sqrtf(X); }
inline double sqrt(double X) { return __builtin_sqrt(X); }
inline float trunc(float X) { return __builtin_truncf(X); }
inline double trunc(double X) { return __builtin_trunc(X); }
inline float rint(float X) { return __builtin_rintf(X); }
inline double rint(double X) { return __builtin_rint(X); }
inline float copySign(float X, float From) {
  return __builtin_copysignf(X, From);
}
inline double copySign(double X, double From) {
  return __builtin_copysign(X, From);
}

template <class T> bool isNan(T X) { return __builtin_isnan(X); }
template <class T> bool isFinite(T X) { return abs(X) < Infinity<T>; }
template <class T> bool hasSignBit(T X) { return toBits(X) & SignBit<T>; }
/// Negates X if the top bit of Word is set.
template <class T> T flipSign(T X, Bits<T> Word) {
  return fromBits<T>(toBits(X) ^ (Word & SignBit<T>));
}

// These let a NaN in X through, and are one instruction each.
template <class T> T atMost(T X, T Limit) { return Limit < X ? Limit : X; }
template <class T> T atLeast(T X, T Limit) { return Limit > X ? Limit : X; }
template <class T> T clamp(T X, T Low, T High) {
  return atMost(atLeast(X, Low), High);
}

/// For exponents of normal numbers.
template <class T> T powerOfTwo(int Exponent) {
  return fromBits<T>(Bits<T>(Exponent + Format<T>::Bias) * ExponentUnit<T>);
}

/// Horner's rule.
template <size_t From = 0, class T, size_t Count>
T polynomial(T X, const T (&Coefficients)[Count]) {
  if constexpr (From + 1 == Count)
    return Coefficients[From];
  else
    return fma(polynomial<From + 1>(X, Coefficients), X, Coefficients[From]);
}

/// An unevaluated sum, for more precision than T has.
template <class T> struct Pair {
  T High, Low = 0;

  T rounded() const { return High + Low; }
  Pair operator-() const { return {-High, -Low}; }
};

template <class T> Pair<T> exactProduct(T A, T B) {
  const T Product = A * B;
  return {Product, fma(A, B, -Product)};
}

/// Big must be zero or have an exponent at least that of Small.
template <class T> Pair<T> exactOrderedSum(T Big, T Small) {
  const T Sum = Big + Small;
  return {Sum, (Big - Sum) + Small};
}

template <class T> Pair<T> exactSum(T A, T B) {
  const T Sum = A + B, FromB = Sum - A;
  return {Sum, (A - (Sum - FromB)) + (B - FromB)};
}

template <class T> Pair<T> normalized(Pair<T> X) {
  return exactOrderedSum(X.High, X.Low);
}

template <class T> Pair<T> operator+(Pair<T> A, Pair<T> B) {
  const Pair<T> Sum = exactSum(A.High, B.High);
  return {Sum.High, Sum.Low + (A.Low + B.Low)};
}

template <class T> Pair<T> operator+(Pair<T> A, T B) {
  const Pair<T> Sum = exactSum(A.High, B);
  return {Sum.High, Sum.Low + A.Low};
}

template <class T> Pair<T> operator*(Pair<T> A, T B) {
  const Pair<T> Product = exactProduct(A.High, B);
  return {Product.High, fma(A.Low, B, Product.Low)};
}

/// One of the two must be normalised.
template <class T> Pair<T> operator*(Pair<T> A, Pair<T> B) {
  const Pair<T> Product = A * B.High;
  return {Product.High, fma(A.High, B.Low, Product.Low)};
}

/// The divisor must be normalised.
template <class T> Pair<T> operator/(Pair<T> A, Pair<T> B) {
  const T Reciprocal = 1 / B.High, Quotient = A.rounded() * Reciprocal;
  const T Remainder =
      fma(-Quotient, B.High, A.High) + fma(-Quotient, B.Low, A.Low);
  return {Quotient, Remainder * Reciprocal};
}

template <class T> constexpr Pair<T> split(double High, double Low) {
  return {T(High), T((High - T(High)) + Low)};
}

template <class T>
constexpr auto Ln2 = split<T>(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
template <class T>
constexpr auto Log2E = split<T>(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56);
template <class T>
constexpr auto Log10E = split<T>(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
template <class T>
constexpr auto Ln10 = split<T>(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53);
template <class T>
constexpr auto HalfPi = split<T>(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54);
template <class T> constexpr T SqrtHalf = T(0x1.6a09e667f3bcdp-1);

} // namespace gpucc::device

#endif
