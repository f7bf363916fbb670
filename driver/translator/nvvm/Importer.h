// Imports NVVM IR: LLVM's IR for NVIDIA's GPUs, as Numba, Clang and Flang write
// it. Unlike PTX, it still has its pointers, arrays and loops.
#ifndef GPUCC_TRANSLATOR_NVVM_IMPORTER_H
#define GPUCC_TRANSLATOR_NVVM_IMPORTER_H

#include "DeviceOptions.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpucc::nvvm {

/// Takes text or bitcode. Returns a device module that describes itself (see
/// DeviceModule.h), or null after reporting an error. A module whose name
/// ends in ".lazy.bc" is a library: others' definitions come before its own,
/// and its kernels are left out.
std::unique_ptr<llvm::Module> importModule(llvm::MemoryBufferRef Input,
                                           llvm::LLVMContext &Context,
                                           const DeviceOptions &Options);

/// The part of that which concerns functions, for a module in memory whose
/// variables already have their attributes.
void adoptModule(llvm::Module &M, const DeviceOptions &Options,
                 bool IsLibrary = false);

/// Gives such a module its own copy of what it uses of a device module.
void linkPrivately(llvm::Module &M, std::unique_ptr<llvm::Module> Library);

} // namespace gpucc::nvvm

#endif
