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

/// Makes the code generator keep operations in their order. A wide operation
/// becomes several independent ones in a row; its scheduler would instead
/// finish one register's chain before the next, and so expose every latency.
void keepInstructionOrder();

/// What the processor named in the function's attributes can do.
llvm::TargetTransformInfo targetInfoFor(const llvm::Function &F);

} // namespace gpucc

#endif
