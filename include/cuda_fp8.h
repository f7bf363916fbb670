// Eight-bit floating-point storage types and their conversions.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#pragma GCC system_header

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "device_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t {
  __NV_E4M3,
  __NV_E5M2
} __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__

namespace __gpucc {

/// A bare exponent, the scale of a block of numbers.
struct __e8m0 {
  static __GPUCC_HOST_DEVICE_INLINE unsigned
  __from_float(float __x, bool __clamps, cudaRoundMode __mode) {
    const unsigned __bits = __bit_cast<unsigned>(__x) & 0x7fffffff;
    // The smallest value, 2^-127, is a subnormal float.
    const bool __inexact = __bits > 0x400000 && (__bits & 0x7fffff);
    const unsigned __power =
        (__bits >> 23) + (__inexact && __mode == cudaRoundPosInf);
    return __x != __x ? 255 : (__clamps && __power == 255 ? 254 : __power);
  }
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    __bits &= 0xff;
    return __bit_cast<float>(__bits == 255 ? 0x7fffffff
                             : __bits == 0 ? 0x400000
                                           : __bits << 23);
  }
};

__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(__half_raw __x) {
  return __half2float(__x);
}
__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(__nv_bfloat16_raw __x) {
  return __bfloat162float(__x);
}

__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(__half __x) {
  return __half2float(__x);
}
__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(__nv_bfloat16 __x) {
  return __bfloat162float(__x);
}

/// How the constructors of the types convert.
template <class _Format>
__GPUCC_HOST_DEVICE_INLINE unsigned __pack_fp8(float __x) {
  return __to_fp8<_Format>(__x, true);
}
template <> __GPUCC_HOST_DEVICE_INLINE unsigned __pack_fp8<__e8m0>(float __x) {
  return __e8m0::__from_float(__x, true, cudaRoundPosInf);
}
template <class _Format, class _Vector>
__GPUCC_HOST_DEVICE_INLINE unsigned __pack_fp8x2(_Vector __v) {
  return __pack_fp8<_Format>(__to_odd_float(__v.x)) |
         __pack_fp8<_Format>(__to_odd_float(__v.y)) << 8;
}
template <class _Format, class _Vector>
__GPUCC_HOST_DEVICE_INLINE unsigned __pack_fp8x4(_Vector __v) {
  return __pack_fp8x2<_Format>(__v) |
         __pack_fp8x2<_Format>(double2{__v.z, __v.w}) << 16;
}

} // namespace __gpucc

// Conversions from One and from its pair Two, whose names hold this word.
#define __GPUCC_TO_FP8(One, Two, word)                                         \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8_storage_t                         \
  __nv_cvt_##word##_to_fp8(One __x, __nv_saturation_t __saturation,            \
                           __nv_fp8_interpretation_t __format) {               \
    const float __f = __gpucc::__to_odd_float(__x);                            \
    return __format == __NV_E4M3                                               \
               ? __gpucc::__to_fp8<__gpucc::__e4m3>(__f, __saturation)         \
               : __gpucc::__to_fp8<__gpucc::__e5m2>(__f, __saturation);        \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8x2_storage_t                       \
      __nv_cvt_##word##2_to_fp8x2(Two __v, __nv_saturation_t __saturation,     \
                                  __nv_fp8_interpretation_t __format) {        \
    return __nv_cvt_##word##_to_fp8(One{__v.x}, __saturation, __format) |      \
           __nv_cvt_##word##_to_fp8(One{__v.y}, __saturation, __format) << 8;  \
  }
#define __GPUCC_TO_E8M0(One, Two, word, pair_word)                             \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8_storage_t                         \
  __nv_cvt_##word##_to_e8m0(One __x, __nv_saturation_t __saturation,           \
                            cudaRoundMode __mode) {                            \
    return __gpucc::__e8m0::__from_float(__gpucc::__to_odd_float(__x),         \
                                         __saturation, __mode);                \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8x2_storage_t                       \
  __nv_cvt_##pair_word##_to_e8m0x2(Two __v, __nv_saturation_t __saturation,    \
                                   cudaRoundMode __mode) {                     \
    return __nv_cvt_##word##_to_e8m0(One{__v.x}, __saturation, __mode) |       \
           __nv_cvt_##word##_to_e8m0(One{__v.y}, __saturation, __mode) << 8;   \
  }
__GPUCC_TO_FP8(float, float2, float)
__GPUCC_TO_FP8(double, double2, double)
__GPUCC_TO_FP8(__half_raw, __half2_raw, halfraw)
__GPUCC_TO_FP8(__nv_bfloat16_raw, __nv_bfloat162_raw, bfloat16raw)
__GPUCC_TO_E8M0(float, float2, float, float2)
__GPUCC_TO_E8M0(double, double2, double, double2)
__GPUCC_TO_E8M0(__nv_bfloat16_raw, __nv_bfloat162_raw, bfloat16raw,
                bfloat162raw)
#undef __GPUCC_TO_E8M0
#undef __GPUCC_TO_FP8

static __GPUCC_HOST_DEVICE_INLINE
    __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __x,
                                       __nv_fp8_interpretation_t __format) {
  return __float2half(__format == __NV_E4M3 ? __gpucc::__e4m3::__to_float(__x)
                                            : __gpucc::__e5m2::__to_float(__x));
}
static __GPUCC_HOST_DEVICE_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(
    __nv_fp8x2_storage_t __x, __nv_fp8_interpretation_t __format) {
  return {__nv_cvt_fp8_to_halfraw(__x, __format).x,
          __nv_cvt_fp8_to_halfraw(__x >> 8, __format).x};
}
static __GPUCC_HOST_DEVICE_INLINE __nv_bfloat16_raw
__nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __x) {
  return __float2bfloat16(__gpucc::__e8m0::__to_float(__x));
}
static __GPUCC_HOST_DEVICE_INLINE __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __x) {
  return {__nv_cvt_e8m0_to_bf16raw(__x).x,
          __nv_cvt_e8m0_to_bf16raw(__x >> 8).x};
}

#define __GPUCC_FP8_FORMAT e4m3
#include "gpucc/device/fp8_types.inc"
#define __GPUCC_FP8_FORMAT e5m2
#include "gpucc/device/fp8_types.inc"
#define __GPUCC_FP8_FORMAT e8m0
#include "gpucc/device/fp8_types.inc"

#endif

#endif
