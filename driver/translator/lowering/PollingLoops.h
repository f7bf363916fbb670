// Finds the loops in which a thread waits for another thread's write.
#ifndef GPUCC_TRANSLATOR_LOWERING_POLLINGLOOPS_H
#define GPUCC_TRANSLATOR_LOWERING_POLLINGLOOPS_H

#include "llvm/Analysis/LoopInfo.h"

namespace gpucc {

/// Whether the instruction is a read that is meant to see concurrent writes.
bool observesOtherThreads(const llvm::Instruction &I);

/// The loops that may spin until another thread acts. A loop that makes
/// progress alone is not one: a counted loop, a compare-and-swap retry, a probe
/// of a hash table, or one that draws work from a counter.
llvm::SmallVector<llvm::Loop *>
findPollingLoops(llvm::Function &F, llvm::DominatorTree &Dominators,
                 llvm::LoopInfo &Loops);

} // namespace gpucc

#endif
