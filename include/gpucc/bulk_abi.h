// How translated code describes a bulk copy to the runtime. Objects hold these
// numbers, so only append.
#ifndef GPUCC_BULK_ABI_H
#define GPUCC_BULK_ABI_H

#include <stdint.h>

namespace gpucc::abi {

inline constexpr unsigned MostTensorRank = 5;

/// Set beside the bits of the ranks that get a copy.
inline constexpr uint32_t Multicast = 1 << 16;

enum class BulkReduction : uint8_t {
  None,
  Add,
  Min,
  Max,
  Increment,
  Decrement,
  And,
  Or,
  Xor
};

/// In the order of CUtensorMapDataType.
enum class TensorElement : uint8_t {
  U8,
  U16,
  U32,
  S32,
  U64,
  S64,
  F16,
  F32,
  F64,
  BF16,
  F32Flushed,
  TF32,
  TF32Flushed
};

struct BulkForm {
  BulkReduction Reduction;
  /// A tensor map has an element of its own.
  TensorElement Element;
  /// Zero without a tensor map.
  uint8_t Rank;
  /// PTX's im2col.
  bool GathersColumns;

  static BulkForm unpack(uint32_t Bits) {
    return __builtin_bit_cast(BulkForm, Bits);
  }
  uint32_t pack() const { return __builtin_bit_cast(uint32_t, *this); }
};

/// What tensormap.replace can change.
enum class TensorField : uint32_t {
  Address,
  Rank,
  Box,
  Extent,
  Pitch,
  Step,
  Element,
  Interleave,
  Swizzle,
  Fill
};

} // namespace gpucc::abi

#endif
