// Measures of a function that predict how long it takes to compile.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_CODESIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_CODESIZE_H

#include "llvm/IR/Function.h"

namespace gpucc {

struct CodeSize {
  /// About the number of machine instructions, and a surcharge for each block.
  uint64_t Operations = 0;
  /// In the same unit, what the code generator's optimisations add for many
  /// loops and for long blocks.
  uint64_t Quadratic = 0;
};

CodeSize measureCode(llvm::Function &F, unsigned RegisterBits);

unsigned countLoops(const llvm::Function &F);

/// Whether the values that are live into a block, summed over all blocks,
/// outnumber the limit. It takes no longer to tell than the limit implies.
bool exceedsLiveValues(llvm::Function &F, uint64_t Limit);

} // namespace gpucc

#endif
