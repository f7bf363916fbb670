// Puts compiled code into a module, with no linker.
#ifndef GPUCC_TRANSLATOR_KERNEL_EMBEDOBJECT_H
#define GPUCC_TRANSLATOR_KERNEL_EMBEDOBJECT_H

#include "llvm/IR/Module.h"

namespace gpucc {

/// Appends the object's sections and relocations to the module's assembly, and
/// returns a declaration of its abi::RunBlocksSymbol. That gets the local name
/// Name, which must have a dot and need no escapes. Imports, which is null if
/// there are none, must keep its name.
llvm::Function *embedObject(llvm::Module &Into, llvm::StringRef Object,
                            const llvm::Twine &Name,
                            const llvm::GlobalValue *Imports);

/// The same for the object of what moveFunctions took out of Into.
void embedFunctions(llvm::Module &Into, llvm::StringRef Object);

} // namespace gpucc

#endif
