// The accesses that are meant to race, as relaxed atomic ones may, although the
// source does not call them atomic.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_RACINGIDIOMS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_RACINGIDIOMS_H

#include "instrument/Sites.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace gpucc {

llvm::SmallPtrSet<const llvm::Instruction *, 8>
findIntendedRaces(llvm::Function &F, const llvm::DominatorTree &Dominators,
                  const llvm::LoopInfo &Loops, const SiteTable &Sites);

/// Whether the result of an atomic operation only serves as an index or as
/// output, so that it cannot tell a thread that the others are done.
bool decidesNothing(const llvm::Instruction &Update);

} // namespace gpucc

#endif
