// The SPMD vectoriser: runs the threads of a kernel on the lanes of vectors.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_VECTORIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_VECTORIZE_H

#include "support/Optimizer.h"
#include "vectorize/BlockShape.h"

#include "llvm/Support/Error.h"

namespace gpucc {

struct VectorCode {
  /// These are as in abi::KernelCode.
  llvm::Function *RunBlocks;
  uint64_t StateBytes;
  /// For remarks and profiles: the gang, and the blocks that it serves.
  std::string Description;
};

/// Adds vector code for blocks of one shape, or says why there can be none. The
/// kernel must have its thread parameter and no obstacle, and stays as it is.
llvm::Expected<VectorCode> vectorizeKernel(llvm::Function &Kernel,
                                           const BlockShape &BlockDims,
                                           unsigned Rival, Optimizer &Passes);

} // namespace gpucc

#endif
