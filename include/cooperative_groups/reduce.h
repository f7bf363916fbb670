// Reductions over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#pragma GCC system_header

#include "../cooperative_groups.h"

#ifdef GPUCC_GROUPS_TILE_H
#include "../gpucc/groups/collectives.h"

namespace cooperative_groups {

template <class _Group, class _Type, class _Operator>
__device__ __detail::__combined<_Type, _Operator>
reduce(const _Group &__group, _Type &&__item, _Operator &&__op) {
  return __detail::__reduce(
      __group, __detail::__combined<_Type, _Operator>(__item), __op);
}

template <class _Group, class _Cell, class _Type, class _Operator>
__device__ void reduce_update_async(const _Group &__group, _Cell &&__atomic,
                                    _Type &&__item, _Operator &&__op) {
  auto __total = reduce(__group, __item, __op);
  if (__group.thread_rank() == 0)
    __detail::__update(__atomic, __total, __op);
}

/// The destination is a pointer, a cuda::atomic or a cuda::atomic_ref.
template <class _Group, class _Destination, class _Type, class _Operator>
__device__ void reduce_store_async(const _Group &__group, _Destination &&__to,
                                   _Type &&__item, _Operator &&__op) {
  auto __total = reduce(__group, __item, __op);
  if (__group.thread_rank() != 0)
    return;
  if constexpr (std::is_pointer<__detail::__value<_Destination>>::value)
    *__to = __total;
  else
    __to.store(__total);
}

} // namespace cooperative_groups

#endif
#endif
