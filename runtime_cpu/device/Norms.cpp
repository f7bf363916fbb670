// Euclidean lengths and their reciprocals, free of undue overflow.
#include "Arithmetic.h"
#include "Library.h"

namespace gpucc::device {
namespace {

enum class Result { Length, Reciprocal };

template <Result Wanted> float norm(int Count, const float *Elements) {
  double Sum = 0;
  bool HasInfinity = false;
  for (int I = 0; I < Count; ++I) {
    const double Element = Elements[I];
    Sum = fma(Element, Element, Sum);
    HasInfinity |= abs(Elements[I]) == Infinity<float>;
  }
  // An infinity outweighs even a NaN.
  const double Length = HasInfinity ? Infinity<double> : sqrt(Sum);
  return Wanted == Result::Length ? Length : 1 / Length;
}

template <Result Wanted> double norm(int Count, const double *Elements) {
  double Largest = 0;
  for (int I = 0; I < Count; ++I)
    Largest = atLeast(Largest, abs(Elements[I]));
  const double Scale =
      Largest > 0x1p400 ? 0x1p-600 : (Largest < 0x1p-400 ? 0x1p700 : 1);

  Pair<double> Sum = {0};
  for (int I = 0; I < Count; ++I)
    Sum = Sum + exactProduct(Elements[I] * Scale, Elements[I] * Scale);
  const double Root = sqrt(Sum.High), Inverse = 1 / Root;
  const double Missing = (fma(-Root, Root, Sum.High) + Sum.Low) * Inverse / 2;

  const bool IsInfinite = Largest == Infinity<double>;
  if constexpr (Wanted == Result::Length) {
    const double Length = Root == 0 ? 0 : (Root + Missing) / Scale;
    return IsInfinite ? Infinity<double> : Length;
  }
  const double Error = fma(-Missing, Inverse, fma(-Root, Inverse, 1.0));
  const double Refined = Root == 0 ? Inverse : fma(Error, Inverse, Inverse);
  return IsInfinite ? 0 : Refined * Scale;
}

template <Result Wanted, class T, class... Ts> T normOf(T First, Ts... Rest) {
  const T Elements[] = {First, Rest...};
  return norm<Wanted>(1 + sizeof...(Rest), Elements);
}

} // namespace

GPUCC_BINARY(GPUCC_DEVICE, hypot, normOf<Result::Length>(X, Y))
GPUCC_BINARY(GPUCC_HOST_DEVICE, rhypot, normOf<Result::Reciprocal>(X, Y))

#define GPUCC_NORMS(Name, Wanted, T, Suffix)                                   \
  GPUCC_HOST_DEVICE(T, Name##3d##Suffix, T A, T B, T C) {                      \
    return normOf<Wanted>(A, B, C);                                            \
  }                                                                            \
  GPUCC_HOST_DEVICE(T, Name##4d##Suffix, T A, T B, T C, T D) {                 \
    return normOf<Wanted>(A, B, C, D);                                         \
  }                                                                            \
  GPUCC_HOST_DEVICE(T, Name##Suffix, int Count, const T *Elements) {           \
    return norm<Wanted>(Count, Elements);                                      \
  }
GPUCC_NORMS(norm, Result::Length, double, )
GPUCC_NORMS(norm, Result::Length, float, f)
GPUCC_NORMS(rnorm, Result::Reciprocal, double, )
GPUCC_NORMS(rnorm, Result::Reciprocal, float, f)

} // namespace gpucc::device
