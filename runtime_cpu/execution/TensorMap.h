// What a CUtensorMap holds here. Programs keep and edit these bytes, so a field
// never moves. tensormap.replace may build a map from zeros.
#ifndef GPUCC_RUNTIME_EXECUTION_TENSORMAP_H
#define GPUCC_RUNTIME_EXECUTION_TENSORMAP_H

#include "gpucc/bulk_abi.h"
#include "support/FunctionRef.h"

#include <array>

namespace gpucc::runtime {

/// The unit in which bulk copies are aligned, swizzled and stored.
inline constexpr uint32_t GranuleBytes = 16;

constexpr unsigned bytesOf(abi::TensorElement Element) {
  constexpr uint8_t Bytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
  return Bytes[unsigned(Element)];
}

struct TensorPosition {
  std::array<int32_t, abi::MostTensorRank> At;
  /// What im2col adds to each pixel's position.
  std::array<uint16_t, abi::MostTensorRank - 1> Offsets;
};

struct TensorMap {
  char *Address;
  /// CUTLASS clears a bit of this.
  uint32_t Unused;
  uint8_t LastAxis;
  abi::TensorElement Element;
  /// As CUtensorMapInterleave and CUtensorMapSwizzle number them.
  uint8_t Interleave, Swizzle;
  /// In bytes, from axis 1 on.
  uint64_t Pitch[abi::MostTensorRank - 1];
  uint32_t LastIndex[abi::MostTensorRank];
  /// For im2col, the channels and then the pixels.
  uint16_t Box[abi::MostTensorRank];
  uint8_t Step[abi::MostTensorRank];
  uint8_t FillsWithNan, GathersColumns;
  /// For im2col: how far inside the image the pixels start and end.
  int16_t Lower[abi::MostTensorRank - 2], Upper[abi::MostTensorRank - 2];

  void replace(abi::TensorField Field, uint32_t Axis, uint64_t Value);
  /// Whether a copy through it has a meaning.
  bool isUsable() const;

  /// Of one step along axis 0.
  uint32_t unitBytes() const {
    return Interleave ? GranuleBytes * Interleave : bytesOf(Element);
  }
  uint32_t rowBytes() const { return Box[0] * unitBytes(); }
  /// The bits of a shared address that its bits from 7 up change.
  uint32_t swizzledBits() const {
    return (GranuleBytes << Swizzle) - GranuleBytes;
  }
  /// In shared memory.
  uint32_t rowPitch() const;
  uint64_t rowCount() const;

  /// Passes the place of index 0 in each row of the box, or null for a row
  /// outside the tensor.
  void forEachRow(const TensorPosition &From,
                  FunctionRef<void(char *)> Visit) const;

private:
  uint32_t countAlong(unsigned Axis) const;
};

static_assert(sizeof(TensorMap) <= 128);

} // namespace gpucc::runtime

#endif
