// A loop in which each thread walks along its own row reads one element in each
// turn, far from the other lanes'. Unrolled, it reads adjacent elements
// together.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_UNROLLWALKS_H
#define GPUCC_TRANSLATOR_VECTORIZE_UNROLLWALKS_H

#include "llvm/Analysis/LoopInfo.h"

namespace gpucc {

class Optimizer;

/// Takes a normalised function, and leaves it so.
void unrollWalks(llvm::Function &F, Optimizer &Passes);

/// Whether the loop runs only the few turns that unrolling left over.
bool isRemainder(const llvm::Loop &L);

} // namespace gpucc

#endif
