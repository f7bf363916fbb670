#include "execution/BulkCopy.h"

#include "gpucc/device/small_float.h"
#include "support/CacheLine.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <span>

namespace gpucc::runtime {
namespace {

using enum abi::BulkReduction;
using enum abi::TensorElement;

/// Blocks on other workers may reduce into the same place.
template <class Word, class Function>
void updateEach(const CopiedRange &Range, Function Combine) {
  for (uint32_t At = 0; At < Range.Bytes; At += sizeof(Word)) {
    auto *Target = reinterpret_cast<Word *>(Range.To + At);
    Word Operand, Old = __atomic_load_n(Target, __ATOMIC_RELAXED);
    std::memcpy(&Operand, Range.From + At, sizeof Operand);
    while (!__atomic_compare_exchange_n(Target, &Old,
                                        Word(Combine(Old, Operand)), true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
  }
}

template <class Word>
void reduceIntegers(const CopiedRange &Range, abi::BulkReduction How) {
  updateEach<Word>(Range, [How](Word Old, Word Operand) -> Word {
    switch (How) {
    case Add:
      return std::make_unsigned_t<Word>(Old) + Operand;
    case Min:
      return std::min(Old, Operand);
    case Max:
      return std::max(Old, Operand);
    case Increment:
      return Old >= Operand ? 0 : Old + 1;
    case Decrement:
      return Old == 0 || Old > Operand ? Operand : Old - 1;
    case And:
      return Old & Operand;
    case Or:
      return Old | Operand;
    default:
      return Old ^ Operand;
    }
  });
}

template <class Type>
void reduceHalves(const CopiedRange &Range, abi::BulkReduction How) {
  updateEach<uint16_t>(Range, [How](uint16_t Old, uint16_t Operand) {
    return How == Add ? Type::__from_float(Type::__to_float(Old) +
                                           Type::__to_float(Operand))
                      : __gpucc::__extremum<Type>(Old, Operand, How == Max);
  });
}

void addFloats(const CopiedRange &Range, bool Flushes) {
  auto Flush = [Flushes](uint32_t Bits) {
    return Flushes && (Bits & 0x7f800000) == 0 ? Bits & 0x80000000 : Bits;
  };
  updateEach<uint32_t>(Range, [&](uint32_t Old, uint32_t Operand) {
    const float Sum =
        std::bit_cast<float>(Flush(Old)) + std::bit_cast<float>(Flush(Operand));
    return std::isnan(Sum) ? INT32_MAX : Flush(std::bit_cast<uint32_t>(Sum));
  });
}

void addDoubles(const CopiedRange &Range) {
  updateEach<uint64_t>(Range, [](uint64_t Old, uint64_t Operand) {
    const auto A = std::bit_cast<double>(Old),
               B = std::bit_cast<double>(Operand);
    return std::isnan(B)   ? Operand
           : std::isnan(A) ? Old
                           : std::bit_cast<uint64_t>(A + B);
  });
}

void reduce(const CopiedRange &Range, abi::BulkForm Form) {
  switch (Form.Element) {
  case U32:
    return reduceIntegers<uint32_t>(Range, Form.Reduction);
  case S32:
    return reduceIntegers<int32_t>(Range, Form.Reduction);
  case U64:
    return reduceIntegers<uint64_t>(Range, Form.Reduction);
  case S64:
    return reduceIntegers<int64_t>(Range, Form.Reduction);
  case F16:
    return reduceHalves<__gpucc::__binary16>(Range, Form.Reduction);
  case BF16:
    return reduceHalves<__gpucc::__brain16>(Range, Form.Reduction);
  case F64:
    return addDoubles(Range);
  default:
    return addFloats(Range,
                     Form.Element == F32Flushed || Form.Element == TF32Flushed);
  }
}

uint32_t roundToTensorFloat(uint32_t Bits) {
  const bool IsNan = (Bits & INT32_MAX) > 0x7f800000;
  return (IsNan ? INT32_MAX : Bits + 0xfff + (Bits >> 13 & 1)) & 0xffffe000;
}

void loadInDetail(const CopiedRange &Granule, const TensorMap &Map) {
  uint32_t Words[GranuleBytes / 4];
  std::ranges::fill(Words, Map.FillsWithNan ? 0x7ff77ff7 : 0);
  std::copy_n(Granule.From, Granule.SourceBytes,
              reinterpret_cast<char *>(Words));
  if (Map.Element >= TF32)
    std::transform(Words, Words + Granule.SourceBytes / 4, Words,
                   roundToTensorFloat);
  std::memcpy(Granule.To, Words, sizeof Words);
}

bool isInside(const TensorMap &Map, const TensorPosition &From) {
  bool Holds = !Map.GathersColumns;
  for (unsigned Axis = 0; Axis <= Map.LastAxis; ++Axis)
    Holds = Holds && From.At[Axis] >= 0 &&
            int64_t{From.At[Axis]} + Map.Box[Axis] - 1 <= Map.LastIndex[Axis];
  return Holds;
}

/// The rows lie too far apart for the processor to fetch them ahead, and only
/// so short a loop keeps many of them on their way.
void loadWholeRows(char *To, const TensorMap &Map, const TensorPosition &From) {
  constexpr unsigned Batch = 64;
  const char *Rows[Batch];
  unsigned Count = 0;
  const uint64_t Start = uint64_t{Map.unitBytes()} * From.At[0],
                 Bytes = Map.rowBytes(), Pitch = Map.rowPitch(),
                 Swizzled = Map.swizzledBits();
  auto Flush = [&, Bytes, Pitch, Swizzled] {
    auto Next = reinterpret_cast<uintptr_t>(To);
    for (const char *Row : std::span(Rows, std::exchange(Count, 0))) {
      for (uintptr_t At = Next; At != Next + Bytes;
           At += GranuleBytes, Row += GranuleBytes)
        std::memcpy(reinterpret_cast<char *>(At ^ (At >> 3 & Swizzled)), Row,
                    GranuleBytes);
      Next += Pitch;
    }
    To = reinterpret_cast<char *>(Next);
  };
  Map.forEachRow(From, [&](const char *Row) {
    Rows[Count++] = Row + Start;
    for (uint64_t At = 0; At < Bytes; At += CacheLineBytes)
      __builtin_prefetch(Row + Start + At);
    if (Count == Batch)
      Flush();
  });
  Flush();
}

} // namespace

bool canReduce(abi::BulkReduction Reduction, abi::TensorElement Element) {
  switch (Reduction) {
  case None:
    return true;
  case Add:
    return Element > U16 && Element != S64;
  case Min:
  case Max:
    return (Element >= U32 && Element <= F16) || Element == BF16;
  case Increment:
  case Decrement:
    return Element == U32;
  default:
    return Element >= U32 && Element <= S64;
  }
}

void BulkCopy::perform() const {
  if (Form.Reduction != None)
    return forEachRange([&](const CopiedRange &Range) { reduce(Range, Form); });
  if (Form.Rank == 0) {
    std::memmove(To, From, Bytes);
    return;
  }
  const bool Rounds = To && Map.Element >= TF32;
  if (To && !Rounds && isInside(Map, Position))
    return loadWholeRows(To, Map, Position);
  forEachRange([&](const CopiedRange &Granule) {
    if (Granule.SourceBytes == GranuleBytes && !Rounds)
      std::memcpy(Granule.To, Granule.From, GranuleBytes);
    else
      loadInDetail(Granule, Map);
  });
}

} // namespace gpucc::runtime
