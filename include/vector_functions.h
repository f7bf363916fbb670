/* make_float4 and its kin. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#pragma GCC system_header

#include "vector_types.h"

#define GPUCC_MAKE(type, parameters, ...)                                      \
  static __inline__ __host__ __device__ type make_##type parameters {          \
    type __v = {__VA_ARGS__};                                                  \
    return __v;                                                                \
  }
#define GPUCC_MAKE4(type, T)                                                   \
  GPUCC_MAKE(type, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)
#define GPUCC_MAKERS(name, T)                                                  \
  GPUCC_MAKE(name##1, (T __x), __x)                                            \
  GPUCC_MAKE(name##2, (T __x, T __y), __x, __y)                                \
  GPUCC_MAKE(name##3, (T __x, T __y, T __z), __x, __y, __z)                    \
  GPUCC_MAKE4(name##4, T)
#define GPUCC_ALIGNED_MAKERS(name, T)                                          \
  GPUCC_MAKE4(name##4_16a, T) GPUCC_MAKE4(name##4_32a, T)

GPUCC_NARROW_VECTORS(GPUCC_MAKERS)
GPUCC_WIDE_VECTORS(GPUCC_MAKERS)
GPUCC_WIDE_VECTORS(GPUCC_ALIGNED_MAKERS)

#undef GPUCC_ALIGNED_MAKERS
#undef GPUCC_MAKERS
#undef GPUCC_MAKE4
#undef GPUCC_MAKE

#endif
