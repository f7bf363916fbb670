// In a normalised function, copies of a constant length are loads and stores,
// short vectors are scalars where they can be, private arrays have one access
// size, addresses are as RewriteAddresses.h leaves them, and control flow is as
// below.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_NORMALIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_NORMALIZE_H

#include "support/Optimizer.h"

namespace gpucc {

/// Afterwards, there is one return and no switch, and each loop is reducible,
/// has one preheader, latch and exit block, and passes values out through phis.
void normalizeControlFlow(llvm::Function &F, Optimizer &Passes);

} // namespace gpucc

#endif
