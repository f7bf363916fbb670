// Replaces a global variable by something that each function computes.
#ifndef GPUCC_TRANSLATOR_SUPPORT_GLOBALUSES_H
#define GPUCC_TRANSLATOR_SUPPORT_GLOBALUSES_H

#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/ReplaceConstant.h"

namespace gpucc {

/// Create is called once for each function that uses the variable, and must
/// emit its result in the entry block. Uses in initializers stay.
inline void replaceInEachFunction(
    llvm::GlobalVariable &Variable,
    llvm::function_ref<llvm::Value *(llvm::Function &)> Create) {
  llvm::convertUsersOfConstantsToInstructions({&Variable});
  llvm::DenseMap<llvm::Function *, llvm::Value *> Replacements;
  for (llvm::Use &U : llvm::make_early_inc_range(Variable.uses()))
    if (auto *I = llvm::dyn_cast<llvm::Instruction>(U.getUser())) {
      llvm::Value *&Replacement = Replacements[I->getFunction()];
      if (!Replacement)
        Replacement = Create(*I->getFunction());
      U.set(Replacement);
    }
}

} // namespace gpucc

#endif
