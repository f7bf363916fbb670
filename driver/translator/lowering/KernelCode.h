// Builds the abi::KernelCode through which the runtime enters a kernel.
#ifndef GPUCC_TRANSLATOR_LOWERING_KERNELCODE_H
#define GPUCC_TRANSLATOR_LOWERING_KERNELCODE_H

#include "DeviceOptions.h"

namespace llvm {
class Function;
} // namespace llvm

namespace gpucc {

/// The vectoriser's result for one kernel; see abi::KernelCode.
struct VectorEntry {
  llvm::Function *RunBlocks = nullptr;
  llvm::Function *Vectorizes = nullptr;
  uint64_t StateBytes = 0;
};

/// The abi::KernelFlags, which must be found while primitives are still calls.
uint32_t kernelFlags(llvm::Function &Kernel, const DeviceOptions &Options);

/// Defines the kernel's descriptor, and makes the kernel its RunThread.
void defineKernelCode(llvm::Function &Kernel, uint32_t Flags,
                      const VectorEntry &Vector, abi::CpuLevel Cpu,
                      const DeviceOptions &Options);

} // namespace gpucc

#endif
