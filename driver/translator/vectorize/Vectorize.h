// The SPMD vectoriser: runs the threads of a kernel on the lanes of vectors.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_VECTORIZE_H
#define GPUCC_TRANSLATOR_VECTORIZE_VECTORIZE_H

#include "lowering/KernelCode.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Leaves the kernel, which must have its thread parameter, as it is. The
/// result is empty if the kernel has to run on fibers.
VectorCode vectorizeKernel(llvm::Function &Kernel,
                           const DeviceOptions &Options);

/// For tests: replaces each kernel by its gang function, barriers still calls.
void widenKernels(llvm::Module &M, const DeviceOptions &Options);

} // namespace gpucc

#endif
