// Runs LLVM's own passes, named as for `opt -passes=`.
#ifndef GPUCC_TRANSLATOR_OPTIMIZER_H
#define GPUCC_TRANSLATOR_OPTIMIZER_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
class TargetTransformInfo;
} // namespace llvm

namespace gpucc {

void runPasses(llvm::Function &F, llvm::StringRef Pipeline);
void runPasses(llvm::Module &M, llvm::StringRef Pipeline);

/// A wide operation becomes several independent ones. Scheduled top down they
/// stay side by side; bottom up, one register's chain would end before the next
/// starts, which exposes every latency.
void scheduleTopDown();

/// What the processor named in the function's attributes can do.
llvm::TargetTransformInfo targetInfoFor(const llvm::Function &F);

} // namespace gpucc

#endif
