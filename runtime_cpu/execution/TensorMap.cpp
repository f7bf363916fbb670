#include "execution/TensorMap.h"

#include <algorithm>

namespace gpucc::runtime {

/// PTX numbers three of the types differently.
static abi::TensorElement elementInPtx(uint64_t Number) {
  using enum abi::TensorElement;
  constexpr abi::TensorElement Others[] = {F32Flushed, F64, BF16};
  return Number - 8 < 3 ? Others[Number - 8] : abi::TensorElement(Number);
}

void TensorMap::replace(abi::TensorField Field, uint32_t Axis, uint64_t Value) {
  using Which = abi::TensorField;
  if (Axis >= abi::MostTensorRank - (Field == Which::Pitch))
    return;
  switch (Field) {
  case Which::Address:
    Address = reinterpret_cast<char *>(Value);
    return;
  case Which::Rank:
    LastAxis = Value;
    return;
  case Which::Box:
    Box[Axis] = Value;
    return;
  case Which::Extent:
    LastIndex[Axis] = Value - 1;
    return;
  case Which::Pitch:
    Pitch[Axis] = Value;
    return;
  case Which::Step:
    Step[Axis] = Value;
    return;
  case Which::Element:
    Element = elementInPtx(Value);
    return;
  case Which::Interleave:
    Interleave = Value;
    return;
  case Which::Swizzle:
    Swizzle = Value;
    return;
  case Which::Fill:
    FillsWithNan = Value;
    return;
  }
}

bool TensorMap::isUsable() const {
  return LastAxis < abi::MostTensorRank &&
         Element <= abi::TensorElement::TF32Flushed && Interleave <= 2 &&
         Swizzle <= 3 && std::count(Step + 1, Step + LastAxis + 1, 0) == 0 &&
         rowBytes() != 0 && rowBytes() % GranuleBytes == 0 && rowCount() != 0;
}

uint32_t TensorMap::rowPitch() const {
  return Interleave ? rowBytes()
                    : std::max(rowBytes(), GranuleBytes << Swizzle);
}

/// An interleaved box has one group of channels, whatever the map says.
uint32_t TensorMap::countAlong(unsigned Axis) const {
  if (Interleave && Axis + 1 == LastAxis)
    return 1;
  return (Box[Axis] + Step[Axis] - 1) / Step[Axis];
}

uint64_t TensorMap::rowCount() const {
  if (GathersColumns)
    return Box[1];
  uint64_t Rows = 1;
  for (unsigned Axis = 1; Axis <= LastAxis; ++Axis)
    Rows *= countAlong(Axis);
  return Rows;
}

void TensorMap::forEachRow(const TensorPosition &From,
                           FunctionRef<void(char *)> Visit) const {
  int64_t At[abi::MostTensorRank], First[abi::MostTensorRank],
      Last[abi::MostTensorRank];
  for (unsigned Axis = 1; Axis <= LastAxis; ++Axis) {
    At[Axis] = First[Axis] = From.At[Axis];
    if (!GathersColumns) {
      Last[Axis] = At[Axis] + int64_t{Step[Axis]} * (countAlong(Axis) - 1);
    } else if (Axis == LastAxis) {
      Last[Axis] = INT64_MAX;
    } else {
      First[Axis] = Lower[Axis - 1];
      Last[Axis] = int64_t{LastIndex[Axis]} + Upper[Axis - 1];
    }
  }
  for (uint64_t Left = rowCount(); Left != 0; --Left) {
    uint64_t Offset = 0;
    bool IsInside = true;
    for (unsigned Axis = 1; Axis <= LastAxis; ++Axis) {
      const uint64_t Index = At[Axis] + From.Offsets[Axis - 1];
      IsInside &= Index <= LastIndex[Axis];
      Offset += Index * Pitch[Axis - 1];
    }
    Visit(IsInside ? Address + Offset : nullptr);
    for (unsigned Axis = 1;
         Axis <= LastAxis && (At[Axis] += Step[Axis]) > Last[Axis]; ++Axis)
      At[Axis] = First[Axis];
  }
}

} // namespace gpucc::runtime
