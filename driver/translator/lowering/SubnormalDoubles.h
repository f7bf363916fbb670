// Proves that doubles stay clear of the subnormal range.
#ifndef GPUCC_TRANSLATOR_LOWERING_SUBNORMALDOUBLES_H
#define GPUCC_TRANSLATOR_LOWERING_SUBNORMALDOUBLES_H

#include "lowering/CallReach.h"

namespace gpucc {

/// The functions in which a double may be subnormal, and all that reach them.
FunctionSet functionsWithSubnormalDoubles(llvm::Module &M);

/// Call on a function of the device library. If it takes and returns no
/// doubles, those inside it serve a float's precision and need no proof.
void exemptWorkingDoubles(llvm::Function &F);

} // namespace gpucc

#endif
