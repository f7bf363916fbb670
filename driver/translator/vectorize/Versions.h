// Which block shapes a kernel gets vector code for, and how a launch finds its
// own.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_VERSIONS_H
#define GPUCC_TRANSLATOR_VECTORIZE_VERSIONS_H

#include "vectorize/Gang.h"

namespace gpucc {

struct Version {
  BlockShape Shape;
  llvm::Function *RunBlocks;
};

/// The shapes to make versions for, the most specific first.
llvm::SmallVector<BlockShape> likelyShapes(llvm::Function &Kernel,
                                           unsigned WarpSize);

/// abi::KernelCode::RunBlocks, which calls the first version that fits.
llvm::Function *createDispatcher(llvm::Function &Kernel,
                                 llvm::ArrayRef<Version> Versions);

/// abi::KernelCode::Vectorizes, which says whether one does.
llvm::Function *createFitTest(llvm::Function &Kernel,
                              llvm::ArrayRef<Version> Versions);

} // namespace gpucc

#endif
