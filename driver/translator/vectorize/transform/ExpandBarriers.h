// Expresses the barriers that gangs have no suspension for in other primitives.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_EXPANDBARRIERS_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_EXPANDBARRIERS_H

#include "vectorize/VersionState.h"

namespace gpucc {

/// Leaves no BarrierCount and no NamedBarrier.
void expandBarriers(llvm::Function &F, VersionState &Record, unsigned WarpSize);

} // namespace gpucc

#endif
