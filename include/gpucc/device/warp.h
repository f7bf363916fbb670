// Votes, shuffles, matches and reductions across a warp.
#ifndef GPUCC_DEVICE_WARP_H
#define GPUCC_DEVICE_WARP_H

#pragma GCC system_header

#include "../primitives.h"
#include "../shuffle_source.h"
#include "attributes.h"

namespace __gpucc {

#ifdef __MACACC__
typedef unsigned long __lane_mask;
enum { __lanes = 64 };
// A 32-bit mask, as written for CUDA, applies to each half of the wave.
__GPUCC_DEVICE_INLINE __lane_mask __members(__lane_mask __mask) {
  return __mask >> 32 ? __mask : __mask << (__gpucc_lane_id() & 32);
}
#else
typedef unsigned __lane_mask;
enum { __lanes = 32 };
__GPUCC_DEVICE_INLINE __lane_mask __members(__lane_mask __mask) {
  return __mask;
}
#endif

/// The warp is cut into segments of __width lanes.
__GPUCC_DEVICE_INLINE unsigned __source_lane(__shuffle_mode __mode,
                                             unsigned __selector, int __width) {
  const int __last = __lanes - 1;
  bool __is_in_range;
  return __gpucc_shuffle_source(
      __mode, __gpucc_lane_id(), __selector & __last, -__width & __last,
      __mode == __read_below ? 0 : __last, __is_in_range);
}

/// Shuffles a value of up to eight bytes.
template <class _Tp>
__GPUCC_DEVICE_INLINE _Tp __shuffle(__lane_mask __mask, _Tp __value,
                                    unsigned __source) {
  unsigned __words[2] = {0, 0};
  __builtin_memcpy(__words, &__value, sizeof(_Tp));
  __words[0] = __gpucc_shuffle(__members(__mask), __words[0], __source);
  if (sizeof(_Tp) > 4)
    __words[1] = __gpucc_shuffle(__members(__mask), __words[1], __source);
  __builtin_memcpy(&__value, __words, sizeof(_Tp));
  return __value;
}

template <class _Tp>
__GPUCC_DEVICE_INLINE __lane_mask __match(__lane_mask __mask, _Tp __value) {
  unsigned long long __bits = 0;
  __builtin_memcpy(&__bits, &__value, sizeof(_Tp));
  return __gpucc_match_any(__members(__mask), __bits);
}

} // namespace __gpucc

__GPUCC_DEVICE_INLINE __gpucc::__lane_mask __activemask() {
  return __gpucc_active_mask();
}
__GPUCC_DEVICE_INLINE void __syncwarp(__gpucc::__lane_mask __mask = -1) {
  __gpucc_sync_warp(__gpucc::__members(__mask));
}
#ifdef __MACACC__
__GPUCC_DEVICE_INLINE unsigned __lane_id() { return __gpucc_lane_id(); }
#endif

__GPUCC_DEVICE_INLINE __gpucc::__lane_mask
__ballot_sync(__gpucc::__lane_mask __mask, int __predicate) {
  return __gpucc_ballot(__gpucc::__members(__mask), __predicate);
}
__GPUCC_DEVICE_INLINE int __any_sync(__gpucc::__lane_mask __mask,
                                     int __predicate) {
  return __ballot_sync(__mask, __predicate) != 0;
}
__GPUCC_DEVICE_INLINE int __all_sync(__gpucc::__lane_mask __mask,
                                     int __predicate) {
  return __ballot_sync(__mask, !__predicate) == 0;
}
__GPUCC_DEVICE_INLINE int __uni_sync(__gpucc::__lane_mask __mask,
                                     int __predicate) {
  return __all_sync(__mask, __predicate) | !__any_sync(__mask, __predicate);
}

// The forms without _sync, from before CUDA 9, act on the active lanes.
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE __gpucc::__lane_mask
__ballot(int __predicate) {
  return __ballot_sync(__activemask(), __predicate);
}
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE int __any(int __predicate) {
  return __any_sync(__activemask(), __predicate);
}
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE int __all(int __predicate) {
  return __all_sync(__activemask(), __predicate);
}

#define __GPUCC_SHUFFLE(T, name, Selector, mode)                               \
  __GPUCC_DEVICE_INLINE T name##_sync(__gpucc::__lane_mask __mask, T __value,  \
                                      Selector __selector,                     \
                                      int __width = __gpucc::__lanes) {        \
    return __gpucc::__shuffle(                                                 \
        __mask, __value,                                                       \
        __gpucc::__source_lane(__gpucc::mode, __selector, __width));           \
  }                                                                            \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE T name(                            \
      T __value, Selector __selector, int __width = __gpucc::__lanes) {        \
    return name##_sync(__activemask(), __value, __selector, __width);          \
  }
#define __GPUCC_SHUFFLES(T)                                                    \
  __GPUCC_SHUFFLE(T, __shfl, int, __read_at)                                   \
  __GPUCC_SHUFFLE(T, __shfl_up, unsigned, __read_below)                        \
  __GPUCC_SHUFFLE(T, __shfl_down, unsigned, __read_above)                      \
  __GPUCC_SHUFFLE(T, __shfl_xor, int, __read_across)

#define __GPUCC_WARP_EXCHANGES(T)                                              \
  __GPUCC_SHUFFLES(T)                                                          \
  __GPUCC_DEVICE_INLINE __gpucc::__lane_mask __match_any_sync(                 \
      __gpucc::__lane_mask __mask, T __value) {                                \
    return __gpucc::__match(__mask, __value);                                  \
  }                                                                            \
  __GPUCC_DEVICE_INLINE __gpucc::__lane_mask __match_all_sync(                 \
      __gpucc::__lane_mask __mask, T __value, int *__all_equal) {              \
    const __gpucc::__lane_mask __present = __ballot_sync(__mask, 1);           \
    *__all_equal = __gpucc::__match(__mask, __value) == __present;             \
    return *__all_equal ? __present : 0;                                       \
  }
__GPUCC_WARP_EXCHANGES(int)
__GPUCC_WARP_EXCHANGES(unsigned)
__GPUCC_WARP_EXCHANGES(long)
__GPUCC_WARP_EXCHANGES(unsigned long)
__GPUCC_WARP_EXCHANGES(long long)
__GPUCC_WARP_EXCHANGES(unsigned long long)
__GPUCC_WARP_EXCHANGES(float)
__GPUCC_WARP_EXCHANGES(double)
#undef __GPUCC_WARP_EXCHANGES

// The last argument is an abi::WarpReduction.
#define __GPUCC_REDUCTION(T, name, operation)                                  \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE T name(                            \
      __gpucc::__lane_mask __mask, T __value) {                                \
    return __gpucc_warp_reduce(__gpucc::__members(__mask), __value,            \
                               operation);                                     \
  }
__GPUCC_REDUCTION(int, __reduce_add_sync, 0)
__GPUCC_REDUCTION(unsigned, __reduce_add_sync, 0)
__GPUCC_REDUCTION(int, __reduce_min_sync, 1)
__GPUCC_REDUCTION(int, __reduce_max_sync, 2)
__GPUCC_REDUCTION(unsigned, __reduce_min_sync, 3)
__GPUCC_REDUCTION(unsigned, __reduce_max_sync, 4)
__GPUCC_REDUCTION(unsigned, __reduce_and_sync, 5)
__GPUCC_REDUCTION(unsigned, __reduce_or_sync, 6)
__GPUCC_REDUCTION(unsigned, __reduce_xor_sync, 7)
#undef __GPUCC_REDUCTION

#endif
