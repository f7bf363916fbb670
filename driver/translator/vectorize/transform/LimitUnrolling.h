// Keeps LLVM's full unrolling within the budget. Every copy of a loop's body
// would become many vector instructions.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_LIMITUNROLLING_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_LIMITUNROLLING_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// Forbids the unrolling of some loops. Returns whether one of them would
/// likely have been unrolled.
bool limitUnrolling(llvm::Function &F);

} // namespace gpucc

#endif
