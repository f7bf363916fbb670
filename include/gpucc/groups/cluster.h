// The threads of a cluster of blocks.
#ifndef GPUCC_GROUPS_CLUSTER_H
#define GPUCC_GROUPS_CLUSTER_H

#pragma GCC system_header

#include "block.h"

namespace cooperative_groups {

class cluster_group : public thread_group {
  friend struct __detail::__access;
  __device__ cluster_group()
      : thread_group(__detail::__group_kind::__cluster) {}

public:
  struct arrival_token {};

  __device__ static void sync() { __detail::__cluster_sync(); }
  __device__ static arrival_token barrier_arrive() {
    __cluster_barrier_arrive();
    return {};
  }
  __device__ static void barrier_wait(arrival_token && = {}) {
    __cluster_barrier_wait();
  }

  __device__ static unsigned num_threads() {
    return __detail::__cluster_size();
  }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() {
    return __detail::__cluster_rank();
  }
  __device__ static unsigned num_blocks() { return __clusterSizeInBlocks(); }
  __device__ static unsigned block_rank() {
    return __clusterRelativeBlockRank();
  }
  __device__ static dim3 dim_blocks() { return __clusterDim(); }
  __device__ static dim3 block_index() { return __clusterRelativeBlockIdx(); }
  __device__ static dim3 dim_threads() {
    const dim3 __all = dim_blocks();
    return dim3(__all.x * blockDim.x, __all.y * blockDim.y,
                __all.z * blockDim.z);
  }
  __device__ static dim3 thread_index() {
    const dim3 __at = block_index();
    return dim3(__at.x * blockDim.x + threadIdx.x,
                __at.y * blockDim.y + threadIdx.y,
                __at.z * blockDim.z + threadIdx.z);
  }

  __device__ static unsigned query_shared_rank(const void *__pointer) {
    return __cluster_query_shared_rank(__pointer);
  }
  template <class _Tp>
  __device__ static _Tp *map_shared_rank(_Tp *__pointer, int __rank) {
    return (_Tp *)__cluster_map_shared_rank((const void *)__pointer, __rank);
  }
};

__device__ inline cluster_group this_cluster() {
  return __detail::__access::__make<cluster_group>();
}

} // namespace cooperative_groups

#endif
