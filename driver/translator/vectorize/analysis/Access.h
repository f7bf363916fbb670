// Facts about one load or store, whatever the gang.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESS_H

#include "llvm/IR/Instructions.h"

namespace gpucc {

/// Whether values of the type can be the elements of a vector in memory.
bool isVectorElement(llvm::Type *Ty);

uint64_t accessedBytes(const llvm::Instruction &Access);

/// The alignment that holds for the elements of its neighbours too.
llvm::Align elementAlignment(const llvm::Instruction &Access);

/// Its address as a pointer, and a constant number of bytes past that.
std::pair<const llvm::Value *, int64_t>
baseAndOffsetOf(const llvm::Instruction &Access);

/// Whether it loads from a constant place in the kernel's arguments.
bool loadsArgument(const llvm::Value &V);

} // namespace gpucc

#endif
