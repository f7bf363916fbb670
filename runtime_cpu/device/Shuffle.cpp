// The source lane of PTX's shfl, whose last operand packs segment and bound.
#include "Library.h"

#include "gpucc/primitives.h"
#include "gpucc/shuffle_source.h"

using namespace __gpucc;

static int sourceOf(__shuffle_mode Mode, int Selector, int Packed,
                    bool &IsInRange) {
  return __gpucc_shuffle_source(Mode, int(__gpucc_lane_id() & 31),
                                Selector & 31, Packed >> 8 & 31, Packed & 31,
                                IsInRange);
}

#define GPUCC_SHUFFLE(Name, Mode)                                              \
  GPUCC_DEVICE(int, shfl_source_##Name, int Selector, int Packed) {            \
    bool IsInRange;                                                            \
    return sourceOf(Mode, Selector, Packed, IsInRange);                        \
  }                                                                            \
  GPUCC_DEVICE(int, shfl_in_range_##Name, int Selector, int Packed) {          \
    bool IsInRange;                                                            \
    sourceOf(Mode, Selector, Packed, IsInRange);                               \
    return IsInRange;                                                          \
  }

GPUCC_SHUFFLE(idx, __read_at)
GPUCC_SHUFFLE(up, __read_below)
GPUCC_SHUFFLE(down, __read_above)
GPUCC_SHUFFLE(bfly, __read_across)
