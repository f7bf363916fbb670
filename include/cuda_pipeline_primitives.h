// The C interface to asynchronous copies into shared memory.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#pragma GCC system_header

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__

namespace __gpucc {

/// Whether a GPU can make the copy asynchronously, if its source is global.
__GPUCC_DEVICE_INLINE bool __copies_late(const void *__to, const void *__from,
                                         size_t __bytes) {
  return __gpucc_is_shared(__to) && !__gpucc_is_shared(__from) &&
         ((size_t)__to & 3) == 0 && ((size_t)__from & 3) == 0 &&
         __bytes % 4 == 0;
}

/// What __source_bytes leaves of __bytes becomes zero.
__GPUCC_DEVICE_INLINE void __copy_async(void *__to, const void *__from,
                                        size_t __bytes, size_t __source_bytes) {
  if (__copies_late(__to, __from, __bytes) && __isGlobal(__from))
    return __gpucc_service_async_copy(__to, __from, __bytes, __source_bytes, 4);
  __builtin_memcpy(__to, __from, __source_bytes);
  __builtin_memset((char *)__to + __source_bytes, 0, __bytes - __source_bytes);
}

} // namespace __gpucc

__GPUCC_DEVICE_INLINE void __pipeline_memcpy_async(void *__to,
                                                   const void *__from,
                                                   size_t __bytes,
                                                   size_t __zeros = 0) {
  __gpucc_service_async_copy(__to, __from, __bytes, __bytes - __zeros, __bytes);
}
__GPUCC_DEVICE_INLINE void __pipeline_commit() {
  __gpucc_service_async_commit();
}
__GPUCC_DEVICE_INLINE void __pipeline_wait_prior(size_t __batches) {
  __gpucc_service_async_wait(__batches);
}
__GPUCC_DEVICE_INLINE void __pipeline_arrive_on(__mbarrier_t *__barrier) {
  __gpucc_service_async_arrive(__barrier, 1);
}

#endif
#endif
