// Six-bit floating-point storage types and their conversions.
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__

#pragma GCC system_header

#include "cuda_fp8.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;
typedef enum __nv_fp6_interpretation_t {
  __NV_E2M3,
  __NV_E3M2
} __nv_fp6_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP6_TYPES_EXIST__

namespace __gpucc {

/// A format with neither infinity nor NaN. Each takes _Stride bits of storage.
template <int _ExponentBits, int _FractionBits, int _Stride>
struct __finite_float {
  typedef __small_float<_ExponentBits, _FractionBits> _Format;
  enum { __stride = _Stride, __largest = _Format::__sign - 1 };

  static __GPUCC_HOST_DEVICE_INLINE unsigned
  __from_float(double __x, cudaRoundMode __mode = cudaRoundNearest) {
    const unsigned __bits =
        _Format::__round_magnitude(__x, __mode == cudaRoundNearest, false);
    return (__x == __x ? _Format::__sign_of(__x) : 0) |
           (__bits < __largest ? __bits : __largest);
  }
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return _Format::__decode_finite(__bits);
  }
};
typedef __finite_float<2, 3, 8> __e2m3;
typedef __finite_float<3, 2, 8> __e3m2;

__GPUCC_HOST_DEVICE_INLINE unsigned
__narrow(double __x, __nv_fp6_interpretation_t __format, cudaRoundMode __mode) {
  return __format == __NV_E2M3 ? __e2m3::__from_float(__x, __mode)
                               : __e3m2::__from_float(__x, __mode);
}
__GPUCC_HOST_DEVICE_INLINE float __widen(unsigned __bits,
                                         __nv_fp6_interpretation_t __format) {
  return __format == __NV_E2M3 ? __e2m3::__to_float(__bits)
                               : __e3m2::__to_float(__bits);
}

} // namespace __gpucc

__GPUCC_TINY_CONVERSIONS(fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode)

#define __GPUCC_FAMILY __nv_fp6
#ifndef __CUDA_NO_FP6_CONVERSIONS__
#define __GPUCC_CONVERTS_FROM
#ifndef __CUDA_NO_FP6_CONVERSION_OPERATORS__
#define __GPUCC_CONVERTS_TO
#endif
#endif
#define __GPUCC_FIELDS _e2m3
#include "gpucc/device/tiny_float_types.inc"
#define __GPUCC_FIELDS _e3m2
#include "gpucc/device/tiny_float_types.inc"
#undef __GPUCC_CONVERTS_TO
#undef __GPUCC_CONVERTS_FROM
#undef __GPUCC_FAMILY

#endif

#endif
