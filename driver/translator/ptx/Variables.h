// Turns PTX's variables in the global, constant and shared spaces into IR.
#ifndef GPUCC_TRANSLATOR_PTX_VARIABLES_H
#define GPUCC_TRANSLATOR_PTX_VARIABLES_H

#include "Syntax.h"

#include "llvm/IR/GlobalVariable.h"

namespace gpucc::ptx {

/// With internal linkage, and with zeros in the place of any addresses.
llvm::GlobalVariable *defineStaticVariable(llvm::Module &Device,
                                           const Variable &Declared);

/// Addresses has a value for each of Declared.Addresses.
llvm::Constant *initialValueOf(llvm::LLVMContext &Context,
                               const Variable &Declared,
                               llvm::ArrayRef<llvm::Constant *> Addresses);

} // namespace gpucc::ptx

#endif
