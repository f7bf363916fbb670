/* The short vector types and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#pragma GCC system_header

#include "host_defines.h"

/* The families, as name and element type. */
#define GPUCC_NARROW_VECTORS(each)                                             \
  each(char, signed char) each(uchar, unsigned char) each(short, short)        \
      each(ushort, unsigned short) each(int, int) each(uint, unsigned int)     \
          each(float, float)
#define GPUCC_WIDE_VECTORS(each)                                               \
  each(long, long) each(ulong, unsigned long) each(longlong, long long)        \
      each(ulonglong, unsigned long long) each(double, double)

#define GPUCC_VECTOR4(name, element, alignment)                                \
  typedef struct __attribute__((aligned(alignment))) name {                    \
    element x, y, z, w;                                                        \
  } name;
#define GPUCC_VECTORS(name, element)                                           \
  typedef struct name##1 { element x; }                                        \
  name##1;                                                                     \
  typedef struct __attribute__((aligned(2 * sizeof(element)))) name##2 {       \
    element x, y;                                                              \
  }                                                                            \
  name##2;                                                                     \
  typedef struct name##3 { element x, y, z; }                                  \
  name##3;                                                                     \
  GPUCC_VECTOR4(name##4, element,                                              \
                sizeof(element) < 4 ? 4 * sizeof(element) : 16)
#define GPUCC_ALIGNED_VECTORS(name, element)                                   \
  GPUCC_VECTOR4(name##4_16a, element, 16)                                      \
  GPUCC_VECTOR4(name##4_32a, element, 32)

GPUCC_NARROW_VECTORS(GPUCC_VECTORS)
GPUCC_WIDE_VECTORS(GPUCC_VECTORS)
GPUCC_WIDE_VECTORS(GPUCC_ALIGNED_VECTORS)

#undef GPUCC_ALIGNED_VECTORS
#undef GPUCC_VECTORS
#undef GPUCC_VECTOR4

#if defined(__cplusplus) && __cplusplus >= 201103L
#define GPUCC_DIM3_FUNCTION __host__ __device__ constexpr
#else
#define GPUCC_DIM3_FUNCTION __host__ __device__
#endif

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  GPUCC_DIM3_FUNCTION dim3(unsigned int __x = 1, unsigned int __y = 1,
                           unsigned int __z = 1)
      : x(__x), y(__y), z(__z) {}
  GPUCC_DIM3_FUNCTION dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  GPUCC_DIM3_FUNCTION operator uint3() const {
#if __cplusplus >= 201103L
    return uint3{x, y, z};
#else
    uint3 __v = {x, y, z};
    return __v;
#endif
  }
#endif
} dim3;

#undef GPUCC_DIM3_FUNCTION

#endif
