// A kernel's vector versions, and how a launch finds its own.
#ifndef GPUCC_TRANSLATOR_KERNEL_VERSIONS_H
#define GPUCC_TRANSLATOR_KERNEL_VERSIONS_H

#include "lowering/KernelCode.h"
#include "support/Optimizer.h"

namespace gpucc {

VectorEntry addVersions(llvm::Function &Kernel, Optimizer &Passes);

} // namespace gpucc

#endif
