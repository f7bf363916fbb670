// The scalar code for values that are not varying. It must agree with the rules
// of analysis/InferShape.cpp and analysis/Speculation.cpp, which say what a
// base means.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_BASES_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_BASES_H

#include "vectorize/transform/GangWriter.h"

namespace gpucc {

/// The base of an instruction for one row.
llvm::Value *computeBase(GangWriter &Writer, llvm::Instruction &I,
                         unsigned Row);

/// All that stands for it.
WideValue computeBases(GangWriter &Writer, llvm::Instruction &I);

/// The condition under which a value follows its shape's formula.
llvm::Value *writeGuard(GangWriter &Writer, llvm::Value *V);

} // namespace gpucc

#endif
