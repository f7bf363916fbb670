// The vectoriser's passes, in the order in which they run. Each acts on the
// functions that have a VersionState, and expects what the ones before it
// leave.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_STAGES_H
#define GPUCC_TRANSLATOR_VECTORIZE_STAGES_H

#include "support/Optimizer.h"

namespace gpucc {

/// Simplifies a scalar kernel for its block shape. The primitives left in it
/// are queries, plain barriers, warp operations, and those that suspend a gang.
void specializeKernel(llvm::Function &F, Optimizer &Passes);

/// Brings it into the form that the analyses expect; see transform/Normalize.h.
void normalizeKernel(llvm::Function &F, Optimizer &Passes);

/// Leads threads that return early to the barriers that the others come to.
void delayExits(llvm::Function &F, Optimizer &Passes);

/// Gives each of the addresses that lanes choose among an access of its own.
void splitChosenAccesses(llvm::Function &F, Optimizer &Passes);

/// Unrolls the loops in which each thread advances along its own row.
void unrollRowLoops(llvm::Function &F, Optimizer &Passes);

/// Orders the terms of many sums so that few sums are in use at a time.
void groupAccumulators(llvm::Function &F, Optimizer &Passes);

/// Records the gang. DeviceOptions::ForcedGang, a number, picks that one of the
/// legal gangs, counting from 0 and round again past the last.
void planGang(llvm::Function &F, Optimizer &Passes);

/// Print, for the recorded gang, the shape of each value and where lanes
/// diverge; and the gangs considered and the plan.
void printShapes(llvm::Function &F, Optimizer &Passes);
void printPlan(llvm::Function &F, Optimizer &Passes);

/// Calls Interleave on the back edge of each interleaved loop, and adds
/// prefetches.
void applyStreaming(llvm::Function &F, Optimizer &Passes);

/// Makes each ejection point start a block.
void isolateEjectionPoints(llvm::Function &F, Optimizer &Passes);

/// Replaces the kernel by a function that runs one gang; see GangParameter.
/// Barriers stay calls.
void widenKernels(llvm::Module &M, Optimizer &Passes);

/// Makes that function return at each suspension point, and resume there.
void splitAtSuspensions(llvm::Function &F, Optimizer &Passes);

/// Replaces it by an abi::KernelCode::RunBlocks, which loops over blocks and
/// gangs. No primitive is left.
void createBlockLoops(llvm::Module &M, Optimizer &Passes);

/// Leaves loaded structures unsorted where all their fields are treated alike.
void keepMemoryOrder(llvm::Function &F, Optimizer &Passes);

/// Runs LLVM's optimisations.
void optimizeVectorCode(llvm::Function &F, Optimizer &Passes);

/// Gives it the forms that the code generator handles well.
void finishVectorCode(llvm::Function &F, Optimizer &Passes);

/// Where the processor has no mask registers, replaces each vector of flags by
/// registers of 32-bit words.
void splitMasks(llvm::Function &F, Optimizer &Passes);

} // namespace gpucc

#endif
