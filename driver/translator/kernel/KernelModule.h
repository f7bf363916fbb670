// A kernel as a module of its own: the unit that is compiled in parallel,
// cached, and specialised at a launch.
//
// It holds one scalar function as the lowering leaves it, and the options that
// still matter. It does not depend on its file: the variables and functions
// that it refers to are numbered imports, found through a table.
#ifndef GPUCC_TRANSLATOR_KERNEL_KERNELMODULE_H
#define GPUCC_TRANSLATOR_KERNEL_KERNELMODULE_H

#include "DeviceOptions.h"

#include "llvm/IR/Module.h"

namespace gpucc {

struct KernelModule {
  std::unique_ptr<llvm::Module> Code;
  /// In the kernel's original module.
  llvm::SmallVector<llvm::Constant *> Imports;
};

/// Takes time in proportion to the kernel, not to its module.
KernelModule extractKernel(llvm::Function &Kernel,
                           const DeviceOptions &Options);

/// Returns the kernel, and sets the options that the module holds.
llvm::Expected<llvm::Function *> openKernelModule(llvm::Module &M,
                                                  DeviceOptions &Options);

/// Replaces each import by a load from abi::ImportsSymbol. It comes last, since
/// the optimiser knows more about a variable than about a loaded pointer.
void bindImports(llvm::Module &M, const DeviceOptions &Options);

} // namespace gpucc

#endif
