// bfloat16, the upper half of a float, for device code and any host compiler.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#pragma GCC system_header

#include "cuda_fp16.h"

typedef struct __align__(2) {
  unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) {
  unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#include "gpucc/device/small_float.h"

#define __GPUCC_ONE __nv_bfloat16
#define __GPUCC_TWO __nv_bfloat162
#define __GPUCC_FORMAT __gpucc::__brain16
#define __GPUCC_NAME(a, b) __GPUCC_PASTE(a##bfloat16, b)
#define __GPUCC_LIBRARY(a, b) __gpucc_lib_##a##bf16##b
#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __GPUCC_CONVERTS 0
#else
#define __GPUCC_CONVERTS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __GPUCC_HAS_OPERATORS 0
#else
#define __GPUCC_HAS_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __GPUCC_PAIR_HAS_OPERATORS 0
#else
#define __GPUCC_PAIR_HAS_OPERATORS 1
#endif
#include "gpucc/device/float16_type.inc"

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#endif

#endif
