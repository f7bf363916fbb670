// The collectives of any group that lies within one warp.
#ifndef GPUCC_GROUPS_LANES_H
#define GPUCC_GROUPS_LANES_H

#pragma GCC system_header

#include "block.h"

#include <type_traits>

namespace cooperative_groups {
namespace __detail {

template <class _Type> using __value = typename std::decay<_Type>::type;

/// A value as the 32-bit words that shuffles move. Unlike the value, it can
/// always be constructed and assigned.
template <class _Type> struct __words {
  static constexpr unsigned __count = (sizeof(_Type) + 3) / 4;
  alignas(_Type) alignas(unsigned) unsigned __word[__count];
};

template <class _Type>
__device__ __words<_Type> __to_words(const _Type &__item) {
  __words<_Type> __result = {};
  __builtin_memcpy(__result.__word, __builtin_addressof(__item), sizeof(_Type));
  return __result;
}

template <class _Type>
__device__ _Type __from_words(const __words<_Type> &__item) {
  typedef _Type __attribute__((may_alias)) _Alias;
  return *reinterpret_cast<const _Alias *>(__item.__word);
}

template <class _Type>
__device__ _Type __shuffle(__lane_mask __lanes, const _Type &__item,
                           unsigned __source_lane) {
  __words<_Type> __moved = __to_words(__item);
#pragma unroll
  for (unsigned __i = 0; __i < __moved.__count; ++__i)
    __moved.__word[__i] =
        __gpucc_shuffle(__lanes, __moved.__word[__i], __source_lane);
  return __from_words(__moved);
}

template <class _Type>
__device__ __lane_mask __matching_lanes(__lane_mask __lanes, _Type __item) {
  static_assert(sizeof(_Type) <= 8, "only values of up to 8 bytes can match");
  unsigned long long __bits = 0;
  __builtin_memcpy(&__bits, &__item, sizeof(_Type));
  return __gpucc_match_any(__lanes, __bits);
}

/// _Group supplies thread_rank, num_threads, __lane_of, which maps a rank to
/// its lane, and __to_ranks, which does the reverse for a mask.
template <class _Group> class __lane_group : public thread_group {
  __device__ const _Group &__self() const {
    return static_cast<const _Group &>(*this);
  }

protected:
  __device__ explicit __lane_group(__lane_mask __members)
      : thread_group(__group_kind::__lanes, __members) {}

  template <class _Type>
  __device__ _Type __from_rank(const _Type &__item, unsigned __rank) const {
    return __shuffle(__members, __item, __self().__lane_of(__rank));
  }

public:
  __device__ void sync() const { __gpucc_sync_warp(__members); }

  template <class _Type>
  __device__ __value<_Type> shfl(_Type &&__item, int __rank) const {
    return __from_rank<__value<_Type>>(
        __value<_Type>(__item), unsigned(__rank) % __self().num_threads());
  }

  template <class _Type>
  __device__ __value<_Type> shfl_up(_Type &&__item, unsigned __delta) const {
    unsigned __rank = __self().thread_rank();
    return __from_rank<__value<_Type>>(
        __value<_Type>(__item), __delta <= __rank ? __rank - __delta : __rank);
  }

  template <class _Type>
  __device__ __value<_Type> shfl_down(_Type &&__item, unsigned __delta) const {
    unsigned __rank = __self().thread_rank();
    bool __inside = __delta < __self().num_threads() - __rank;
    return __from_rank<__value<_Type>>(__value<_Type>(__item),
                                       __inside ? __rank + __delta : __rank);
  }

  __device__ int any(int __predicate) const {
    return __gpucc_ballot(__members, __predicate != 0) != 0;
  }
  __device__ int all(int __predicate) const { return !any(!__predicate); }
  __device__ unsigned ballot(int __predicate) const {
    return __self().__to_ranks(__gpucc_ballot(__members, __predicate != 0));
  }

  template <class _Type> __device__ unsigned match_any(_Type __item) const {
    return __self().__to_ranks(__matching_lanes(__members, __item));
  }

  template <class _Type>
  __device__ unsigned match_all(_Type __item, int &__all_equal) const {
    __lane_mask __present = __gpucc_ballot(__members, 1);
    __all_equal = __matching_lanes(__members, __item) == __present;
    return __all_equal ? __self().__to_ranks(__members) : 0;
  }
};

} // namespace __detail
} // namespace cooperative_groups

#endif
