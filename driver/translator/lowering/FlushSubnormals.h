// Flushes subnormal numbers with instructions, whatever the processor's mode.
#ifndef GPUCC_TRANSLATOR_LOWERING_FLUSHSUBNORMALS_H
#define GPUCC_TRANSLATOR_LOWERING_FLUSHSUBNORMALS_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// A floating-point value, or vector of them, with subnormals made zero.
llvm::Value *flushSubnormals(llvm::IRBuilderBase &B, llvm::Value *X);

} // namespace gpucc

#endif
