// One thread's batches of asynchronous copies.
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_

#pragma GCC system_header

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

#ifdef __CUDACC__

namespace nvcuda {
namespace experimental {

class pipeline {
  size_t __batches;

public:
  __device__ pipeline() : __batches(0) {}
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  __device__ size_t commit() {
    __pipeline_commit();
    return __batches++;
  }
  __device__ void commit_and_wait() { wait(commit() + 1); }
  /// As on a GPU, this waits for the batches before this one, and not for it.
  __device__ void wait(size_t __batch) {
    __pipeline_wait_prior(__batch < __batches ? __batches - __batch : 0);
  }
  template <unsigned _Batches> __device__ void wait_prior() {
    __pipeline_wait_prior(_Batches);
  }
  /// Either kind of barrier object starts with its state.
  template <class _Barrier> __device__ void arrive_on(_Barrier &__barrier) {
    __pipeline_arrive_on(reinterpret_cast<__mbarrier_t *>(&__barrier));
  }
};

template <size_t _Count, class _Element>
__device__ auto segment(_Element *__first) -> _Element (*)[_Count] {
  return reinterpret_cast<_Element(*)[_Count]>(__first);
}

template <class _Element>
__device__ void memcpy_async(_Element &__to, const _Element &__from,
                             pipeline &) {
  __gpucc::__copy_async(&__to, &__from, sizeof(_Element), sizeof(_Element));
}

/// The elements for which the source is too short become zero.
template <class _Element, size_t _ToCount, size_t _FromCount>
__device__ void memcpy_async(_Element (*__to)[_ToCount],
                             const _Element (*__from)[_FromCount], pipeline &) {
  static_assert(_FromCount <= _ToCount, "the source is too long");
  __gpucc::__copy_async(*__to, *__from, sizeof(*__to), sizeof(*__from));
}

} // namespace experimental
} // namespace nvcuda

#endif
#endif
