// Kernels lay out their data for a GPU, which runs all threads' iteration k
// before any thread's iteration k + 1, and many blocks at once. Run gang by
// gang, they would touch a few bytes of each of many distant pages, which the
// processor's prefetcher cannot follow.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_STREAMING_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_STREAMING_H

#include "vectorize/plan/Machine.h"
#include "vectorize/plan/Plan.h"

namespace gpucc {

/// A loop's phi, to which Next adds a Step that does not change in the loop.
struct Induction {
  llvm::PHINode *Phi;
  llvm::Value *Next, *Step;
};

/// Fetches what an access will touch in a later iteration of an interleaved
/// loop, in a later block, or for a later segment of its array.
struct Prefetch {
  llvm::Instruction *Access;
  /// What advances: the loop's inductions, a call of BlockIdx, or else the
  /// address itself.
  llvm::SmallVector<Induction, 2> Inductions;
  const llvm::Instruction *BlockIdx;
  /// In iterations, blocks or bytes.
  unsigned Distance;
  /// If not null, it is made only where the loop goes on from this block.
  llvm::BasicBlock *Latch = nullptr;

  bool isInBytes() const { return Inductions.empty() && !BlockIdx; }
};

/// It refers to no analysis, so it stays valid while it is carried out.
struct StreamingPlan {
  /// Blocks have no memory or output of their own, so the gangs of neighbours
  /// can run row by row across them.
  bool MergesBlocks = false;
  /// The latch and the header of each interleaved loop.
  llvm::SmallVector<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>>
      BackEdges;
  llvm::SmallVector<Prefetch, 0> Prefetches;
};

StreamingPlan planStreaming(const Plan &Planned, const Machine &Cpu);

/// Whether all gangs should run one iteration before any runs the next: the
/// loop goes through memory in large steps, or watches the clock.
bool shouldInterleave(const llvm::Loop &L, const Plan &Planned);

/// Whether threads that are neighbours along x go far apart in global memory.
/// Such a block uses its cache lines whole only if it runs by itself.
bool cutsAcrossRows(const ScalarKernel &Scalar);

} // namespace gpucc

#endif
