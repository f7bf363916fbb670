// The functions of <math.h> whose results are exactly specified.
#include "Arithmetic.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

template <class T> T fmod(T X, T Y) {
  const T A = abs(X), B = abs(Y), Quotient = trunc(A / B);
  if (GPUCC_RARELY(!(Quotient < T(ExponentUnit<T>) && B < Infinity<T>)))
    return __gpucc_native_fmod(X, Y);
  // The division may have rounded up to the next integer.
  const T Rest = fma(-Quotient, B, A);
  return copySign(Rest < 0 ? Rest + B : Rest, X);
}

float ldexp(float X, int Exponent) {
  return X * powerOfTwo<double>(clamp(Exponent, -300, 300));
}

double ldexp(double X, int Exponent) {
  if (GPUCC_RARELY(Exponent < -1022 || Exponent > 1023))
    return __gpucc_native_ldexp(X, Exponent);
  return X * powerOfTwo<double>(Exponent);
}

template <class T> T frexp(T X, int *Exponent) {
  const bool IsSubnormal = abs(X) < Format<T>::SmallestNormal;
  const Bits<T> Word = toBits(IsSubnormal ? X * T(0x1p64) : X);
  const Bits<T> Field = Word & toBits(Infinity<T>);
  const int Power = int(Field >> Format<T>::FractionBits) -
                    (Format<T>::Bias - 1) - (IsSubnormal ? 64 : 0);
  const bool IsOrdinary = X != 0 && isFinite(X);
  *Exponent = IsOrdinary ? Power : 0;
  return IsOrdinary ? fromBits<T>(Word - Field + toBits(T(0.5))) : X;
}

template <class T> int ilogb(T X) {
  int Exponent = 0;
  frexp(X, &Exponent);
  if (abs(X) == Infinity<T>)
    return INT32_MAX;
  return abs(X) > 0 ? Exponent - 1 : INT32_MIN;
}

template <class T> T logb(T X) {
  if (X == 0)
    return -Infinity<T>;
  return isFinite(X) ? T(ilogb(X)) : abs(X);
}

template <class T> T modf(T X, T *Whole) {
  *Whole = trunc(X);
  return copySign(abs(X) == Infinity<T> ? 0 : X - trunc(X), X);
}

template <class T> T nextafter(T From, T To) {
  if (isNan(From) || isNan(To))
    return From + To;
  if (From == To)
    return To;
  if (From == 0)
    return copySign(fromBits<T>(1), To);
  return fromBits<T>((From < To) == (From > 0) ? toBits(From) + 1
                                               : toBits(From) - 1);
}

} // namespace

GPUCC_BINARY(GPUCC_DEVICE, fmod, fmod(X, Y))
GPUCC_BINARY(GPUCC_DEVICE, remainder, __gpucc_native_remainder(X, Y))
GPUCC_BINARY(GPUCC_DEVICE, nextafter, nextafter(X, Y))
GPUCC_BINARY(GPUCC_DEVICE, fdim, X <= Y ? 0 : X - Y)
GPUCC_UNARY(GPUCC_DEVICE, logb, logb(X))

#define GPUCC_DECOMPOSITIONS(T, Suffix)                                        \
  GPUCC_DEVICE(T, ldexp##Suffix, T X, int Exponent) {                          \
    return ldexp(X, Exponent);                                                 \
  }                                                                            \
  GPUCC_DEVICE(T, scalbn##Suffix, T X, int Exponent) {                         \
    return ldexp(X, Exponent);                                                 \
  }                                                                            \
  GPUCC_DEVICE(T, scalbln##Suffix, T X, long Exponent) {                       \
    return ldexp(X, int(clamp<long>(Exponent, INT32_MIN, INT32_MAX)));         \
  }                                                                            \
  GPUCC_DEVICE(T, frexp##Suffix, T X, int *Exponent) {                         \
    return frexp(X, Exponent);                                                 \
  }                                                                            \
  GPUCC_DEVICE(T, modf##Suffix, T X, T *Whole) { return modf(X, Whole); }      \
  GPUCC_DEVICE(T, remquo##Suffix, T X, T Y, int *Quotient) {                   \
    *Quotient = __gpucc_native_quotient(X, Y);                                 \
    return __gpucc_native_remainder(X, Y);                                     \
  }                                                                            \
  GPUCC_DEVICE(int, ilogb##Suffix, T X) { return ilogb(X); }                   \
  GPUCC_DEVICE(T, nan##Suffix, const char *) { return abs(NotANumber<T>); }
GPUCC_DECOMPOSITIONS(double, )
GPUCC_DECOMPOSITIONS(float, f)

// The C library has these with and without the underscores.
#define GPUCC_CLASSIFICATION(Name, T, Test)                                    \
  GPUCC_DEVICE(int, Name, T X) { return Test(X); }                             \
  GPUCC_DEVICE(int, __##Name, T X) { return Test(X); }
#define GPUCC_CLASSIFICATIONS(T, Suffix)                                       \
  GPUCC_CLASSIFICATION(isnan##Suffix, T, __builtin_isnan)                      \
  GPUCC_CLASSIFICATION(isinf##Suffix, T, __builtin_isinf)                      \
  GPUCC_CLASSIFICATION(finite##Suffix, T, __builtin_isfinite)                  \
  GPUCC_CLASSIFICATION(signbit##Suffix, T, __builtin_signbit)
GPUCC_CLASSIFICATIONS(float, f)
GPUCC_CLASSIFICATIONS(double, )
GPUCC_CLASSIFICATIONS(long double, l)

GPUCC_DEVICE(float, __saturatef, float X) {
  return X > 0 ? atMost(X, 1.0f) : 0;
}
GPUCC_DEVICE(double, fdivide, double X, double Y) { return X / Y; }
GPUCC_DEVICE(float, fdividef, float X, float Y) { return X / Y; }
// The GPU multiplies by the reciprocal, which is zero for a huge divisor.
GPUCC_DEVICE(float, __fdividef, float X, float Y) {
  return X / (abs(Y) > 0x1p126f ? copySign(Infinity<float>, Y) : Y);
}

} // namespace gpucc::device
