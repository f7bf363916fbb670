// Tiles whose size is a constant: within a warp, or spanning several.
#ifndef GPUCC_GROUPS_TILE_H
#define GPUCC_GROUPS_TILE_H

#pragma GCC system_header

#include "coalesced.h"

namespace cooperative_groups {
namespace __detail {

template <unsigned _Size>
class __narrow_tile : public __lane_group<__narrow_tile<_Size>> {
  friend class __lane_group<__narrow_tile>;

  __device__ static unsigned __first_lane() {
    return _Size == __gpucc_warp_size() ? 0 : __gpucc_lane_id() & ~(_Size - 1);
  }
  __device__ static unsigned __lane_of(unsigned __rank) {
    return __first_lane() | __rank;
  }
  __device__ static unsigned __to_ranks(__lane_mask __lanes) {
    return __lanes >> __first_lane();
  }

public:
  __device__ __narrow_tile()
      : __narrow_tile::__lane_group(((1ull << _Size) - 1) << __first_lane()) {}

  __device__ static unsigned thread_rank() { return __gpucc_lane_id() % _Size; }
  __device__ static constexpr unsigned num_threads() { return _Size; }
  __device__ static constexpr unsigned size() { return _Size; }

  template <class _Type>
  __device__ __value<_Type> shfl_xor(_Type &&__item, unsigned __bits) const {
    unsigned __rank = thread_rank() ^ __bits;
    return this->__from_rank(__value<_Type>(__item),
                             __rank < _Size ? __rank : thread_rank());
  }
};

/// Collectives go through one slot for each 32 threads, at the end of the
/// scratch area of their warp.
template <unsigned _Size> class __wide_tile {
  static constexpr unsigned __scratch_bytes = __GPUCC_WARP_SCRATCH_BYTES,
                            __slot_bytes = 64;
  /// PTX programs own the barriers below this.
  static constexpr unsigned __first_barrier = 16;

  __device__ static char *__slot(unsigned __part) {
    int __warp_size = __gpucc_warp_size(), __me = __gpucc_thread_rank();
    int __owner = __me - thread_rank() + __part * 32;
    int __warps_on = __owner / __warp_size - __me / __warp_size;
    return static_cast<char *>(__gpucc_warp_scratch()) +
           (__warps_on + 1) * int(__scratch_bytes) -
           int((__owner % __warp_size / 32 + 1) * __slot_bytes);
  }

  __device__ static unsigned __barrier(unsigned __predicate) {
    unsigned __id = 1024 / _Size + __gpucc_thread_rank() / _Size;
    return __gpucc_named_barrier(__first_barrier + __id, _Size, 1, __predicate);
  }

public:
  static constexpr unsigned __parts = _Size / 32;

  /// Tells every thread the value of thread __lane of each part.
  template <class _Type>
  __device__ static void __gather(const _Type &__item, unsigned __lane,
                                  __words<_Type> (&__all)[__parts]) {
    static_assert(sizeof(_Type) <= __slot_bytes, "the type is too large");
    if (thread_rank() % 32 == __lane)
      __builtin_memcpy(__slot(thread_rank() / 32), &__item, sizeof(_Type));
    __barrier(0);
    for (unsigned __part = 0; __part < __parts; ++__part)
      __builtin_memcpy(&__all[__part], __slot(__part), sizeof(_Type));
    __barrier(0);
  }

  __device__ static unsigned thread_rank() {
    return __gpucc_thread_rank() % _Size;
  }
  __device__ static constexpr unsigned num_threads() { return _Size; }
  __device__ static constexpr unsigned size() { return _Size; }

  __device__ void sync() const { __barrier(0); }
  __device__ int any(int __predicate) const {
    return __barrier(__predicate != 0) != 0;
  }
  __device__ int all(int __predicate) const { return !any(!__predicate); }

  /// All threads must name the same rank.
  template <class _Type>
  __device__ _Type shfl(_Type __item, unsigned __rank) const {
    __words<_Type> __all[__parts];
    __gather(__item, __rank % 32, __all);
    return __from_words(__all[__rank % _Size / 32]);
  }
};

template <unsigned _Size>
using __tile = typename std::conditional<(_Size > 32), __wide_tile<_Size>,
                                         __narrow_tile<_Size>>::type;

} // namespace __detail

template <unsigned _Size, class _Parent = void>
class thread_block_tile : public __detail::__tile<_Size> {
  static_assert(_Size > 0 && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                "the size of a tile must be a power of two, at most 1024");
  friend struct __detail::__access;

  unsigned __meta_rank, __meta_size;

  __device__ thread_block_tile(unsigned __meta_rank, unsigned __meta_size)
      : __meta_rank(__meta_rank), __meta_size(__meta_size) {}

public:
  /// A tile may forget the type of its parent.
  template <class _Other, class _Own = _Parent,
            class = typename std::enable_if<std::is_void<_Own>::value>::type>
  __device__ thread_block_tile(const thread_block_tile<_Size, _Other> &__tile)
      : thread_block_tile(__tile.meta_group_rank(), __tile.meta_group_size()) {}

  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
};

template <unsigned _Size, class _Parent>
__device__ thread_block_tile<_Size, _Parent>
tiled_partition(const _Parent &__parent) {
  return __detail::__access::__make<thread_block_tile<_Size, _Parent>>(
      unsigned(__parent.thread_rank() / _Size),
      unsigned((__parent.size() + _Size - 1) / _Size));
}

// For callers that spell out the size.
template <unsigned _Size, class _Parent>
__device__ coalesced_group binary_partition(
    const thread_block_tile<_Size, _Parent> &__parent, bool __predicate) {
  return binary_partition<__detail::__tile<_Size>>(__parent, __predicate);
}

__device__ inline thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

/// The names under which CUDA 11 offered tiles that span warps.
namespace experimental {
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
template <unsigned _TileBytes = 8, unsigned _MaxBlockSize = 1024>
using block_tile_memory = cooperative_groups::block_tile_memory<_MaxBlockSize>;
} // namespace experimental

} // namespace cooperative_groups

#endif
