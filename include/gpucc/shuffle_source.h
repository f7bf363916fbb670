// The lane that a shuffle reads, for CUDA's functions and for PTX's shfl.
#ifndef GPUCC_SHUFFLE_SOURCE_H
#define GPUCC_SHUFFLE_SOURCE_H

#pragma GCC system_header

namespace __gpucc {

enum __shuffle_mode { __read_at, __read_below, __read_above, __read_across };

/// The lane bits in __segment name a lane's part of the warp. The other bits of
/// __bound give the last lane there that may be read, or for __read_below the
/// first. A lane that would read beyond it reads itself.
__attribute__((always_inline, nodebug)) inline int
__gpucc_shuffle_source(__shuffle_mode __mode, int __lane, int __selector,
                       int __segment, int __bound, bool &__is_in_range) {
  const int __first = __lane & __segment;
  const int __limit = __first | (__bound & ~__segment);
  const int __source = __mode == __read_below   ? __lane - __selector
                       : __mode == __read_above ? __lane + __selector
                       : __mode == __read_across
                           ? __lane ^ __selector
                           : __first | (__selector & ~__segment);
  __is_in_range =
      __mode == __read_below ? __source >= __limit : __source <= __limit;
  return __is_in_range ? __source : __lane;
}

} // namespace __gpucc

#endif
