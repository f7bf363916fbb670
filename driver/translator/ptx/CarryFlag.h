// The carry flag of add.cc and addc. Programs wrap each of these instructions
// in a function of its own, so the flag has to survive calls and returns.
#ifndef GPUCC_TRANSLATOR_PTX_CARRYFLAG_H
#define GPUCC_TRANSLATOR_PTX_CARRYFLAG_H

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace gpucc::ptx {

/// A stand-in for the address of the flag, an i1.
llvm::Value *carryFlag(llvm::Module &Device);

/// Inlines the functions that a carry enters or leaves, and then gives each
/// function a flag of its own.
void localizeCarryFlag(llvm::Module &Device);

} // namespace gpucc::ptx

#endif
