// A thread that fails an assertion or traps leaves early, which would make all
// later code divergent. But the kernel is lost by then. So the failing threads
// report, and stop their whole gang, as they stop a warp on a GPU:
//
//   if (!ok) { report; exit; }   ->   if (!ok) { report; stop_gang; }
//
// To the analyses, the threads seem to go on.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_STOPATFAILURES_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_STOPATFAILURES_H

#include "llvm/IR/Function.h"

namespace gpucc {

void stopAtFailures(llvm::Function &F);

} // namespace gpucc

#endif
