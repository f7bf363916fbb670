// CUDA's execution and memory space qualifiers. They are attributes that only
// the translator knows; to a plain host compiler they mean nothing.
//
// __noinline__ is no macro, because system headers use it as the name of an
// attribute. The translator treats it as a keyword.
#ifndef GPUCC_QUALIFIERS_H
#define GPUCC_QUALIFIERS_H

#pragma GCC system_header

#if __has_attribute(gpucc_device)
#define __GPUCC_QUALIFIER(...) __attribute__((__VA_ARGS__))
// An annotation takes no member of a temporary, but it takes a call.
extern "C++" constexpr long long __gpucc_max_threads(long long __count, ...) {
  return __count;
}
extern "C++" constexpr long long
__gpucc_cluster_dims(long long __x = 0, long long __y = 1, long long __z = 1) {
  return __x ? __x | __y << 16 | __z << 32 : 0;
}
#else
#define __GPUCC_QUALIFIER(...)
#endif

// Portable code often defines these as empty before it includes any header.
#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __forceinline__

#define __host__ __GPUCC_QUALIFIER(gpucc_host)
#define __device__ __GPUCC_QUALIFIER(gpucc_device)
#define __global__ __GPUCC_QUALIFIER(gpucc_global)
#define __shared__ __GPUCC_QUALIFIER(gpucc_shared)
#define __constant__ __GPUCC_QUALIFIER(gpucc_constant)
#define __managed__ __GPUCC_QUALIFIER(gpucc_managed)
#define __grid_constant__ __GPUCC_QUALIFIER(gpucc_grid_constant)
#define __launch_bounds__(...)                                                 \
  __GPUCC_QUALIFIER(                                                           \
      annotate("gpucc_launch_bounds", ::__gpucc_max_threads(__VA_ARGS__)))
#define __cluster_dims__(...)                                                  \
  __GPUCC_QUALIFIER(                                                           \
      annotate("gpucc_cluster_dims", ::__gpucc_cluster_dims(__VA_ARGS__)))

// Hints to a GPU's compiler that change no result.
#define __maxnreg__(count)
#define __local_maxnreg__(count)
#define __inline_hint__
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))

#ifndef CUDARTAPI
#define CUDARTAPI
#endif
#ifndef CUDART_CB
#define CUDART_CB
#endif

#endif
