// The C interface to barriers in shared memory.
#ifndef _CUDA_AWBARRIER_PRIMITIVES_H_
#define _CUDA_AWBARRIER_PRIMITIVES_H_

#pragma GCC system_header

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __CUDACC__

#include "gpucc/device/attributes.h"

// The device library defines these, for inline PTX too.
extern "C" {
__device__ void __mbarrier_init(__mbarrier_t *, uint32_t __expected);
__device__ __mbarrier_token_t __mbarrier_update(__mbarrier_t *,
                                                uint32_t __arrivals,
                                                uint32_t __drops,
                                                int32_t __bytes);
__device__ uint32_t __mbarrier_phase_ended(__mbarrier_t *, uint32_t __parity);
__device__ uint32_t __mbarrier_token_parity(__mbarrier_token_t);
__device__ uint32_t __mbarrier_token_pending_count(__mbarrier_token_t);
}

__GPUCC_HOST_DEVICE_INLINE constexpr uint32_t __mbarrier_maximum_count() {
  return (1 << 14) - 1;
}
/// Ordinary memory needs no preparation for another use.
__GPUCC_DEVICE_INLINE void __mbarrier_inval(__mbarrier_t *) {}

__GPUCC_DEVICE_INLINE __mbarrier_token_t
__mbarrier_arrive(__mbarrier_t *__barrier) {
  return __mbarrier_update(__barrier, 1, 0, 0);
}
__GPUCC_DEVICE_INLINE __mbarrier_token_t
__mbarrier_arrive_and_drop(__mbarrier_t *__barrier) {
  return __mbarrier_update(__barrier, 1, 1, 0);
}

__GPUCC_DEVICE_INLINE bool __mbarrier_test_wait_parity(__mbarrier_t *__barrier,
                                                       bool __parity) {
  return __mbarrier_phase_ended(__barrier, __parity);
}
__GPUCC_DEVICE_INLINE bool __mbarrier_test_wait(__mbarrier_t *__barrier,
                                                __mbarrier_token_t __token) {
  return __mbarrier_phase_ended(__barrier, __mbarrier_token_parity(__token));
}

__GPUCC_DEVICE_INLINE bool __mbarrier_try_wait_parity(__mbarrier_t *__barrier,
                                                      bool __parity,
                                                      uint32_t __nanoseconds) {
  unsigned long long __deadline = __gpucc_clock() + __nanoseconds;
  while (!__mbarrier_phase_ended(__barrier, __parity))
    if (__gpucc_clock() >= __deadline)
      return false;
  return true;
}
__GPUCC_DEVICE_INLINE bool __mbarrier_try_wait(__mbarrier_t *__barrier,
                                               __mbarrier_token_t __token,
                                               uint32_t __nanoseconds) {
  return __mbarrier_try_wait_parity(__barrier, __mbarrier_token_parity(__token),
                                    __nanoseconds);
}

#endif
#endif
