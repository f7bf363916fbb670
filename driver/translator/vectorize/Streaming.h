// Kernels lay out their data for a GPU, which runs all threads' iteration k
// before any thread's iteration k + 1, and many blocks at once. Run gang by
// gang, they would touch a few bytes of each of many distant pages, which the
// processor's prefetcher cannot follow.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_STREAMING_H
#define GPUCC_TRANSLATOR_VECTORIZE_STREAMING_H

#include "vectorize/Shapes.h"

namespace gpucc {

inline constexpr int64_t CacheLine = 64;

/// Calls Interleave at the top of each loop that goes through memory in large
/// steps or watches the clock, so that the gangs take turns.
void interleaveLoops(const Shapes &Known);

bool shouldInterleave(const llvm::Loop &L, const Shapes &Known);

/// Whether threads that are neighbours along x go far apart in global memory.
bool cutsAcrossRows(const ScalarKernel &Scalar);

/// See GangPlan::MergesBlocks. Loops must have been interleaved.
bool canMergeBlocks(const ScalarKernel &Scalar);

/// Prefetches what an interleaved loop will soon access and, where blocks run
/// one at a time, what a later block will. The shapes are stale afterwards.
void insertPrefetches(const Shapes &Known, bool MergesBlocks);

} // namespace gpucc

#endif
