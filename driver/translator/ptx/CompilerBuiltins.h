// Functions that NVIDIA's device compiler defines for a program that declares
// them: its __nvvm_ intrinsics, and the __nv_ functions that are one
// instruction. The other __nv_ functions are bound to the device library.
#ifndef GPUCC_TRANSLATOR_PTX_COMPILERBUILTINS_H
#define GPUCC_TRANSLATOR_PTX_COMPILERBUILTINS_H

#include <string>

namespace llvm {
class FunctionType;
class InlineAsm;
class Module;
} // namespace llvm

namespace gpucc::ptx {

/// Text is whole statements, or a bare opcode that takes the results and then
/// the arguments in order.
llvm::InlineAsm *asmFor(llvm::FunctionType *Type, std::string Text);

/// Replaces their calls with inline PTX.
void expandCompilerBuiltins(llvm::Module &Device);

} // namespace gpucc::ptx

#endif
