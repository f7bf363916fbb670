// Unrolls loops within the budget. Every copy of a loop's body will become many
// vector instructions.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_UNROLL_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_UNROLL_H

#include "support/Optimizer.h"

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace gpucc {

/// Unrolls fully where LLVM would, or where that turns an array into registers.
/// Returns false if the budget has kept a loop from that.
bool unrollFully(llvm::Function &F, Optimizer &Passes);

/// Gives the loops with these headers so many copies of their bodies, and
/// leaves a normalised function normalised.
void unrollPartly(llvm::Function &F, llvm::ArrayRef<llvm::BasicBlock *> Headers,
                  unsigned Copies, Optimizer &Passes);

} // namespace gpucc

#endif
