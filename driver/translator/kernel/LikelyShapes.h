// Which block shapes a kernel gets vector code for at the build.
#ifndef GPUCC_TRANSLATOR_KERNEL_LIKELYSHAPES_H
#define GPUCC_TRANSLATOR_KERNEL_LIKELYSHAPES_H

#include "vectorize/BlockShape.h"

#include "llvm/IR/Function.h"

namespace gpucc {

/// The shapes that the file launches, or else ranges of shapes. The most
/// specific come first.
llvm::SmallVector<BlockShape> likelyShapes(llvm::Function &Kernel,
                                           unsigned WarpSize);

/// The same, and then enough to serve every launch.
llvm::SmallVector<BlockShape> allShapes(llvm::Function &Kernel,
                                        unsigned WarpSize);

/// About what one version costs on a core of today.
uint64_t estimateCompileMilliseconds(const llvm::Function &Kernel);

} // namespace gpucc

#endif
