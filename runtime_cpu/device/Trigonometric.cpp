// Trigonometric functions and their inverses.
#include "Arithmetic.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

struct Radians {};
struct HalfTurns {};

/// An angle of Quadrant right angles and a rest of at most half of one.
template <class T> class Angle {
public:
  /// Up to here, three terms of pi / 2 leave the rest accurate.
  static constexpr T Limit = IsFloat<T> ? 0x1p17 : 0x1p31;

  Angle(T A, Radians) {
    constexpr T ThirdTerm =
        IsFloat<T> ? -0x1.ee59dap-50 : -0x1.f1976b7ed8fbcp-110;
    const T Shifted = fma(A, T(1 / HalfPi<double>.High), RoundingShift<T>);
    const T N = Shifted - RoundingShift<T>;
    const T Rough = fma(N, -HalfPi<T>.High, A);
    Quadrant = toBits(Shifted);
    if constexpr (IsFloat<T>) {
      Rest.High = fma(N, -ThirdTerm, fma(N, -HalfPi<T>.Low, Rough));
    } else {
      // Rough has no bits below the product's last, so the sum is exact.
      const Pair<T> Second = exactProduct(N, -HalfPi<T>.Low);
      Rest = exactOrderedSum(Rough, Second.High);
      Rest.Low = fma(N, -ThirdTerm, Rest.Low + Second.Low);
    }
    Z = Rest.High * Rest.High;
  }

  Angle(T A, HalfTurns) {
    const T RightAngles = 2 * fma(T(-2), rint(A / 2), A);
    const T Shifted = RightAngles + RoundingShift<T>;
    Quadrant = toBits(Shifted);
    Rest = HalfPi<T> * (RightAngles - (Shifted - RoundingShift<T>));
    Z = Rest.High * Rest.High;
  }

  T sine() const { return sineIn(Quadrant); }
  T cosine() const { return sineIn(Quadrant + 1); }

  T tangent() const {
    const bool Swapped = Quadrant & 1;
    if constexpr (IsFloat<T>) {
      const T Sine = sineOfRest(), Cosine = cosineOfRest();
      return (Swapped ? -Cosine : Sine) / (Swapped ? Sine : Cosine);
    }
    const Pair<T> Sine = normalized(preciseSine());
    const Pair<T> Cosine = normalized(preciseCosine());
    return (choose(Swapped, -Cosine, Sine) / choose(Swapped, Sine, Cosine))
        .rounded();
  }

private:
  using Table = Coefficients<T>;

  static Pair<T> choose(bool First, Pair<T> A, Pair<T> B) {
    return {First ? A.High : B.High, First ? A.Low : B.Low};
  }

  Pair<T> preciseSine() const {
    const T Correction = Rest.Low * fma(Z, T(-0.5), T(1));
    return {Rest.High,
            fma(polynomial(Z, Table::Sin) * Z, Rest.High, Correction)};
  }

  Pair<T> preciseCosine() const {
    const T Half = Rest.High / 2, Leading = fma(-Half, Rest.High, T(1));
    const T Lost = fma(-Half, Rest.High, 1 - Leading);
    const T Correction = fma(-Rest.High, Rest.Low, Lost);
    return {Leading, fma(polynomial(Z, Table::Cos) * Z, Z, Correction)};
  }

  T sineOfRest() const {
    if constexpr (IsFloat<T>)
      return fma(polynomial(Z, Table::Sin) * Z, Rest.High, Rest.High);
    return preciseSine().rounded();
  }

  T cosineOfRest() const {
    if constexpr (IsFloat<T>)
      return fma(fma(polynomial(Z, Table::Cos), Z, T(-0.5)), Z, T(1));
    return preciseCosine().rounded();
  }

  T sineIn(Bits<T> Which) const {
    const T Sine = sineOfRest(), Cosine = cosineOfRest();
    return flipSign(Which & 1 ? Cosine : Sine, Which << (SignPosition<T> - 1));
  }

  Bits<T> Quadrant;
  Pair<T> Rest;
  /// The square of the rest.
  T Z;
};

template <class T> T sin(T X) {
  if (GPUCC_RARELY(abs(X) > Angle<T>::Limit))
    return __gpucc_native_sin(X);
  return flipSign(Angle(abs(X), Radians()).sine(), toBits(X));
}

template <class T> T cos(T X) {
  if (GPUCC_RARELY(abs(X) > Angle<T>::Limit))
    return __gpucc_native_cos(X);
  return Angle(abs(X), Radians()).cosine();
}

template <class T> T tan(T X) {
  if (GPUCC_RARELY(abs(X) > Angle<T>::Limit))
    return __gpucc_native_tan(X);
  return flipSign(Angle(abs(X), Radians()).tangent(), toBits(X));
}

template <class T> void sincos(T X, T *Sine, T *Cosine) {
  const auto Reduced = Angle(abs(X), Radians());
  T S = flipSign(Reduced.sine(), toBits(X)), C = Reduced.cosine();
  if (GPUCC_RARELY(abs(X) > Angle<T>::Limit)) {
    S = __gpucc_native_sin(X);
    C = __gpucc_native_cos(X);
  }
  *Sine = S;
  *Cosine = C;
}

// Adding zero makes the zeros at whole and half turns positive.
double sinpi(double X) {
  return flipSign(Angle(abs(X), HalfTurns()).sine() + 0.0, toBits(X));
}

double cospi(double X) { return Angle(abs(X), HalfTurns()).cosine() + 0.0; }

/// Turns right angles minus Scale times the unevaluated sum X.
template <class T> T subtractFromRightAngles(T Turns, T Scale, Pair<T> X) {
  return fma(Turns, HalfPi<T>.High, -Scale * X.High) +
         fma(Turns, HalfPi<T>.Low, -Scale * X.Low);
}

/// asin(A) for A up to a half, and else acos(A) / 2.
template <class T> Pair<T> reducedAsin(T A) {
  const T Far = fma(A, T(-0.5), T(0.5)), Root = sqrt(Far);
  const T Z = A > T(0.5) ? Far : A * A, S = A > T(0.5) ? Root : A;
  return {S, polynomial(Z, Coefficients<T>::Asin) * Z * S};
}

template <class T> T asin(T X) {
  const Pair<T> Reduced = reducedAsin(abs(X));
  const T Far = subtractFromRightAngles<T>(1, 2, Reduced);
  return copySign(abs(X) > T(0.5) ? Far : Reduced.rounded(), X);
}

template <class T> T acos(T X) {
  const bool IsFar = abs(X) > T(0.5);
  const T Turns = IsFar ? (X < 0 ? 2 : 0) : 1;
  return subtractFromRightAngles(Turns, flipSign<T>(IsFar ? -2 : 1, toBits(X)),
                                 reducedAsin(abs(X)));
}

template <class T> T atan2(T Y, T X) {
  const bool IsSteep = abs(Y) > abs(X);
  const T Small = IsSteep ? abs(X) : abs(Y), Big = IsSteep ? abs(Y) : abs(X);
  // Equal operands may be zeros or infinities, whose quotient is NaN.
  const T Quotient = Small / Big, OfEqual = Big == 0 ? 0 : 1;
  const T R = Small == Big ? OfEqual : Quotient, Z = R * R;
  const Pair<T> Reduced = {R, polynomial(Z, Coefficients<T>::Atan) * Z * R};

  const T Turns = IsSteep ? 1 : (hasSignBit(X) ? 2 : 0);
  const T Scale = flipSign<T>(IsSteep ? 1 : -1, toBits(X));
  return copySign(subtractFromRightAngles(Turns, Scale, Reduced), Y);
}

} // namespace

GPUCC_UNARY(GPUCC_DEVICE, sin, sin(X))
GPUCC_UNARY(GPUCC_DEVICE, cos, cos(X))
GPUCC_UNARY(GPUCC_DEVICE, tan, tan(X))
GPUCC_UNARY(GPUCC_DEVICE, asin, asin(X))
GPUCC_UNARY(GPUCC_DEVICE, acos, acos(X))
GPUCC_UNARY(GPUCC_DEVICE, atan, atan2<decltype(X)>(X, 1))
GPUCC_BINARY(GPUCC_DEVICE, atan2, atan2(X, Y))
GPUCC_UNARY(GPUCC_HOST_DEVICE, sinpi, sinpi(X))
GPUCC_UNARY(GPUCC_HOST_DEVICE, cospi, cospi(X))

#define GPUCC_SINE_AND_COSINE(T, Suffix)                                       \
  GPUCC_DEVICE(void, sincos##Suffix, T X, T *Sine, T *Cosine) {                \
    sincos(X, Sine, Cosine);                                                   \
  }                                                                            \
  GPUCC_HOST_DEVICE(void, sincospi##Suffix, T X, T *Sine, T *Cosine) {         \
    *Sine = sinpi(X);                                                          \
    *Cosine = cospi(X);                                                        \
  }
GPUCC_SINE_AND_COSINE(double, )
GPUCC_SINE_AND_COSINE(float, f)

GPUCC_DEVICE(float, __sinf, float X) { return sin(X); }
GPUCC_DEVICE(float, __cosf, float X) { return cos(X); }
GPUCC_DEVICE(float, __tanf, float X) { return tan(X); }
GPUCC_DEVICE(void, __sincosf, float X, float *Sine, float *Cosine) {
  sincos(X, Sine, Cosine);
}

} // namespace gpucc::device
