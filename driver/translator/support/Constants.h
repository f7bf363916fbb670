// Puts the parts of the runtime's records into a module.
#ifndef GPUCC_TRANSLATOR_SUPPORT_CONSTANTS_H
#define GPUCC_TRANSLATOR_SUPPORT_CONSTANTS_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace gpucc {

inline llvm::GlobalVariable *placeConstant(llvm::Module &M,
                                           llvm::Constant *Value) {
  return new llvm::GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                  llvm::GlobalValue::PrivateLinkage, Value,
                                  "gpucc.record");
}

/// A null pointer if there are no elements.
inline llvm::Constant *placeArray(llvm::Module &M,
                                  llvm::ArrayRef<llvm::Constant *> Elements) {
  if (Elements.empty())
    return llvm::ConstantPointerNull::get(
        llvm::PointerType::getUnqual(M.getContext()));
  return placeConstant(
      M, llvm::ConstantArray::get(
             llvm::ArrayType::get(Elements[0]->getType(), Elements.size()),
             Elements));
}

} // namespace gpucc

#endif
