// The C interface to asynchronous copies into shared memory. A copy finishes
// before its call returns, which leaves nothing to commit or to wait for.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#pragma GCC system_header

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__

/// In the device library. What __available leaves of __bytes becomes zero.
extern "C" __device__ void __copy_and_fill(void *__to, const void *__from,
                                           unsigned __bytes,
                                           unsigned __available);

__GPUCC_DEVICE_INLINE void __pipeline_memcpy_async(void *__to,
                                                   const void *__from,
                                                   size_t __bytes,
                                                   size_t __zeros = 0) {
  __copy_and_fill(__to, __from, __bytes, __bytes - __zeros);
}
__GPUCC_DEVICE_INLINE void __pipeline_commit() {}
__GPUCC_DEVICE_INLINE void __pipeline_wait_prior(size_t) {}
__GPUCC_DEVICE_INLINE void __pipeline_arrive_on(__mbarrier_t *) {}

#endif
#endif
