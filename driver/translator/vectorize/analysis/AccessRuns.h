// The accesses that may be made all at once: loads at the first one's place,
// or stores at the last one's.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESSRUNS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESSRUNS_H

#include "vectorize/analysis/PrivateArrays.h"

namespace gpucc {

/// Loads or stores of one size in one basic block, at small constant distances
/// from each other, in their order. It may be a single one.
using AccessRun = llvm::SmallVector<llvm::Instruction *, 4>;

/// Leaves out interleaved arrays, and what no vector access may stand for.
llvm::SmallVector<AccessRun, 0> findAccessRuns(llvm::Function &F,
                                               const PrivateArrays &Arrays);

/// The bytes by which a member of a run lies past another.
int64_t distanceInRun(const llvm::Instruction &From,
                      const llvm::Instruction &To);

/// Whether loads of other memory than interleaved arrays may move across it.
bool leavesMemoryAlone(const llvm::Instruction &I, const PrivateArrays &Arrays);

} // namespace gpucc

#endif
