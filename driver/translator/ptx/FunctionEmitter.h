// Turns the functions of a PTX module into IR.
//
// PTX does not say which parameters are floats or pointers. So a scalar is
// passed as an integer, and an array or vector as a `byval` pointer. A single
// scalar result is returned, and other results go through leading pointers.
#ifndef GPUCC_TRANSLATOR_PTX_FUNCTIONEMITTER_H
#define GPUCC_TRANSLATOR_PTX_FUNCTIONEMITTER_H

#include "LineTable.h"
#include "Registers.h"

namespace gpucc::ptx {

/// What a function's body can refer to.
struct ModuleScope {
  Symbols Named;
  llvm::StringMap<const FunctionSyntax *> Functions;
  unsigned Architecture = 0;
};

llvm::FunctionType *typeOf(const Signature &Declared,
                           llvm::LLVMContext &Context);
llvm::AttributeList attributesOf(const Signature &Declared,
                                 llvm::LLVMContext &Context);

/// A kernel's parameters lie at those offsets in its argument buffer. An error
/// is a TextError, and leaves invalid IR.
llvm::Error emitFunction(llvm::Function &F, const FunctionSyntax &Source,
                         llvm::ArrayRef<uint64_t> Offsets,
                         const ModuleScope &Outer, LineTable &Lines);

} // namespace gpucc::ptx

#endif
