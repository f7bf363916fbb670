// Prefix sums over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#pragma GCC system_header

#include "../cooperative_groups.h"

#ifdef GPUCC_GROUPS_TILE_H
#include "../gpucc/groups/collectives.h"

namespace cooperative_groups {

template <class _Group, class _Type,
          class _Combine = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Combine>
inclusive_scan(const _Group &__group, _Type &&__item,
               _Combine &&__op = _Combine()) {
  return __detail::__inclusive_scan(
      __group, __detail::__combined<_Type, _Combine>(__item), __op);
}

template <class _Group, class _Type,
          class _Combine = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Combine>
exclusive_scan(const _Group &__group, _Type &&__item,
               _Combine &&__op = _Combine()) {
  return __detail::__exclusive_scan(
      __group, __detail::__combined<_Type, _Combine>(__item), __op);
}

namespace __detail {

/// Adds the group's total to the atomic, and tells all threads its old value.
template <class _Group, class _Atomic, class _Type, class _Combine>
__device__ _Type __reserve(const _Group &__group, _Atomic &__atomic,
                           _Type __inclusive, _Combine &__op) {
  unsigned __last = __group.size() - 1;
  if (__group.thread_rank() == __last)
    __inclusive = __update(__atomic, __inclusive, __op);
  return __group.shfl(__inclusive, __last);
}

} // namespace __detail

template <class _Group, class _Atomic, class _Type,
          class _Combine = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Combine>
inclusive_scan_update(const _Group &__group, _Atomic &&__atomic, _Type &&__item,
                      _Combine &&__op = _Combine()) {
  auto __scanned = inclusive_scan(__group, __item, __op);
  return __op(__detail::__reserve(__group, __atomic, __scanned, __op),
              __scanned);
}

template <class _Group, class _Atomic, class _Type,
          class _Combine = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Combine>
exclusive_scan_update(const _Group &__group, _Atomic &&__atomic, _Type &&__item,
                      _Combine &&__op = _Combine()) {
  auto __scanned = exclusive_scan(__group, __item, __op);
  bool __first = __group.thread_rank() == 0;
  decltype(__scanned) __inclusive = __first ? __item : __op(__scanned, __item);
  auto __old = __detail::__reserve(__group, __atomic, __inclusive, __op);
  return __first ? __old : __op(__old, __scanned);
}

} // namespace cooperative_groups

#endif
#endif
