// Four-bit floating-point storage types and their conversions.
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__

#pragma GCC system_header

#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP4_TYPES_EXIST__

namespace __gpucc {

typedef __finite_float<2, 1, 4> __e2m1;

__GPUCC_HOST_DEVICE_INLINE unsigned
__narrow(double __x, __nv_fp4_interpretation_t, cudaRoundMode __mode) {
  return __e2m1::__from_float(__x, __mode);
}
__GPUCC_HOST_DEVICE_INLINE float __widen(unsigned __bits,
                                         __nv_fp4_interpretation_t) {
  return __e2m1::__to_float(__bits);
}

} // namespace __gpucc

__GPUCC_TINY_CONVERSIONS(fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode)

#define __GPUCC_FAMILY __nv_fp4
#ifndef __CUDA_NO_FP4_CONVERSIONS__
#define __GPUCC_CONVERTS_FROM
#ifndef __CUDA_NO_FP4_CONVERSION_OPERATORS__
#define __GPUCC_CONVERTS_TO
#endif
#endif
#define __GPUCC_FIELDS _e2m1
#include "gpucc/device/tiny_float_types.inc"
#undef __GPUCC_CONVERTS_TO
#undef __GPUCC_CONVERTS_FROM
#undef __GPUCC_FAMILY

#endif

#endif
