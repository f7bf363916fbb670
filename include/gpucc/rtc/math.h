// The functions of <math.h> and their overloads, for NVRTC's sources.
#ifndef GPUCC_RTC_MATH_H
#define GPUCC_RTC_MATH_H

#pragma GCC system_header

template <class _A, class _B = _A>
using __gpucc_promoted =
    typename __gpucc_std::enable_if<__is_arithmetic(_A) && __is_arithmetic(_B),
                                    double>::type;

#define __GPUCC_IN_C(Result, name, parameters)                                 \
  extern "C" Result(double) name parameters(double);                           \
  extern "C" Result(float) name##f parameters(float);
#define __GPUCC_OVERLOADED(Result, name, parameters, ...)                      \
  __GPUCC_IN_C(Result, name, parameters)                                       \
  static __GPUCC_DEVICE_INLINE Result(float) name parameters(float) {          \
    return name##f(__VA_ARGS__);                                               \
  }
#define __GPUCC_SAME(T) T
#define __GPUCC_VOID(T) void
#define __GPUCC_INT(T) int
#define __GPUCC_LONG(T) long
#define __GPUCC_LONG_LONG(T) long long
#define __GPUCC_X(T) (T __x)
#define __GPUCC_X_Y(T) (T __x, T __y)
#define __GPUCC_X_Y_Z(T) (T __x, T __y, T __z)
#define __GPUCC_X_INT(T) (T __x, int __y)
#define __GPUCC_X_LONG(T) (T __x, long __y)
#define __GPUCC_X_INT_OUT(T) (T __x, int *__y)
#define __GPUCC_X_OUT(T) (T __x, T * __y)
#define __GPUCC_X_Y_INT_OUT(T) (T __x, T __y, int *__z)
#define __GPUCC_X_OUT_OUT(T) (T, T *, T *)
#define __GPUCC_INT_X(T) (int, T)
#define __GPUCC_TEXT(T) (const char *)

#define __GPUCC_UNARY(name)                                                    \
  __GPUCC_OVERLOADED(__GPUCC_SAME, name, __GPUCC_X, __x)                       \
  template <class _A>                                                          \
  __GPUCC_DEVICE_INLINE __gpucc_promoted<_A> name(_A __x) {                    \
    return name((double)__x);                                                  \
  }
#define __GPUCC_BINARY(name)                                                   \
  __GPUCC_OVERLOADED(__GPUCC_SAME, name, __GPUCC_X_Y, __x, __y)                \
  template <class _A, class _B>                                                \
  __GPUCC_DEVICE_INLINE __gpucc_promoted<_A, _B> name(_A __x, _B __y) {        \
    return name((double)__x, (double)__y);                                     \
  }
#define __GPUCC_CLASSIFICATION(name)                                           \
  static __GPUCC_DEVICE_INLINE bool name(float __x) {                          \
    return __builtin_##name(__x);                                              \
  }                                                                            \
  static __GPUCC_DEVICE_INLINE bool name(double __x) {                         \
    return __builtin_##name(__x);                                              \
  }

// clang-format off
__GPUCC_UNARY(acos) __GPUCC_UNARY(acosh) __GPUCC_UNARY(asin) __GPUCC_UNARY(asinh)
__GPUCC_UNARY(atan) __GPUCC_UNARY(atanh) __GPUCC_UNARY(cbrt) __GPUCC_UNARY(ceil)
__GPUCC_UNARY(cos) __GPUCC_UNARY(cosh) __GPUCC_UNARY(erf) __GPUCC_UNARY(erfc)
__GPUCC_UNARY(exp) __GPUCC_UNARY(exp2) __GPUCC_UNARY(expm1) __GPUCC_UNARY(fabs)
__GPUCC_UNARY(floor) __GPUCC_UNARY(lgamma) __GPUCC_UNARY(log) __GPUCC_UNARY(log10)
__GPUCC_UNARY(log1p) __GPUCC_UNARY(log2) __GPUCC_UNARY(logb) __GPUCC_UNARY(nearbyint)
__GPUCC_UNARY(rint) __GPUCC_UNARY(round) __GPUCC_UNARY(sin) __GPUCC_UNARY(sinh)
__GPUCC_UNARY(sqrt) __GPUCC_UNARY(tan) __GPUCC_UNARY(tanh) __GPUCC_UNARY(tgamma)
__GPUCC_UNARY(trunc)
__GPUCC_BINARY(atan2) __GPUCC_BINARY(copysign) __GPUCC_BINARY(fdim) __GPUCC_BINARY(fmax)
__GPUCC_BINARY(fmin) __GPUCC_BINARY(fmod) __GPUCC_BINARY(hypot) __GPUCC_BINARY(nextafter)
__GPUCC_BINARY(pow) __GPUCC_BINARY(remainder)
__GPUCC_CLASSIFICATION(isfinite) __GPUCC_CLASSIFICATION(isinf)
__GPUCC_CLASSIFICATION(isnan) __GPUCC_CLASSIFICATION(signbit)
__GPUCC_OVERLOADED(__GPUCC_SAME, fma, __GPUCC_X_Y_Z, __x, __y, __z)
__GPUCC_OVERLOADED(__GPUCC_SAME, frexp, __GPUCC_X_INT_OUT, __x, __y)
__GPUCC_OVERLOADED(__GPUCC_INT, ilogb, __GPUCC_X, __x)
__GPUCC_OVERLOADED(__GPUCC_SAME, ldexp, __GPUCC_X_INT, __x, __y)
__GPUCC_OVERLOADED(__GPUCC_LONG_LONG, llrint, __GPUCC_X, __x)
__GPUCC_OVERLOADED(__GPUCC_LONG_LONG, llround, __GPUCC_X, __x)
__GPUCC_OVERLOADED(__GPUCC_LONG, lrint, __GPUCC_X, __x)
__GPUCC_OVERLOADED(__GPUCC_LONG, lround, __GPUCC_X, __x)
__GPUCC_OVERLOADED(__GPUCC_SAME, modf, __GPUCC_X_OUT, __x, __y)
__GPUCC_OVERLOADED(__GPUCC_SAME, remquo, __GPUCC_X_Y_INT_OUT, __x, __y, __z)
__GPUCC_OVERLOADED(__GPUCC_SAME, scalbln, __GPUCC_X_LONG, __x, __y)
__GPUCC_OVERLOADED(__GPUCC_SAME, scalbn, __GPUCC_X_INT, __x, __y)
// device/math_functions.h overloads these.
__GPUCC_IN_C(__GPUCC_SAME, exp10, __GPUCC_X)
__GPUCC_IN_C(__GPUCC_SAME, j0, __GPUCC_X) __GPUCC_IN_C(__GPUCC_SAME, j1, __GPUCC_X)
__GPUCC_IN_C(__GPUCC_SAME, y0, __GPUCC_X) __GPUCC_IN_C(__GPUCC_SAME, y1, __GPUCC_X)
__GPUCC_IN_C(__GPUCC_SAME, jn, __GPUCC_INT_X) __GPUCC_IN_C(__GPUCC_SAME, yn, __GPUCC_INT_X)
__GPUCC_IN_C(__GPUCC_VOID, sincos, __GPUCC_X_OUT_OUT)
__GPUCC_IN_C(__GPUCC_SAME, nan, __GPUCC_TEXT)

static __GPUCC_DEVICE_INLINE float pow(float __x, int __y) { return powf(__x, __y); }
static __GPUCC_DEVICE_INLINE long abs(long __x) { return labs(__x); }
static __GPUCC_DEVICE_INLINE long long abs(long long __x) { return llabs(__x); }
static __GPUCC_DEVICE_INLINE float abs(float __x) { return fabsf(__x); }
static __GPUCC_DEVICE_INLINE double abs(double __x) { return fabs(__x); }
// clang-format on

#endif
