// Asynchronous copies that a group makes together. Each is one batch.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC

#pragma GCC system_header

#include "../cooperative_groups.h"
#include "../cuda_pipeline_primitives.h"

#ifdef GPUCC_GROUPS_TILE_H

namespace cooperative_groups {
namespace __detail {

template <class _Group>
__device__ void __copy_now(const _Group &__group, void *__to,
                           const void *__from, size_t __bytes) {
  char *__out = static_cast<char *>(__to);
  const char *__in = static_cast<const char *>(__from);
  size_t __rank = __group.thread_rank(), __size = __group.size();
  for (size_t __word = __rank; __word < __bytes / 4; __word += __size)
    __builtin_memcpy(__out + 4 * __word, __in + 4 * __word, 4);
  for (size_t __i = __bytes / 4 * 4 + __rank; __i < __bytes; __i += __size)
    __out[__i] = __in[__i];
}

template <class _Group>
__device__ void __copy(const _Group &__group, void *__to, const void *__from,
                       size_t __bytes) {
  if (!__gpucc::__copies_late(__to, __from, __bytes))
    __copy_now(__group, __to, __from, __bytes);
  else if (__group.thread_rank() == 0)
    __gpucc::__copy_async(__to, __from, __bytes, __bytes);
  __pipeline_commit();
}

} // namespace __detail

/// The size is in bytes, and may be a cuda::aligned_size_t.
template <class _Group, class _Element, class _Size>
__device__ void memcpy_async(const _Group &__group, _Element *__to,
                             const _Element *__from, const _Size &__bytes) {
  __detail::__copy(__group, __to, __from, size_t(__bytes));
}

/// Copies the smaller of the two numbers of elements.
template <class _Group, class _Element, class _ToCount, class _FromCount>
__device__ void memcpy_async(const _Group &__group, _Element *__to,
                             const _ToCount &__to_count, const _Element *__from,
                             const _FromCount &__from_count) {
  size_t __room = __to_count, __offered = __from_count;
  size_t __count = __room < __offered ? __room : __offered;
  __detail::__copy(__group, __to, __from, __count * sizeof(_Element));
}

template <class _Group> __device__ void wait(const _Group &__group) {
  __pipeline_wait_prior(0);
  __group.sync();
}

template <unsigned _Stages, class _Group>
__device__ void wait_prior(const _Group &__group) {
  __pipeline_wait_prior(_Stages);
  __group.sync();
}

} // namespace cooperative_groups

#endif
#endif
