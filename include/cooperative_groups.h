// Cooperative groups: the grid, the cluster, the block, tiles and coalesced
// groups.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#pragma GCC system_header

#if defined(__cplusplus) && (defined(__CUDACC__) || defined(__MACACC__))

// CUDA's header brings these, and sources lean on that.
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "gpucc/groups/block.h"
#include "gpucc/groups/cluster.h"
#include "gpucc/groups/coalesced.h"
#include "gpucc/groups/tile.h"

namespace cooperative_groups {

template <class _Group> __device__ void sync(const _Group &__group) {
  __group.sync();
}

template <class _Group>
__device__ auto thread_rank(const _Group &__group)
    -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}

template <class _Group>
__device__ auto group_size(const _Group &__group)
    -> decltype(__group.num_threads()) {
  return __group.num_threads();
}

template <class _Group, class _Function, class... _Arguments>
__device__ void invoke_one(const _Group &__group, _Function &&__function,
                           _Arguments &&...__arguments) {
  if (__group.thread_rank() == 0)
    __function(static_cast<_Arguments &&>(__arguments)...);
}

template <class _Group, class _Function, class... _Arguments>
__device__ auto invoke_one_broadcast(const _Group &__group,
                                     _Function &&__function,
                                     _Arguments &&...__arguments)
    -> __detail::__value<
        decltype(__function(static_cast<_Arguments &&>(__arguments)...))> {
  using _Result = __detail::__value<decltype(__function(
      static_cast<_Arguments &&>(__arguments)...))>;
  __detail::__words<_Result> __result = {};
  if (__group.thread_rank() == 0)
    __result = __detail::__to_words<_Result>(
        __function(static_cast<_Arguments &&>(__arguments)...));
  return __detail::__from_words(__group.shfl(__result, 0));
}

} // namespace cooperative_groups

#endif
#endif
