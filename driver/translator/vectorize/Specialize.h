// Makes the scalar function that the vectoriser works from.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SPECIALIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_SPECIALIZE_H

#include "vectorize/Gang.h"

namespace gpucc {

class Optimizer;

/// A simplified copy of the kernel for blocks of this shape. The primitives
/// left in it are queries, barriers, warp operations and Yield.
llvm::Function *specializeKernel(llvm::Function &Kernel,
                                 const BlockShape &Shape, Optimizer &Passes);

/// Whether the instruction reads the clock, which a gang, like a warp, does
/// once.
bool readsClock(const llvm::Instruction &I);

/// Whether the copy assumes that blockIdx.x * blockDim.x + threadIdx.x is below
/// 2^31. It does only where it divides that as an `int`, which then is a shift.
bool assumesSmallGrid(llvm::Function &Kernel);

/// Whether the lanes of a gang have to be those of a warp.
bool needsWarps(const llvm::Function &F);

} // namespace gpucc

#endif
