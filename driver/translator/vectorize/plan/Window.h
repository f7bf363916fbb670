// Where the lanes' addresses lie at fixed and small distances from each other,
// the accesses through one pointer cover a window of memory. That is moved in
// whole vectors, which are shuffled from or into the lanes:
//
//   x = p[lane / 2 * 3]        memory   a b . c d . e f
//   y = p[lane / 2 * 3 + 1]    x        a a c c e e
//                              y        b b d d f f
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_WINDOW_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_WINDOW_H

#include "vectorize/analysis/LaneOffsets.h"
#include "vectorize/plan/Machine.h"
#include "vectorize/plan/ShuffleNetwork.h"

namespace gpucc {

struct Window {
  /// An index whose distances are only predicted.
  struct Test {
    llvm::Value *Index;
    LaneNumbers Offsets;
  };
  /// One vector in memory.
  struct Chunk {
    /// In bytes, from the first member's address in the run's first lane.
    int64_t Offset;
    /// For stores, a bit for each element that is written.
    uint64_t Written;
  };

  /// An AccessRun.
  llvm::ArrayRef<llvm::Instruction *> Members;
  /// The lanes that share a window: a row, or the gang.
  unsigned Run;
  /// The parts of the address whose shapes give their distances.
  llvm::SmallVector<llvm::Value *, 4> ByShape = {};
  llvm::SmallVector<Test, 1> Tests = {};
  llvm::SmallVector<Chunk, 0> Chunks = {};
  /// The elements in a chunk, and the lanes in a piece of a member's vector.
  unsigned ChunkLength = 0, PieceLength = 0;
  /// Between the chunks and the pieces. Those go by lanes, and then by member.
  ShuffleNetwork Network = {};
  /// For a gang, in cycles.
  double Cost = 0;

  /// From the first byte that is accessed to the last.
  int64_t bytes() const;
};

/// The cheapest window for the accesses, if they have any.
std::optional<Window> findWindow(llvm::ArrayRef<llvm::Instruction *> Members,
                                 const ShapeAnalysis &Shapes,
                                 LaneOffsets &Offsets, const Machine &Cpu);

} // namespace gpucc

#endif
