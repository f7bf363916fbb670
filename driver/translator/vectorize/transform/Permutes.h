// Shuffles of 32-bit words whose lane numbers need not be constants. LLVM has
// no such instruction, so a call stands for one until the optimiser has run.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_PERMUTES_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_PERMUTES_H

#include "vectorize/plan/Machine.h"

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Words has a power of two of elements, and Sources count modulo that.
llvm::Value *createPermute(llvm::IRBuilderBase &B, llvm::Value *Words,
                           llvm::Value *Sources);

void lowerPermutes(llvm::Function &F, const Machine &Cpu);

} // namespace gpucc

#endif
