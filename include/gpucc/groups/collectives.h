// The operators and the algorithms behind reductions and scans. Values are
// combined in the order in which a GPU combines them, so that floating-point
// results agree.
#ifndef GPUCC_GROUPS_COLLECTIVES_H
#define GPUCC_GROUPS_COLLECTIVES_H

#pragma GCC system_header

#include "tile.h"

namespace cooperative_groups {

#define __GPUCC_GROUP_OPERATOR(name, expression)                               \
  template <class _Type> struct name {                                         \
    __device__ _Type operator()(_Type __a, _Type __b) const {                  \
      return expression;                                                       \
    }                                                                          \
  };
__GPUCC_GROUP_OPERATOR(plus, __a + __b)
__GPUCC_GROUP_OPERATOR(less, __b < __a ? __b : __a)
__GPUCC_GROUP_OPERATOR(greater, __a < __b ? __b : __a)
__GPUCC_GROUP_OPERATOR(bit_and, (__a & __b))
__GPUCC_GROUP_OPERATOR(bit_or, __a | __b)
__GPUCC_GROUP_OPERATOR(bit_xor, __a ^ __b)
#undef __GPUCC_GROUP_OPERATOR

namespace __detail {

template <class _Type, class _Operator>
using __combined = __value<decltype(std::declval<_Operator>()(
    std::declval<_Type>(), std::declval<_Type>()))>;

template <class _Group, class _Type, class _Operator>
__device__ _Type __scan_lanes(const _Group &__group, _Type __item,
                              _Operator &__op) {
  for (unsigned __delta = 1; __delta < __group.size(); __delta *= 2) {
    _Type __earlier = __group.shfl_up(__item, __delta);
    if (__delta <= __group.thread_rank())
      __item = __op(__item, __earlier);
  }
  return __item;
}

template <class _Group, class _Type, class _Operator>
__device__ _Type __inclusive_scan(const __lane_group<_Group> &__group,
                                  _Type __item, _Operator &__op) {
  return __scan_lanes(static_cast<const _Group &>(__group), __item, __op);
}

/// The first thread gets a value-initialised result.
template <class _Group, class _Type, class _Operator>
__device__ _Type __exclusive_scan(const __lane_group<_Group> &__group,
                                  _Type __item, _Operator &__op) {
  _Type __earlier = __group.shfl_up(__inclusive_scan(__group, __item, __op), 1);
  return static_cast<const _Group &>(__group).thread_rank() ? __earlier
                                                            : _Type{};
}

/// What the parts of a wide tile before the caller's add up to, given the
/// inclusive scan within each part.
template <unsigned _Size, class _Type, class _Operator>
__device__ _Type __earlier_parts(const __wide_tile<_Size> &__tile,
                                 _Type __scanned, _Operator &__op) {
  __words<_Type> __totals[_Size / 32];
  __tile.__gather(__scanned, 31, __totals);
  for (unsigned __delta = 1; __delta < _Size / 32; __delta *= 2)
    for (unsigned __i = _Size / 32 - 1; __i >= __delta; --__i)
      __totals[__i] = __to_words<_Type>(__op(
          __from_words(__totals[__i]), __from_words(__totals[__i - __delta])));
  unsigned __part = __tile.thread_rank() / 32;
  return __part ? __from_words(__totals[__part - 1]) : _Type{};
}

template <unsigned _Size, class _Type, class _Operator>
__device__ _Type __inclusive_scan(const __wide_tile<_Size> &__tile,
                                  _Type __item, _Operator &__op) {
  _Type __scanned = __scan_lanes(__narrow_tile<32>(), __item, __op);
  _Type __earlier = __earlier_parts(__tile, __scanned, __op);
  return __tile.thread_rank() < 32 ? __scanned
                                   : _Type(__op(__scanned, __earlier));
}

template <unsigned _Size, class _Type, class _Operator>
__device__ _Type __exclusive_scan(const __wide_tile<_Size> &__tile,
                                  _Type __item, _Operator &__op) {
  __narrow_tile<32> __part;
  _Type __scanned = __scan_lanes(__part, __item, __op);
  _Type __earlier = __earlier_parts(__tile, __scanned, __op);
  _Type __within = __part.shfl_up(__scanned, 1);
  if (__part.thread_rank() == 0)
    return __earlier;
  return __tile.thread_rank() < 32 ? __within
                                   : _Type(__op(__within, __earlier));
}

template <unsigned _Size, class _Type, class _Operator>
__device__ _Type __reduce(const __narrow_tile<_Size> &__tile, _Type __item,
                          _Operator &__op) {
#pragma unroll
  for (unsigned __bits = _Size / 2; __bits; __bits /= 2)
    __item = __op(__item, __tile.shfl_xor(__item, __bits));
  return __item;
}

template <class _Type, class _Operator>
__device__ _Type __reduce(const coalesced_group &__group, _Type __item,
                          _Operator &__op) {
  // A whole warp combines like a tile, and other groups by a scan. One loop
  // serves both, as shuffles on both sides of a branch would need fibers.
  unsigned __rank = __group.thread_rank(), __size = __group.size();
  bool __whole = __size == 32;
  for (unsigned __delta = 1, __bits = 16; __delta < __size;
       __delta *= 2, __bits /= 2) {
    bool __combines = __whole || __delta <= __rank;
    unsigned __source = __whole ? __rank ^ __bits : __rank - __delta;
    _Type __other = __group.shfl(__item, __combines ? __source : __rank);
    if (__combines)
      __item = __op(__item, __other);
  }
  return __group.shfl(__item, __whole ? __rank : __size - 1);
}

template <unsigned _Size, class _Type, class _Operator>
__device__ _Type __reduce(const __wide_tile<_Size> &__tile, _Type __item,
                          _Operator &__op) {
  __words<_Type> __totals[_Size / 32];
  __tile.__gather(__reduce(__narrow_tile<32>(), __item, __op), 0, __totals);
  for (unsigned __half = _Size / 64; __half; __half /= 2)
    for (unsigned __i = 0; __i < __half; ++__i)
      __totals[__i] = __to_words<_Type>(__op(
          __from_words(__totals[__i]), __from_words(__totals[__i + __half])));
  return __from_words(__totals[0]);
}

/// Combines a value into a cuda::atomic or cuda::atomic_ref, and returns what
/// that held before.
template <class _Cell, class _Type, class _Operator>
__device__ _Type __update(_Cell &__atomic, _Type __item, _Operator &__op) {
  auto __old = __atomic.load();
  while (!__atomic.compare_exchange_weak(__old, __op(__old, __item))) {
  }
  return __old;
}

} // namespace __detail
} // namespace cooperative_groups

#endif
