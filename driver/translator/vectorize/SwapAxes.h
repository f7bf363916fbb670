// Where threadIdx.y runs along memory and threadIdx.x across it, as in code for
// column-major arrays, lanes had better run along y.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SWAPAXES_H
#define GPUCC_TRANSLATOR_VECTORIZE_SWAPAXES_H

#include "vectorize/Gang.h"

namespace gpucc {

/// Whether nothing but threadIdx tells the threads of such a block apart.
bool maySwapAxes(llvm::Function &F, const BlockShape &Shape);

/// Exchanges x and y in the kernel's thread indices and in the exact shape.
void swapAxes(llvm::Function &F, BlockShape &Shape);

} // namespace gpucc

#endif
