// The math functions that CUDA adds to the C library's, for host and device.
// The translator binds those of <math.h> to the device library by name.
#ifndef GPUCC_DEVICE_MATH_FUNCTIONS_H
#define GPUCC_DEVICE_MATH_FUNCTIONS_H

#pragma GCC system_header

#include <math.h>

#include "attributes.h"

#define __GPUCC_MATH(Result, name, ...)                                        \
  extern "C" __host__ __device__ Result name(__VA_ARGS__)                      \
  __THROW __GPUCC_LIBRARY_SYMBOL(name);

#define __GPUCC_FLOAT_OVERLOAD(name)                                           \
  static __GPUCC_HOST_DEVICE_INLINE float name(float __x) {                    \
    return name##f(__x);                                                       \
  }

// NAME for double, NAMEf for float, and NAME for float as in <cmath>.
#define __GPUCC_UNARY_MATH(name)                                               \
  __GPUCC_MATH(double, name, double)                                           \
  __GPUCC_MATH(float, name##f, float)                                          \
  __GPUCC_FLOAT_OVERLOAD(name)
__GPUCC_UNARY_MATH(rsqrt)
__GPUCC_UNARY_MATH(rcbrt)
__GPUCC_UNARY_MATH(sinpi)
__GPUCC_UNARY_MATH(cospi)
__GPUCC_UNARY_MATH(erfinv)
__GPUCC_UNARY_MATH(erfcinv)
__GPUCC_UNARY_MATH(erfcx)
__GPUCC_UNARY_MATH(normcdf)
__GPUCC_UNARY_MATH(normcdfinv)
__GPUCC_UNARY_MATH(cyl_bessel_i0)
__GPUCC_UNARY_MATH(cyl_bessel_i1)
#undef __GPUCC_UNARY_MATH

#define __GPUCC_OTHER_MATH(T, suffix)                                          \
  __GPUCC_MATH(void, sincospi##suffix, T, T *, T *)                            \
  __GPUCC_MATH(T, rhypot##suffix, T, T)                                        \
  __GPUCC_MATH(T, norm3d##suffix, T, T, T)                                     \
  __GPUCC_MATH(T, rnorm3d##suffix, T, T, T)                                    \
  __GPUCC_MATH(T, norm4d##suffix, T, T, T, T)                                  \
  __GPUCC_MATH(T, rnorm4d##suffix, T, T, T, T)                                 \
  __GPUCC_MATH(T, norm##suffix, int, const T *)                                \
  __GPUCC_MATH(T, rnorm##suffix, int, const T *)
__GPUCC_OTHER_MATH(double, )
__GPUCC_OTHER_MATH(float, f)
#undef __GPUCC_OTHER_MATH
#undef __GPUCC_MATH

// The C library defines these for the host.
#define __GPUCC_CLASSIFICATIONS(T, suffix)                                     \
  extern "C" __host__ __device__ int __isnan##suffix(T) __THROW;               \
  extern "C" __host__ __device__ int __isinf##suffix(T) __THROW;               \
  extern "C" __host__ __device__ int __finite##suffix(T) __THROW;              \
  extern "C" __host__ __device__ int __signbit##suffix(T) __THROW;
__GPUCC_CLASSIFICATIONS(float, f)
__GPUCC_CLASSIFICATIONS(double, )
__GPUCC_CLASSIFICATIONS(long double, l)
#undef __GPUCC_CLASSIFICATIONS

// Overloads for float of the functions that <cmath> does not cover.
__GPUCC_FLOAT_OVERLOAD(exp10)
__GPUCC_FLOAT_OVERLOAD(j0)
__GPUCC_FLOAT_OVERLOAD(j1)
__GPUCC_FLOAT_OVERLOAD(y0)
__GPUCC_FLOAT_OVERLOAD(y1)
#undef __GPUCC_FLOAT_OVERLOAD
static __GPUCC_HOST_DEVICE_INLINE float jn(int __n, float __x) {
  return jnf(__n, __x);
}
static __GPUCC_HOST_DEVICE_INLINE float yn(int __n, float __x) {
  return ynf(__n, __x);
}
static __GPUCC_HOST_DEVICE_INLINE void sincos(float __x, float *__sine,
                                              float *__cosine) {
  sincosf(__x, __sine, __cosine);
}
static __GPUCC_HOST_DEVICE_INLINE void sincospi(float __x, float *__sine,
                                                float *__cosine) {
  sincospif(__x, __sine, __cosine);
}

#define __GPUCC_MIN_MAX(prefix, Result, A, B)                                  \
  static __GPUCC_HOST_DEVICE_INLINE Result prefix##min(A __a, B __b) {         \
    return __builtin_elementwise_min((Result)__a, (Result)__b);                \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Result prefix##max(A __a, B __b) {         \
    return __builtin_elementwise_max((Result)__a, (Result)__b);                \
  }
// With mixed operands, the second type is the result's.
#define __GPUCC_MIXED_MIN_MAX(Narrow, Wide)                                    \
  __GPUCC_MIN_MAX(, Narrow, Narrow, Narrow)                                    \
  __GPUCC_MIN_MAX(, Wide, Wide, Wide)                                          \
  __GPUCC_MIN_MAX(, Wide, Narrow, Wide)                                        \
  __GPUCC_MIN_MAX(, Wide, Wide, Narrow)
__GPUCC_MIXED_MIN_MAX(int, unsigned)
__GPUCC_MIXED_MIN_MAX(long, unsigned long)
__GPUCC_MIXED_MIN_MAX(long long, unsigned long long)
__GPUCC_MIXED_MIN_MAX(float, double)
__GPUCC_MIN_MAX(u, unsigned, unsigned, unsigned)
__GPUCC_MIN_MAX(ll, long long, long long, long long)
__GPUCC_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)
#undef __GPUCC_MIXED_MIN_MAX
#undef __GPUCC_MIN_MAX

#endif
