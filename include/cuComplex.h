// Complex numbers for C and C++, on the host and the device.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#pragma GCC system_header

#include <math.h>

#include "gpucc/device/attributes.h"
#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __GPUCC_COMPLEX(Complex, Real, f)                                      \
  static __GPUCC_HOST_DEVICE_INLINE Complex make_##Complex(Real __re,          \
                                                           Real __im) {        \
    Complex __z = {__re, __im};                                                \
    return __z;                                                                \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Real cuCreal##f(Complex __z) {             \
    return __z.x;                                                              \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Real cuCimag##f(Complex __z) {             \
    return __z.y;                                                              \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuConj##f(Complex __z) {           \
    return make_##Complex(__z.x, -__z.y);                                      \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuCadd##f(Complex __a,             \
                                                      Complex __b) {           \
    return make_##Complex(__a.x + __b.x, __a.y + __b.y);                       \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuCsub##f(Complex __a,             \
                                                      Complex __b) {           \
    return make_##Complex(__a.x - __b.x, __a.y - __b.y);                       \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuCmul##f(Complex __a,             \
                                                      Complex __b) {           \
    return make_##Complex(__a.x * __b.x - __a.y * __b.y,                       \
                          __a.x * __b.y + __a.y * __b.x);                      \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuCfma##f(                         \
      Complex __a, Complex __b, Complex __c) {                                 \
    return make_##Complex((__a.x * __b.x + __c.x) - __a.y * __b.y,             \
                          __a.y * __b.x + (__a.x * __b.y + __c.y));            \
  }                                                                            \
  /* Both operands are scaled down first, so that no square overflows. */      \
  static __GPUCC_HOST_DEVICE_INLINE Complex cuCdiv##f(Complex __a,             \
                                                      Complex __b) {           \
    const Real __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                \
    const Complex __p = {__a.x * __scale, __a.y * __scale};                    \
    const Complex __q = {__b.x * __scale, __b.y * __scale};                    \
    const Real __inverse = 1 / (__q.x * __q.x + __q.y * __q.y);                \
    return make_##Complex((__p.x * __q.x + __p.y * __q.y) * __inverse,         \
                          (__p.y * __q.x - __p.x * __q.y) * __inverse);        \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE Real cuCabs##f(Complex __z) {              \
    const Real __re = fabs##f(__z.x), __im = fabs##f(__z.y);                   \
    const Real __large = __re > __im ? __re : __im;                            \
    const Real __ratio = (__re > __im ? __im : __re) / __large;                \
    return __large == 0 || __large == INFINITY                                 \
               ? __re + __im                                                   \
               : __large * sqrt##f(1 + __ratio * __ratio);                     \
  }
__GPUCC_COMPLEX(cuFloatComplex, float, f)
__GPUCC_COMPLEX(cuDoubleComplex, double, )
#undef __GPUCC_COMPLEX

static __GPUCC_HOST_DEVICE_INLINE cuComplex make_cuComplex(float __re,
                                                           float __im) {
  return make_cuFloatComplex(__re, __im);
}
static __GPUCC_HOST_DEVICE_INLINE cuDoubleComplex
cuComplexFloatToDouble(cuFloatComplex __z) {
  return make_cuDoubleComplex(__z.x, __z.y);
}
static __GPUCC_HOST_DEVICE_INLINE cuFloatComplex
cuComplexDoubleToFloat(cuDoubleComplex __z) {
  return make_cuFloatComplex((float)__z.x, (float)__z.y);
}

#endif
