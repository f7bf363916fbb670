// How the device headers declare their functions.
#ifndef GPUCC_DEVICE_ATTRIBUTES_H
#define GPUCC_DEVICE_ATTRIBUTES_H

#pragma GCC system_header

#include "../qualifiers.h"

// Without debug information of its own, a function's code belongs to the line
// that calls it, which is the line that messages should name.
#ifdef __clang__
#define __GPUCC_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __GPUCC_INLINE __inline__
#endif
#define __GPUCC_DEVICE_INLINE __device__ __GPUCC_INLINE
#define __GPUCC_HOST_DEVICE_INLINE __host__ __device__ __GPUCC_INLINE

// Precedes a function that some CUDA versions lack, so that programs define it
// themselves. Their definition is then preferred to this template.
#define __GPUCC_REPLACEABLE template <int = 0>

// Follows the declaration of a function of the device library that the runtime
// also provides for host code, under a name that no program can clash with.
#define __GPUCC_LIBRARY_SYMBOL(name) __asm__("__gpucc_lib_" #name)

#endif
