// The cores of the exponential and the logarithm, which many functions share.
#ifndef GPUCC_DEVICE_EXPONENTIAL_H
#define GPUCC_DEVICE_EXPONENTIAL_H

#include "Arithmetic.h"

namespace gpucc::device {

/// The integer nearest to A * B, for use as a power of two. It may be twice
/// what an exponent field holds.
template <class T> class Exponent {
public:
  Exponent(T A, T B) : Shifted(fma(A, B, Shift)) {}

  T value() const { return Shifted - Shift; }

  /// X times the power. Two steps, of half the exponent each, let the last
  /// product overflow or round to a subnormal number as it should.
  T scale(T X) const {
    constexpr int Position = Format<T>::FractionBits;
    const Bits<T> First =
        toBits(Shifted) << (Position - 1) & toBits(Infinity<T>);
    const Bits<T> Second = (toBits(Shifted) << Position) - First;
    return X * fromBits<T>(First) * fromBits<T>(Second);
  }

private:
  static constexpr T Shift = RoundingShift<T> + 2 * Format<T>::Bias;
  T Shifted;
};

/// Beyond this, a power of two is zero or infinite.
template <class T> constexpr T Exp2Limit = Format<T>::Bias * T(1.25);
template <class T> constexpr T ExpLimit = Exp2Limit<T> * Ln2<T>.High;

template <class T> T exp2(T X) {
  X = clamp(X, -Exp2Limit<T>, Exp2Limit<T>);
  const Exponent<T> Power(X, 1);
  const T R = X - Power.value();
  return Power.scale(fma(polynomial(R, Coefficients<T>::Exp2), R, T(1)));
}

template <class T> T exp(T X) {
  X = clamp(X, -ExpLimit<T>, ExpLimit<T>);
  const Exponent<T> Power(X, Log2E<T>.High);
  const T N = Power.value();
  const T R = fma(N, -Ln2<T>.Low, fma(N, -Ln2<T>.High, X));
  const T Slope = fma(polynomial(R, Coefficients<T>::Exp), R, T(1));
  return Power.scale(fma(Slope, R, T(1)));
}

/// exp(X) = 2^Power * (1 + Excess), to a few bits more than T has.
template <class T> struct ExpParts {
  Exponent<T> Power;
  Pair<T> Excess;

  /// X must be normalised and within ExpLimit.
  explicit ExpParts(Pair<T> X) : Power(X.High, Log2E<T>.High) {
    const T High = fma(Power.value(), -Ln2<T>.High, X.High);
    const T Low = fma(Power.value(), -Ln2<T>.Low, X.Low);
    const T R = High + Low;
    Excess = {High, fma(polynomial(R, Coefficients<T>::Exp) * R, R, Low)};
  }
};

/// Exact wherever the result is representable.
template <class T> T exp(Pair<T> X) {
  const T High = clamp(X.High, -ExpLimit<T>, ExpLimit<T>);
  const ExpParts<T> Parts({High, High == X.High ? X.Low : 0});
  const Pair<T> Leading = exactOrderedSum(T(1), Parts.Excess.High);
  return Parts.Power.scale(Leading.High + (Leading.Low + Parts.Excess.Low));
}

/// 2^X = Scale * (1 + Excess) to 34 bits, for results that become floats.
struct ShortExp2 {
  double Scale, Excess;

  explicit ShortExp2(double X) {
    X = clamp<double>(X, -Exp2Limit<float>, Exp2Limit<float>);
    const double Shifted = X + RoundingShift<double>;
    const double R = X - (Shifted - RoundingShift<double>);
    Scale =
        fromBits<double>(toBits(Shifted) * ExponentUnit<double> + toBits(1.0));
    Excess = polynomial(R, Coefficients<double>::ShortExp2) * R;
  }

  double value() const { return fma(Scale, Excess, Scale); }
  double minusOne() const { return fma(Scale, Excess, Scale - 1); }
};

inline double shortExpm1(float X) {
  return ShortExp2(X * Log2E<double>.High).minusOne();
}

/// Up to here, exp(X) leaves room for the arithmetic that follows it.
inline constexpr double Expm1Limit = 700;

/// Normalised. X must be within Expm1Limit.
inline Pair<double> preciseExpm1(double X) {
  const ExpParts<double> Parts({X, 0});
  const double Scale = Parts.Power.scale(1);
  const Pair<double> Sum = exactSum(Scale, -1.0) + Scale * Parts.Excess.High;
  return exactOrderedSum(Sum.High, fma(Scale, Parts.Excess.Low, Sum.Low));
}

template <class T> bool isPositiveNormal(T X) {
  return toBits(X) - ExponentUnit<T> < toBits(Infinity<T>) - ExponentUnit<T>;
}

/// A positive normal X as 2^Power * (1 + Fraction), where 1 + Fraction lies
/// between sqrt(1/2) and sqrt(2).
template <class T> struct LogParts {
  T Power, Fraction;

  explicit LogParts(T X) {
    constexpr int Position = Format<T>::FractionBits;
    const Bits<T> Offset = toBits(X) - toBits(SqrtHalf<T>);
    if constexpr (IsFloat<T>) {
      Power = int32_t(Offset) >> Position;
    } else {
      // AVX2 neither shifts nor converts signed 64-bit integers.
      const Bits<T> Biased = (Offset + toBits(1.0)) >> Position;
      Power = fromBits<T>(Biased | toBits(0x1p52)) - (0x1p52 + Format<T>::Bias);
    }
    Fraction = fromBits<T>(toBits(X) - (Offset & -ExponentUnit<T>)) - 1;
  }
};

/// The logarithm of a positive normal X, to 58 bits, or to 66 if Long.
template <bool Long = false> Pair<double> preciseLog(double X) {
  using Table = Coefficients<double>;
  // log(1 + F) = 2 atanh(S), where S = F / (2 + F).
  const LogParts<double> Parts(X);
  const double F = Parts.Fraction, Reciprocal = 1 / (2 + F), S = F * Reciprocal;
  const Pair<double> Ratio = {S, fma(-S, F, fma(-2.0, S, F)) * Reciprocal};
  const double Z = S * S;

  Pair<double> Series = {2 * S, 2 * Ratio.Low};
  if constexpr (Long) {
    const Pair<double> Factor = {2.0 / 3, fma(polynomial(Z, Table::AtanhTail),
                                              Z, 0x1.5555555555555p-55)};
    Series = Series + Ratio * Ratio * Ratio * normalized(Factor);
  } else {
    Series.Low = fma(polynomial(Z, Table::Atanh), Z * S, Series.Low);
  }
  const Pair<double> Whole = Ln2<double> * Parts.Power;
  const Pair<double> Sum = exactOrderedSum(Whole.High, Series.High);
  return {Sum.High, Sum.Low + (Whole.Low + Series.Low)};
}

/// X must be finite and above -1.
inline double log1pOfFinite(double X) {
  const Pair<double> Sum = exactSum(1.0, X);
  const Pair<double> Log = preciseLog(Sum.High);
  return Log.High + (Log.Low + Sum.Low / Sum.High);
}

} // namespace gpucc::device

#endif
