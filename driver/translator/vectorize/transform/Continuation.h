// The scalar function in which an ejected thread goes on, on a fiber.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_CONTINUATION_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_CONTINUATION_H

#include "vectorize/transform/LaneLoop.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace gpucc {

/// Where an ejected gang leaves its values. Each scalar has one element for
/// each lane. First come the threads' ranks, and then the number of each one's
/// entry.
struct EjectedState {
  /// The blocks at which threads go on, in the order of their numbers.
  llvm::SetVector<llvm::BasicBlock *> Entries;
  /// The offset of the first scalar of each value that is live at an entry.
  llvm::MapVector<llvm::Instruction *, uint64_t> Live;
  /// The same for the entries' phis, as they are about to be.
  llvm::DenseMap<llvm::PHINode *, uint64_t> Incoming;
  uint64_t Bytes = 0;
};

/// The size of a scalar in the state.
inline uint64_t savedBytes(llvm::Type *Leaf, const llvm::DataLayout &DL) {
  return DL.getTypeStoreSize(storageFor(Leaf));
}

/// An abi::Continuation without a body, compiled like Kernel.
llvm::Function *createContinuation(llvm::Function &Kernel);

/// Fills it with a copy of the kernel that starts at the thread's entry.
void defineContinuation(llvm::Function &Continuation,
                        const ShapeAnalysis &Shapes, const EjectedState &State,
                        Optimizer &Passes);

} // namespace gpucc

#endif
