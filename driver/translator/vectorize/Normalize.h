// Brings a function into the form that the vectoriser's analyses expect.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_NORMALIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_NORMALIZE_H

namespace llvm {
class Function;
} // namespace llvm

namespace gpucc {

class Optimizer;

/// Afterwards, copies of a constant length are loads and stores, short vectors
/// are scalars where they can be, private arrays have one access size, and
/// addresses have the form that their analyses look for.
void normalizeInstructions(llvm::Function &F, Optimizer &Passes);

/// Afterwards, there is one return and no switch, and each loop is reducible,
/// has one preheader, latch and exit block, and passes values out through phis.
void normalizeControlFlow(llvm::Function &F, Optimizer &Passes);

} // namespace gpucc

#endif
