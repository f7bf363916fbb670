// Comes before each MXMACA source that NVIDIA's nvcc compiles.
//
// A MetaX wave has 64 lanes and an NVIDIA warp 32. nvcc would cut a 64-bit lane
// mask in half with a mere warning, so the warp functions are wrapped: such a
// mask is a compile error, and a shuffle across 32 lanes a failed assertion.
#ifndef GPUCC_MACA_NVCC_PRELUDE_H
#define GPUCC_MACA_NVCC_PRELUDE_H

#pragma GCC system_header

#include <mc_runtime.h>

#define __MACA__ 1
#define __MACACC__ 1
#define __MXCC__ 1
#ifdef __CUDA_ARCH__
#define __MACA_ARCH__ 1000
#endif

template <class Mask>
__device__ __forceinline__ unsigned __gpucc_warp_mask(Mask mask) {
  static_assert(sizeof(Mask) <= sizeof(unsigned),
                "this 64-bit lane mask needs a wave of 64 lanes, but an NVIDIA "
                "warp has 32; build with --backend=cpu or --backend=mxcc");
  return mask;
}

/// A width of 0 stands for the whole wave.
__device__ __forceinline__ int __gpucc_warp_width(int selector, int width) {
  if (width ? width > 32 : selector >= 32)
    __assert_fail("this shuffle needs a wave of 64 lanes, but an NVIDIA warp "
                  "has 32",
                  __FILE__, __LINE__, __func__);
  return width ? width : 32;
}

#define GPUCC_WRAP_SHUFFLE(name)                                               \
  template <class Mask, class T, class Selector>                               \
  __device__ __forceinline__ auto __gpucc##name(                               \
      Mask mask, T value, Selector selector, int width = 0)                    \
      -> decltype(name(0u, value, selector)) {                                 \
    return name(__gpucc_warp_mask(mask), value, selector,                      \
                __gpucc_warp_width(selector, width));                          \
  }
#define GPUCC_WRAP_MASKED(name)                                                \
  template <class Mask, class... Rest>                                         \
  __device__ __forceinline__ auto __gpucc##name(Mask mask, Rest... rest)       \
      -> decltype(name(0u, rest...)) {                                         \
    return name(__gpucc_warp_mask(mask), rest...);                             \
  }

GPUCC_WRAP_SHUFFLE(__shfl_sync)
GPUCC_WRAP_SHUFFLE(__shfl_up_sync)
GPUCC_WRAP_SHUFFLE(__shfl_down_sync)
GPUCC_WRAP_SHUFFLE(__shfl_xor_sync)
GPUCC_WRAP_MASKED(__ballot_sync)
GPUCC_WRAP_MASKED(__all_sync)
GPUCC_WRAP_MASKED(__any_sync)
GPUCC_WRAP_MASKED(__uni_sync)
GPUCC_WRAP_MASKED(__match_any_sync)
GPUCC_WRAP_MASKED(__match_all_sync)
GPUCC_WRAP_MASKED(__reduce_add_sync)
GPUCC_WRAP_MASKED(__reduce_min_sync)
GPUCC_WRAP_MASKED(__reduce_max_sync)
GPUCC_WRAP_MASKED(__reduce_and_sync)
GPUCC_WRAP_MASKED(__reduce_or_sync)
GPUCC_WRAP_MASKED(__reduce_xor_sync)
#undef GPUCC_WRAP_SHUFFLE
#undef GPUCC_WRAP_MASKED

template <class Mask = unsigned>
__device__ __forceinline__ void __gpucc__syncwarp(Mask mask = ~0u) {
  __syncwarp(__gpucc_warp_mask(mask));
}

#define __shfl_sync __gpucc__shfl_sync
#define __shfl_up_sync __gpucc__shfl_up_sync
#define __shfl_down_sync __gpucc__shfl_down_sync
#define __shfl_xor_sync __gpucc__shfl_xor_sync
#define __ballot_sync __gpucc__ballot_sync
#define __all_sync __gpucc__all_sync
#define __any_sync __gpucc__any_sync
#define __uni_sync __gpucc__uni_sync
#define __match_any_sync __gpucc__match_any_sync
#define __match_all_sync __gpucc__match_all_sync
#define __reduce_add_sync __gpucc__reduce_add_sync
#define __reduce_min_sync __gpucc__reduce_min_sync
#define __reduce_max_sync __gpucc__reduce_max_sync
#define __reduce_and_sync __gpucc__reduce_and_sync
#define __reduce_or_sync __gpucc__reduce_or_sync
#define __reduce_xor_sync __gpucc__reduce_xor_sync
#define __syncwarp __gpucc__syncwarp

#endif
