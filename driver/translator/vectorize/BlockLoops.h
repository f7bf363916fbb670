// The loops that take a kernel's gangs through its segments.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_BLOCKLOOPS_H
#define GPUCC_TRANSLATOR_VECTORIZE_BLOCKLOOPS_H

#include "vectorize/Gang.h"
#include "vectorize/Suspensions.h"

namespace gpucc {

struct GangPlan {
  /// As the lanes see it, with x and y exchanged if SwapsAxes.
  BlockShape Shape;
  bool SwapsAxes = false;
  Gang Lanes;
  Suspensions Stops;
  /// Blocks have no memory or output of their own, so the gangs of neighbours
  /// can run row by row across them.
  bool MergesBlocks = false;
  /// A gang may hand its threads to fibers; see Ejection.h.
  bool Ejects = false;
  uint64_t ArgumentBytes = 0;
};

struct BlockLoops {
  /// Of the type of abi::KernelCode::RunBlocks.
  llvm::Function *RunBlocks;
  uint64_t StateBytes;
};

/// Inlines the gang function, and answers its queries.
BlockLoops createBlockLoops(llvm::Function &GangFunction, const GangPlan &Plan,
                            const llvm::Twine &Name);

} // namespace gpucc

#endif
