// One copy of cp.async.bulk and its relatives.
#ifndef GPUCC_RUNTIME_EXECUTION_BULKCOPY_H
#define GPUCC_RUNTIME_EXECUTION_BULKCOPY_H

#include "execution/TensorMap.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {

struct CopiedRange {
  char *To;
  const char *From;
  /// The bytes past SourceBytes are filled in.
  uint32_t Bytes, SourceBytes;
};

struct BulkCopy {
  /// A tensor stands for the side that is null.
  char *To;
  const char *From;
  uint32_t Bytes;
  abi::BulkForm Form;
  /// Gets the bytes counted off. Without one, the copy belongs to a group.
  uint64_t *Barrier;
  /// The thread that issued it, and that thread's commits until then.
  uint32_t Thread = 0;
  uint64_t Group = 0;
  /// For the checker.
  uint32_t Site = 0;
  TensorMap Map = {};
  TensorPosition Position = {};

  void perform() const;

  template <class Function> void forEachRange(Function Visit) const {
    if (Form.Rank == 0)
      return Visit(CopiedRange{To, From, Bytes, Bytes});
    // Shared memory is aligned enough for pointers to stand for its addresses.
    auto Row = reinterpret_cast<uintptr_t>(To ? To : From);
    const int64_t Unit = Map.unitBytes(), Start = Position.At[0] * Unit,
                  End = Start + Map.rowBytes(),
                  Length = (int64_t{Map.LastIndex[0]} + 1) * Unit;
    const uint32_t Swizzled = Map.swizzledBits(), Pitch = Map.rowPitch();
    const bool Loads = To != nullptr;
    Map.forEachRow(Position, [&](char *Global) {
      const uint64_t Inside = Global ? Length : 0;
      uintptr_t Next = std::exchange(Row, Row + Pitch);
      for (int64_t At = Start; At != End;
           At += GranuleBytes, Next += GranuleBytes) {
        auto *Shared = reinterpret_cast<char *>(Next ^ (Next >> 3 & Swizzled));
        if (uint64_t(At) >= Inside) {
          if (Loads)
            Visit(CopiedRange{Shared, nullptr, GranuleBytes, 0});
        } else if (Loads) {
          Visit(CopiedRange{
              Shared, Global + At, GranuleBytes,
              uint32_t(std::min<uint64_t>(Inside - At, GranuleBytes))});
        } else {
          // A GPU too writes all of a granule in which the row ends.
          Visit(CopiedRange{Global + At, Shared, GranuleBytes, GranuleBytes});
        }
      }
    });
  }
};

/// Whether the processor of a GPU has this reduction.
bool canReduce(abi::BulkReduction Reduction, abi::TensorElement Element);

} // namespace gpucc::runtime

#endif
