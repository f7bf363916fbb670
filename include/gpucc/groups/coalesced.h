// Groups of arbitrary lanes of a warp, and the partitions that yield them.
#ifndef GPUCC_GROUPS_COALESCED_H
#define GPUCC_GROUPS_COALESCED_H

#pragma GCC system_header

#include "lanes.h"

namespace cooperative_groups {

class coalesced_group : public __detail::__lane_group<coalesced_group> {
  friend struct __detail::__access;
  friend class __detail::__lane_group<coalesced_group>;
  friend __device__ coalesced_group tiled_partition(const coalesced_group &,
                                                    unsigned);

  unsigned __meta_rank, __meta_size;

  __device__ explicit coalesced_group(__detail::__lane_mask __members,
                                      unsigned __meta_rank = 0,
                                      unsigned __meta_size = 1)
      : __lane_group(__members), __meta_rank(__meta_rank),
        __meta_size(__meta_size) {}

  /// A binary search without branches, so that it runs across SIMD lanes.
  __device__ unsigned __lane_of(unsigned __rank) const {
    unsigned __lane = 0;
#pragma unroll
    for (unsigned __step = 32; __step; __step /= 2) {
      unsigned __next = __lane + __step;
      unsigned __below =
          __builtin_popcountll(__members & ((1ull << __next) - 1));
      __lane = __below <= __rank ? __next : __lane;
    }
    return __lane;
  }

  __device__ unsigned __to_ranks(__detail::__lane_mask __lanes) const {
    unsigned __ranks = 0, __bit = 1;
    for (auto __rest = __members; __rest; __rest &= __rest - 1, __bit *= 2)
      __ranks |= __lanes & __rest & -__rest ? __bit : 0;
    return __ranks;
  }

public:
  __device__ unsigned num_threads() const {
    return __builtin_popcountll(__members);
  }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    return __detail::__rank_among(__members);
  }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
};

__device__ inline coalesced_group coalesced_threads() {
  return __detail::__access::__make<coalesced_group>(__gpucc_active_mask());
}

__device__ inline coalesced_group
tiled_partition(const coalesced_group &__parent, unsigned __size) {
  if (__size == 0 || __size > __gpucc_warp_size() || (__size & (__size - 1)))
    __gpucc_trap();
  unsigned __index = __parent.thread_rank() / __size;
  unsigned __end = (__index + 1) * __size;
  auto __members = __parent.__members;
  __members &= ~0ull << __parent.__lane_of(__end - __size);
  if (__end < __parent.size())
    __members &= (1ull << __parent.__lane_of(__end)) - 1;
  return coalesced_group(__members, __index,
                         (__parent.size() + __size - 1) / __size);
}

__device__ inline thread_group tiled_partition(const thread_group &__parent,
                                               unsigned __size) {
  using __detail::__access;
  auto __lanes = __access::__lanes(__parent);
  if (__access::__kind(__parent) != __detail::__group_kind::__lanes) {
    // The last warp of a block may be short.
    unsigned __first = __gpucc_thread_rank() - __gpucc_lane_id();
    unsigned __count = __detail::__block_size() - __first;
    __count = __count < __gpucc_warp_size() ? __count : __gpucc_warp_size();
    __lanes = ~0ull >> (64 - __count);
  }
  return tiled_partition(__access::__make<coalesced_group>(__lanes), __size);
}

template <class _Label, class _Group>
__device__ coalesced_group labeled_partition(
    const __detail::__lane_group<_Group> &__parent, _Label __label) {
  using __detail::__access;
  auto __lanes = __access::__lanes(__parent);
  auto __members = __detail::__matching_lanes(__lanes, __label);
  // The parts are numbered in the order of their first lanes.
  auto __leaders =
      __gpucc_ballot(__lanes, __detail::__rank_among(__members) == 0);
  auto __earlier = __leaders & ((__members & -__members) - 1);
  return __access::__make<coalesced_group>(__members,
                                           __builtin_popcountll(__earlier),
                                           __builtin_popcountll(__leaders));
}

template <class _Group>
__device__ coalesced_group binary_partition(
    const __detail::__lane_group<_Group> &__parent, bool __predicate) {
  using __detail::__access;
  auto __lanes = __access::__lanes(__parent);
  auto __chosen = __gpucc_ballot(__lanes, __predicate);
  bool __splits = __chosen != 0 && __chosen != __lanes;
  return __access::__make<coalesced_group>(
      __predicate ? __chosen : __lanes ^ __chosen, __splits && __predicate,
      __splits ? 2 : 1);
}

} // namespace cooperative_groups

#endif
