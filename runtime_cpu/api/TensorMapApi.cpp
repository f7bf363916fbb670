// The driver's encoders of tensor maps, with a GPU's limits.
#include "api/Driver.h"
#include "execution/TensorMap.h"

#include <cstring>

namespace gpucc::runtime {
namespace {

constexpr uint32_t LargestBox = 256, LargestBoxBytes = 228 << 10;

/// A GPU's runtime has started before main if the program has managed
/// variables, and so programs get by without cuInit.
CUresult encodingCall(FunctionRef<void()> Body,
                      const char *Name = __builtin_FUNCTION()) {
  cuInit(0);
  return lockedDriverCall(Body, Name);
}

void requireAddress(const void *Address, unsigned Interleave) {
  require(toAddress(Address) %
                  (Interleave == CU_TENSOR_MAP_INTERLEAVE_32B ? 32 : 16) ==
              0 &&
          toAddress(Address) >> 57 == 0);
}

/// A map without a box, which is what all kinds have in common.
TensorMap describeTensor(CUtensorMapDataType Type, cuuint32_t Rank,
                         void *Address, const cuuint64_t *Extents,
                         const cuuint64_t *Pitches, const cuuint32_t *Steps,
                         CUtensorMapInterleave Interleave,
                         CUtensorMapSwizzle Swizzle,
                         CUtensorMapL2promotion Promotion,
                         CUtensorMapFloatOOBfill Fill) {
  require(Rank - 1 < abi::MostTensorRank && Extents && Steps &&
          (Pitches || Rank == 1));
  require(unsigned(Type) <= CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ &&
          unsigned(Interleave) <= (Rank < 3 ? 0 : 2) &&
          unsigned(Swizzle) <= CU_TENSOR_MAP_SWIZZLE_128B &&
          unsigned(Promotion) <= CU_TENSOR_MAP_L2_PROMOTION_L2_256B &&
          unsigned(Fill) <= (Type < CU_TENSOR_MAP_DATA_TYPE_FLOAT16 ? 0 : 1));
  requireAddress(Address, Interleave);
  TensorMap Map = {};
  Map.Address = static_cast<char *>(Address);
  Map.LastAxis = Rank - 1;
  Map.Element = abi::TensorElement(Type);
  Map.Interleave = Interleave;
  Map.Swizzle = Swizzle;
  Map.FillsWithNan = Fill;
  for (unsigned Axis = 0; Axis < Rank; ++Axis) {
    require(Extents[Axis] - 1 <= UINT32_MAX && Steps[Axis] - 1 < 8);
    Map.LastIndex[Axis] = Extents[Axis] - 1;
    Map.Step[Axis] = Steps[Axis];
  }
  for (unsigned Axis = 0; Axis + 1 < Rank; ++Axis) {
    require(Pitches[Axis] >> 40 == 0);
    requireAddress(toPointer(Pitches[Axis]), Interleave);
    Map.Pitch[Axis] = Pitches[Axis];
  }
  return Map;
}

void store(const TensorMap &Map, CUtensorMap *To) {
  const uint64_t RowBytes = Map.Box[0] * bytesOf(Map.Element);
  require(To && RowBytes % GranuleBytes == 0);
  require(Map.Interleave || !Map.Swizzle ||
          RowBytes <= GranuleBytes << Map.Swizzle);
  require(RowBytes * Map.rowCount() <= LargestBoxBytes);
  std::memset(static_cast<void *>(To), 0, sizeof *To);
  std::memcpy(static_cast<void *>(To), &Map, sizeof Map);
}

} // namespace

extern "C" {

CUresult cuTensorMapEncodeTiled(
    CUtensorMap *To, CUtensorMapDataType Type, cuuint32_t Rank, void *Address,
    const cuuint64_t *Extents, const cuuint64_t *Pitches, const cuuint32_t *Box,
    const cuuint32_t *Steps, CUtensorMapInterleave Interleave,
    CUtensorMapSwizzle Swizzle, CUtensorMapL2promotion Promotion,
    CUtensorMapFloatOOBfill Fill) {
  return encodingCall([&] {
    TensorMap Map = describeTensor(Type, Rank, Address, Extents, Pitches, Steps,
                                   Interleave, Swizzle, Promotion, Fill);
    for (unsigned Axis = 0; Axis < Rank; ++Axis) {
      require(Box && Box[Axis] - 1 < LargestBox);
      Map.Box[Axis] = Box[Axis];
    }
    store(Map, To);
  });
}

CUresult cuTensorMapEncodeIm2col(
    CUtensorMap *To, CUtensorMapDataType Type, cuuint32_t Rank, void *Address,
    const cuuint64_t *Extents, const cuuint64_t *Pitches, const int *Lower,
    const int *Upper, cuuint32_t Channels, cuuint32_t Pixels,
    const cuuint32_t *Steps, CUtensorMapInterleave Interleave,
    CUtensorMapSwizzle Swizzle, CUtensorMapL2promotion Promotion,
    CUtensorMapFloatOOBfill Fill) {
  return encodingCall([&] {
    TensorMap Map = describeTensor(Type, Rank, Address, Extents, Pitches, Steps,
                                   Interleave, Swizzle, Promotion, Fill);
    require(Rank >= 3 && Lower && Upper && Channels - 1 < LargestBox &&
            Pixels - 1 < 4 * LargestBox);
    Map.GathersColumns = true;
    Map.Box[0] = Channels;
    Map.Box[1] = Pixels;
    // The axes of the image share 16 bits for a corner.
    const int Limit = 1 << (16 / (Rank - 2) - 1);
    for (unsigned Axis = 0; Axis + 2 < Rank; ++Axis) {
      require(std::min(Lower[Axis], Upper[Axis]) >= -Limit &&
              std::max(Lower[Axis], Upper[Axis]) < Limit);
      require(Lower[Axis] < int64_t(Extents[Axis + 1]) + Upper[Axis]);
      Map.Lower[Axis] = Lower[Axis];
      Map.Upper[Axis] = Upper[Axis];
    }
    store(Map, To);
  });
}

/// Only the copies of sm_100 take such a map, so it stays without a box.
CUresult cuTensorMapEncodeIm2colWide(
    CUtensorMap *To, CUtensorMapDataType Type, cuuint32_t Rank, void *Address,
    const cuuint64_t *Extents, const cuuint64_t *Pitches, int, int, cuuint32_t,
    cuuint32_t, const cuuint32_t *Steps, CUtensorMapInterleave Interleave,
    CUtensorMapIm2ColWideMode, CUtensorMapSwizzle Swizzle,
    CUtensorMapL2promotion Promotion, CUtensorMapFloatOOBfill Fill) {
  return encodingCall([&] {
    store(describeTensor(Type, Rank, Address, Extents, Pitches, Steps,
                         Interleave, Swizzle, Promotion, Fill),
          To);
  });
}

CUresult cuTensorMapReplaceAddress(CUtensorMap *Changed, void *Address) {
  return encodingCall([&] {
    require(Changed && Address);
    auto &Map = *reinterpret_cast<TensorMap *>(Changed);
    requireAddress(Address, Map.Interleave);
    Map.Address = static_cast<char *>(Address);
  });
}
}

} // namespace gpucc::runtime
