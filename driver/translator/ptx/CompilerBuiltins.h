// Functions that NVIDIA's device compiler defines for a program that declares
// them: its __nvvm_ intrinsics, and the __nv_ functions that are one
// instruction. The other __nv_ functions are bound to the device library.
#ifndef GPUCC_TRANSLATOR_PTX_COMPILERBUILTINS_H
#define GPUCC_TRANSLATOR_PTX_COMPILERBUILTINS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class IRBuilderBase;
class Module;
class Type;
class Value;
} // namespace llvm

namespace gpucc::ptx {

/// Emits inline PTX. Text is whole statements, or a bare opcode that takes the
/// results and then the arguments in order.
llvm::Value *callPtx(llvm::IRBuilderBase &B, llvm::StringRef Text,
                     llvm::Type *Result,
                     llvm::ArrayRef<llvm::Value *> Arguments);

/// Replaces their calls with inline PTX.
void expandCompilerBuiltins(llvm::Module &Device);

} // namespace gpucc::ptx

#endif
