// Prefix sums over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#pragma GCC system_header

#include "../cooperative_groups.h"

#ifdef GPUCC_GROUPS_TILE_H
#include "../gpucc/groups/collectives.h"

namespace cooperative_groups {

template <class _Group, class _Type,
          class _Operator = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Operator>
inclusive_scan(const _Group &__group, _Type &&__item,
               _Operator &&__op = _Operator()) {
  return __detail::__inclusive_scan(
      __group, __detail::__combined<_Type, _Operator>(__item), __op);
}

template <class _Group, class _Type,
          class _Operator = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Operator>
exclusive_scan(const _Group &__group, _Type &&__item,
               _Operator &&__op = _Operator()) {
  return __detail::__exclusive_scan(
      __group, __detail::__combined<_Type, _Operator>(__item), __op);
}

namespace __detail {

/// Adds the group's total to the atomic, and tells all threads its old value.
template <class _Group, class _Cell, class _Type, class _Operator>
__device__ _Type __reserve(const _Group &__group, _Cell &__atomic,
                           _Type __inclusive, _Operator &__op) {
  unsigned __last = __group.size() - 1;
  if (__group.thread_rank() == __last)
    __inclusive = __update(__atomic, __inclusive, __op);
  return __group.shfl(__inclusive, __last);
}

} // namespace __detail

template <class _Group, class _Cell, class _Type,
          class _Operator = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Operator>
inclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Type &&__item,
                      _Operator &&__op = _Operator()) {
  auto __scanned = inclusive_scan(__group, __item, __op);
  return __op(__detail::__reserve(__group, __atomic, __scanned, __op),
              __scanned);
}

template <class _Group, class _Cell, class _Type,
          class _Operator = plus<__detail::__value<_Type>>>
__device__ __detail::__combined<_Type, _Operator>
exclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Type &&__item,
                      _Operator &&__op = _Operator()) {
  auto __scanned = exclusive_scan(__group, __item, __op);
  bool __first = __group.thread_rank() == 0;
  decltype(__scanned) __inclusive = __first ? __item : __op(__scanned, __item);
  auto __old = __detail::__reserve(__group, __atomic, __inclusive, __op);
  return __first ? __old : __op(__old, __scanned);
}

} // namespace cooperative_groups

#endif
#endif
