// Builds the abi::KernelCode through which the runtime enters a kernel.
#ifndef GPUCC_TRANSLATOR_LOWERING_KERNELCODE_H
#define GPUCC_TRANSLATOR_LOWERING_KERNELCODE_H

#include "DeviceOptions.h"
#include "lowering/CallReach.h"

namespace gpucc {

/// The stack that the functions need together, beyond abi::SpillBytes, even if
/// every value is spilled. Only the pages in use cost memory.
uint64_t stackBytes(llvm::ArrayRef<llvm::Function *> Functions);

/// The abi::KernelFlags, which must be found while primitives are still calls.
uint32_t kernelFlags(llvm::Function &Kernel, const CallReach &Reach,
                     const DeviceOptions &Options);

/// Defines the kernel's descriptor, and makes the kernel its RunThread.
void defineKernelCode(llvm::Function &Kernel, uint32_t Flags,
                      uint64_t StackBytes, llvm::Constant *Versions,
                      abi::CpuLevel Cpu, const DeviceOptions &Options);

} // namespace gpucc

#endif
