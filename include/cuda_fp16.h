// IEEE half precision, for device code and for any host compiler.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#pragma GCC system_header

#include "vector_functions.h"
#include "vector_types.h"

typedef struct __align__(2) {
  unsigned short x;
} __half_raw;
typedef struct __align__(4) {
  unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#include "gpucc/device/small_float.h"

#define __GPUCC_ONE __half
#define __GPUCC_TWO __half2
#define __GPUCC_FORMAT __gpucc::__binary16
#define __GPUCC_NAME(a, b) __GPUCC_PASTE(a##half, b)
#define __GPUCC_LIBRARY(a, b) __gpucc_lib_##a##f16##b
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define __GPUCC_CONVERTS 0
#else
#define __GPUCC_CONVERTS 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __GPUCC_HAS_OPERATORS 0
#else
#define __GPUCC_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __GPUCC_PAIR_HAS_OPERATORS 0
#else
#define __GPUCC_PAIR_HAS_OPERATORS 1
#endif
#include "gpucc/device/float16_type.inc"

#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#endif

#endif
