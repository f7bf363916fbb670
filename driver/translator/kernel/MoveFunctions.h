// Takes function bodies out of a module, to generate their code apart.
#ifndef GPUCC_TRANSLATOR_KERNEL_MOVEFUNCTIONS_H
#define GPUCC_TRANSLATOR_KERNEL_MOVEFUNCTIONS_H

#include "llvm/IR/Module.h"

namespace gpucc {

/// Whether F's code is all that an object would hold for it.
bool canBeMoved(const llvm::Function &F);

/// Leaves declarations in From. The new module names everything as From does,
/// so that embedFunctions can bring its object back.
std::unique_ptr<llvm::Module>
moveFunctions(llvm::Module &From, llvm::ArrayRef<llvm::Function *> Functions);

} // namespace gpucc

#endif
