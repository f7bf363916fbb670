// Writes the function that runs a whole gang.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_WIDENCONTROLFLOW_H
#define GPUCC_TRANSLATOR_VECTORIZE_WIDENCONTROLFLOW_H

#include "vectorize/Shapes.h"

namespace gpucc {

class Optimizer;

/// Fills Output, whose first parameter is the kernel's argument buffer, from
/// the normalised function that Known describes. Barriers stay calls, and the
/// result is zero. The copies that need no mask may add up to Growth
/// instructions of the scalar function. Returns whether the gang may be
/// ejected.
bool widenFunction(const Shapes &Known, llvm::Function &Output, unsigned Growth,
                   Optimizer &Passes);

} // namespace gpucc

#endif
