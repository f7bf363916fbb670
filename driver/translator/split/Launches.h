// Kernel launches in IR. Clang emits `k<<<g, b>>>(x)` as
//
//   if (__cudaPushCallConfiguration(g, b, 0, 0) == 0) k(x);
#ifndef GPUCC_TRANSLATOR_SPLIT_LAUNCHES_H
#define GPUCC_TRANSLATOR_SPLIT_LAUNCHES_H

#include "split/Unit.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

namespace gpucc {

class Optimizer;

struct Launch {
  llvm::CallBase *Configuration;
  /// Of a kernel or through a pointer; null if something else was launched.
  llvm::CallBase *Call;
};

llvm::SetVector<llvm::Function *> functionsThatLaunch(llvm::Module &M);
llvm::SmallVector<Launch> launchesIn(llvm::Function &F, const Unit &Source);

/// Refuses a launch of what is no kernel, and a plain call of a kernel.
void checkLaunches(llvm::Module &M, const Unit &Source);

/// Copies a kernel's IR arguments bit for bit, and returns the array of
/// pointers to source-level arguments that cudaLaunchKernel takes.
llvm::Value *packArguments(llvm::IRBuilderBase &B, const KernelInfo &Kernel,
                           llvm::ArrayRef<llvm::Value *> Arguments);

/// One shape for attr::BlockShapes, or "?" unless the extents are constants
/// that make a block.
std::string spellBlockShape(llvm::ArrayRef<llvm::Value *> Extents);

/// For each kernel that host code launches, by key: the value of
/// attr::BlockShapes.
llvm::StringMap<std::string> findBlockShapes(Unit &Host, Optimizer &Passes);

} // namespace gpucc

#endif
