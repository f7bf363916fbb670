// The steps of importModule, in their order. Each is explained in its file.
#ifndef GPUCC_TRANSLATOR_NVVM_STEPS_H
#define GPUCC_TRANSLATOR_NVVM_STEPS_H

#include "DeviceOptions.h"

#include "llvm/IR/Module.h"

namespace gpucc::nvvm {

enum AddressSpace : unsigned { SharedMemory = 3, ConstantMemory = 4 };

/// Integers and asm operands that hold a shared address get its offset.
void convertSharedAddresses(llvm::Module &M);

/// Replaces the llvm.nvvm intrinsics with inline PTX, or with calls of
/// functions that the returned device module defines. That may be null.
std::unique_ptr<llvm::Module> lowerIntrinsics(llvm::Module &M,
                                              const DeviceOptions &Options);

/// Moves all pointers and variables into the host's one address space.
void flattenAddressSpaces(llvm::Module &M);

/// Makes each kernel read its parameters from an argument buffer.
void convertKernels(llvm::Module &M);

} // namespace gpucc::nvvm

#endif
