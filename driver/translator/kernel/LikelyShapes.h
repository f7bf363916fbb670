// Which block shapes a kernel gets vector code for at the build.
#ifndef GPUCC_TRANSLATOR_KERNEL_LIKELYSHAPES_H
#define GPUCC_TRANSLATOR_KERNEL_LIKELYSHAPES_H

#include "vectorize/Vectorize.h"

namespace gpucc {

/// The most specific come first.
llvm::SmallVector<BlockShape> likelyShapes(llvm::Function &Kernel,
                                           unsigned WarpSize);

} // namespace gpucc

#endif
