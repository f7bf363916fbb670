// A barrier in shared memory whose arrival and wait are separate steps.
#ifndef _CUDA_AWBARRIER_H_
#define _CUDA_AWBARRIER_H_

#pragma GCC system_header

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__

namespace nvcuda {
namespace experimental {

class awbarrier {
  __mbarrier_t __state;

public:
  class arrival_token {
    friend class awbarrier;
    __mbarrier_token_t __token;
    __device__ explicit arrival_token(__mbarrier_token_t __token)
        : __token(__token) {}

  public:
    arrival_token() = default;
    __device__ uint32_t pending_count() const {
      return __mbarrier_token_pending_count(__token);
    }
  };

  awbarrier() = default;
  awbarrier(const awbarrier &) = delete;
  awbarrier &operator=(const awbarrier &) = delete;

  __host__ __device__ static constexpr uint32_t max() {
    return __mbarrier_maximum_count();
  }

  __device__ arrival_token arrive() {
    return arrival_token(__mbarrier_arrive(&__state));
  }
  __device__ arrival_token arrive_and_drop() {
    return arrival_token(__mbarrier_arrive_and_drop(&__state));
  }
  __device__ void wait(arrival_token __arrival) {
    while (!__mbarrier_test_wait(&__state, __arrival.__token)) {
    }
  }
  __device__ void arrive_and_wait() { wait(arrive()); }

  __device__ bool try_wait(arrival_token __arrival, uint32_t __nanoseconds) {
    return __mbarrier_try_wait(&__state, __arrival.__token, __nanoseconds);
  }
  __device__ bool try_wait_parity(bool __parity, uint32_t __nanoseconds) {
    return __mbarrier_try_wait_parity(&__state, __parity, __nanoseconds);
  }
  // A cycle of this device lasts a nanosecond.
  __device__ bool timed_wait(arrival_token __arrival, uint32_t __cycles) {
    return try_wait(__arrival, __cycles);
  }
  __device__ bool timed_wait_parity(bool __parity, uint32_t __cycles) {
    return try_wait_parity(__parity, __cycles);
  }

  friend __device__ void init(awbarrier *, uint32_t);
};

__device__ inline void init(awbarrier *__barrier, uint32_t __expected) {
  __mbarrier_init(&__barrier->__state, __expected);
}
__device__ inline void inval(awbarrier *) {}

} // namespace experimental
} // namespace nvcuda

#endif
#endif
