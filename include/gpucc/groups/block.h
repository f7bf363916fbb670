// The groups that need no lane mask, and the type that all groups convert to.
#ifndef GPUCC_GROUPS_BLOCK_H
#define GPUCC_GROUPS_BLOCK_H

#pragma GCC system_header

#include "../device/cluster.h"
#include "../primitives.h"
#include "../qualifiers.h"

extern "C" unsigned __gpucc_service_is_cooperative();
/// One thread makes its block's arrival at the next grid barrier.
extern "C" void __gpucc_service_grid_arrive();

namespace cooperative_groups {

class grid_group;
class thread_block;

namespace __detail {

using __lane_mask = unsigned long long;

enum class __group_kind { __grid, __block, __lanes, __cluster };

__device__ inline unsigned long long __volume(dim3 __extent) {
  return 1ull * __extent.x * __extent.y * __extent.z;
}

__device__ inline unsigned __block_size() {
  return blockDim.x * blockDim.y * blockDim.z;
}

__device__ inline unsigned long long __block_rank() {
  return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned long long __grid_size() {
  return __volume(gridDim) * __block_size();
}

__device__ inline unsigned long long __grid_rank() {
  return __block_rank() * __block_size() + __gpucc_thread_rank();
}

__device__ inline unsigned __cluster_size() {
  return __gpucc_lib___cluster_size() * __block_size();
}

__device__ inline unsigned __cluster_rank() {
  return __gpucc_lib___cluster_rank() * __block_size() + __gpucc_thread_rank();
}

__device__ inline void __cluster_sync() {
  __gpucc_lib___cluster_arrive();
  __gpucc_lib___cluster_wait();
}

/// The calling thread's position among the lanes of the mask.
__device__ inline unsigned __rank_among(__lane_mask __lanes) {
  return __builtin_popcountll(__lanes & ((1ull << __gpucc_lane_id()) - 1));
}

/// Builds groups and reads their masks, which user code may not do.
struct __access {
  template <class _Group, class... _Arguments>
  __device__ static _Group __make(_Arguments... __arguments) {
    return _Group(__arguments...);
  }
  template <class _Group>
  __device__ static __lane_mask __lanes(const _Group &__group) {
    return __group.__members;
  }
  template <class _Group>
  __device__ static __group_kind __kind(const _Group &__group) {
    return __group.__kind;
  }
};

} // namespace __detail

class thread_group {
  friend struct __detail::__access;

protected:
  __detail::__group_kind __kind;
  __detail::__lane_mask __members;

  __device__ explicit thread_group(__detail::__group_kind __kind,
                                   __detail::__lane_mask __members = 0)
      : __kind(__kind), __members(__members) {}

public:
  __device__ unsigned long long num_threads() const {
    if (__kind == __detail::__group_kind::__lanes)
      return __builtin_popcountll(__members);
    if (__kind == __detail::__group_kind::__cluster)
      return __detail::__cluster_size();
    return __kind == __detail::__group_kind::__block ? __detail::__block_size()
                                                     : __detail::__grid_size();
  }
  __device__ unsigned long long size() const { return num_threads(); }

  __device__ unsigned long long thread_rank() const {
    if (__kind == __detail::__group_kind::__lanes)
      return __detail::__rank_among(__members);
    if (__kind == __detail::__group_kind::__cluster)
      return __detail::__cluster_rank();
    return __kind == __detail::__group_kind::__block ? __gpucc_thread_rank()
                                                     : __detail::__grid_rank();
  }

  __device__ void sync() const {
    if (__kind == __detail::__group_kind::__lanes)
      __gpucc_sync_warp(__members);
    else if (__kind == __detail::__group_kind::__block)
      __gpucc_barrier();
    else if (__kind == __detail::__group_kind::__cluster)
      __detail::__cluster_sync();
    else
      __gpucc_grid_sync();
  }
};

class grid_group : public thread_group {
  friend struct __detail::__access;
  __device__ grid_group() : thread_group(__detail::__group_kind::__grid) {}

public:
  using arrival_token = unsigned;

  __device__ bool is_valid() const { return __gpucc_service_is_cooperative(); }
  __device__ void sync() const { __gpucc_grid_sync(); }
  __device__ arrival_token barrier_arrive() const {
    __gpucc_barrier();
    if (__gpucc_thread_rank() == 0)
      __gpucc_service_grid_arrive();
    return 0;
  }
  __device__ void barrier_wait(arrival_token &&) const { sync(); }

  __device__ static unsigned long long num_threads() {
    return __detail::__grid_size();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static unsigned long long thread_rank() {
    return __detail::__grid_rank();
  }
  __device__ static unsigned long long num_blocks() {
    return __detail::__volume(gridDim);
  }
  __device__ static unsigned long long block_rank() {
    return __detail::__block_rank();
  }
  __device__ static dim3 dim_clusters() { return __clusterGridDimInClusters(); }
  __device__ static dim3 cluster_index() { return __clusterIdx(); }
  __device__ static unsigned long long num_clusters() {
    return __detail::__volume(dim_clusters());
  }
  __device__ static unsigned long long cluster_rank() {
    const dim3 __at = cluster_index(), __all = dim_clusters();
    return (1ull * __at.z * __all.y + __at.y) * __all.x + __at.x;
  }
  __device__ static dim3 dim_blocks() { return gridDim; }
  __device__ static dim3 group_dim() { return gridDim; }
  __device__ static dim3 block_index() { return blockIdx; }
  __device__ static dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y,
                gridDim.z * blockDim.z);
  }
  __device__ static dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x,
                blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

class thread_block : public thread_group {
  friend struct __detail::__access;
  __device__ thread_block() : thread_group(__detail::__group_kind::__block) {}

public:
  struct arrival_token {};

  __device__ static void sync() { __gpucc_barrier(); }
  __device__ arrival_token barrier_arrive() const { return {}; }
  __device__ void barrier_wait(arrival_token &&) const { sync(); }

  __device__ static unsigned num_threads() { return __detail::__block_size(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() { return __gpucc_thread_rank(); }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 dim_threads() { return blockDim; }
  __device__ static dim3 group_dim() { return blockDim; }
};

/// Older GPUs need memory for tiles that span warps. Ours use the warps'
/// scratch areas.
template <unsigned _MaxBlockSize = 1024> struct block_tile_memory {};

__device__ inline grid_group this_grid() {
  return __detail::__access::__make<grid_group>();
}

__device__ inline thread_block this_thread_block() {
  return __detail::__access::__make<thread_block>();
}

template <unsigned _MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<_MaxBlockSize> &) {
  return this_thread_block();
}

} // namespace cooperative_groups

#endif
