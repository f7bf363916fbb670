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
  enum { __stride = 8 };
  template <class _Real>
  static __GPUCC_HOST_DEVICE_INLINE unsigned
  __from_float(_Real __x, bool __clamps = true,
               cudaRoundMode __mode = cudaRoundPosInf) {
    const unsigned __bits =
        __bit_cast<unsigned>(__to_odd_float(__x)) & 0x7fffffff;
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

/// A double, or a float that rounds to any small format as the number would.
template <class _Tp> __GPUCC_HOST_DEVICE_INLINE float __narrowable(_Tp __x) {
  return __to_odd_float(__x);
}
__GPUCC_HOST_DEVICE_INLINE double __narrowable(double __x) { return __x; }

template <class _Real>
__GPUCC_HOST_DEVICE_INLINE unsigned
__narrow(_Real __x, __nv_saturation_t __saturation,
         __nv_fp8_interpretation_t __format) {
  return __format == __NV_E4M3 ? __e4m3::__from_float(__x, __saturation)
                               : __e5m2::__from_float(__x, __saturation);
}
__GPUCC_HOST_DEVICE_INLINE float __widen(unsigned __bits,
                                         __nv_fp8_interpretation_t __format) {
  return __format == __NV_E4M3 ? __e4m3::__to_float(__bits)
                               : __e5m2::__to_float(__bits);
}

} // namespace __gpucc

// The conversions of fp8, fp6 or fp4, by overloads of __narrow and __widen.
// First and Second are the types of the options.
#define __GPUCC_TINY_CONVERSIONS(family, stride, First, Second)                \
  __GPUCC_NARROW(family, stride, First, Second, float, float2, float)          \
  __GPUCC_NARROW(family, stride, First, Second, double, double2, double)       \
  __GPUCC_NARROW(family, stride, First, Second, __half_raw, __half2_raw,       \
                 halfraw)                                                      \
  __GPUCC_NARROW(family, stride, First, Second, __nv_bfloat16_raw,             \
                 __nv_bfloat162_raw, bfloat16raw)                              \
  static __GPUCC_HOST_DEVICE_INLINE __half_raw __nv_cvt_##family##_to_halfraw( \
      __nv_##family##_storage_t __x,                                           \
      __nv_##family##_interpretation_t __format) {                             \
    return __float2half(__gpucc::__widen(__x, __format));                      \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE __half2_raw                                \
  __nv_cvt_##family##x2_to_halfraw2(                                           \
      __nv_##family##x2_storage_t __x,                                         \
      __nv_##family##_interpretation_t __format) {                             \
    return __floats2half2_rn(__gpucc::__widen(__x, __format),                  \
                             __gpucc::__widen(__x >> stride, __format));       \
  }
#define __GPUCC_NARROW(family, stride, First, Second, One, Two, word)          \
  static __GPUCC_HOST_DEVICE_INLINE __nv_##family##_storage_t                  \
  __nv_cvt_##word##_to_##family(One __x, First __a, Second __b) {              \
    return __gpucc::__narrow(__gpucc::__narrowable(__x), __a, __b);            \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE __nv_##family##x2_storage_t                \
      __nv_cvt_##word##2_to_##family##x2(Two __v, First __a, Second __b) {     \
    return __nv_cvt_##word##_to_##family(One{__v.x}, __a, __b) |               \
           __nv_cvt_##word##_to_##family(One{__v.y}, __a, __b) << stride;      \
  }
__GPUCC_TINY_CONVERSIONS(fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t)

#define __GPUCC_TO_E8M0(One, Two, word, pair_word)                             \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8_storage_t                         \
  __nv_cvt_##word##_to_e8m0(One __x, __nv_saturation_t __saturation,           \
                            cudaRoundMode __mode) {                            \
    return __gpucc::__e8m0::__from_float(__gpucc::__narrowable(__x),           \
                                         __saturation, __mode);                \
  }                                                                            \
  static __GPUCC_HOST_DEVICE_INLINE __nv_fp8x2_storage_t                       \
  __nv_cvt_##pair_word##_to_e8m0x2(Two __v, __nv_saturation_t __saturation,    \
                                   cudaRoundMode __mode) {                     \
    return __nv_cvt_##word##_to_e8m0(One{__v.x}, __saturation, __mode) |       \
           __nv_cvt_##word##_to_e8m0(One{__v.y}, __saturation, __mode) << 8;   \
  }
__GPUCC_TO_E8M0(float, float2, float, float2)
__GPUCC_TO_E8M0(double, double2, double, double2)
__GPUCC_TO_E8M0(__nv_bfloat16_raw, __nv_bfloat162_raw, bfloat16raw,
                bfloat162raw)
#undef __GPUCC_TO_E8M0

static __GPUCC_HOST_DEVICE_INLINE
    __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __x) {
  return __float2bfloat16(__gpucc::__e8m0::__to_float(__x));
}
static __GPUCC_HOST_DEVICE_INLINE __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __x) {
  return {__nv_cvt_e8m0_to_bf16raw(__x).x,
          __nv_cvt_e8m0_to_bf16raw(__x >> 8).x};
}

#define __GPUCC_FAMILY __nv_fp8
#ifndef __CUDA_NO_FP8_CONVERSIONS__
#define __GPUCC_CONVERTS_FROM
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
#define __GPUCC_CONVERTS_TO
#endif
#endif
#define __GPUCC_FIELDS _e4m3
#include "gpucc/device/tiny_float_types.inc"
#define __GPUCC_FIELDS _e5m2
#include "gpucc/device/tiny_float_types.inc"
#define __GPUCC_FIELDS _e8m0
#include "gpucc/device/tiny_float_types.inc"
#undef __GPUCC_CONVERTS_TO
#undef __GPUCC_CONVERTS_FROM
#undef __GPUCC_FAMILY

#endif

#endif
