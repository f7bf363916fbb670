// The order in which the lanes of a warp go through a function's blocks.
#ifndef GPUCC_TRANSLATOR_LOWERING_BLOCKORDER_H
#define GPUCC_TRANSLATOR_LOWERING_BLOCKORDER_H

#include "llvm/Analysis/LoopInfo.h"

#include <vector>

namespace gpucc {

/// A topological order, back edges aside, in which each loop is contiguous and
/// the true side of a branch comes first.
std::vector<llvm::BasicBlock *> orderBlocks(llvm::Function &F,
                                            const llvm::LoopInfo &Loops);

} // namespace gpucc

#endif
