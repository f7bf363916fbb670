// Atomic single-precision addition as the GPU does it in global memory.
#ifndef GPUCC_TRANSLATOR_LOWERING_FLOATATOMICS_H
#define GPUCC_TRANSLATOR_LOWERING_FLOATATOMICS_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Emits a compare-and-swap loop at the end of the builder's block, which
/// replaces the value at Address by Update of it. Returns the old value.
llvm::Value *
emitAtomicUpdate(llvm::IRBuilderBase &B, llvm::Type *Ty, llvm::Value *Address,
                 llvm::function_ref<llvm::Value *(llvm::Value *)> Update);

} // namespace gpucc

#endif
