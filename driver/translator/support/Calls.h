// Small operations on calls and functions that several passes need.
#ifndef GPUCC_TRANSLATOR_SUPPORT_CALLS_H
#define GPUCC_TRANSLATOR_SUPPORT_CALLS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace gpucc {

/// Calls a function that does not throw, and declares it as needed.
inline llvm::CallInst *
callByName(llvm::IRBuilderBase &B, const llvm::Twine &Name, llvm::Type *Result,
           llvm::ArrayRef<llvm::Value *> Arguments = {}) {
  llvm::SmallVector<llvm::Type *> Types;
  for (llvm::Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  llvm::FunctionCallee Callee =
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name.str(), llvm::FunctionType::get(Result, Types, false));
  llvm::cast<llvm::Function>(Callee.getCallee())->setDoesNotThrow();
  return B.CreateCall(Callee, Arguments);
}

/// Removes an attribute from the result and from every parameter.
template <class FunctionOrCall>
void removeFromSignature(FunctionOrCall &Subject,
                         llvm::Attribute::AttrKind Kind) {
  Subject.removeRetAttr(Kind);
  for (unsigned Index = 0; Index < Subject.arg_size(); ++Index)
    Subject.removeParamAttr(Index, Kind);
}

} // namespace gpucc

#endif
