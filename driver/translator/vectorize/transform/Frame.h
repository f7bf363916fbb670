// A value that is live across a suspension point is computed again if that is
// cheap, and otherwise kept in the gang's frame, as are the threads' private
// variables.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_FRAME_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_FRAME_H

#include "llvm/IR/Dominators.h"

namespace gpucc {

inline constexpr uint64_t FrameAlignment = 64;

/// Leaves nothing in a register or on the stack that the gang's function needs
/// at one of the blocks where it resumes. Returns the frame's size.
uint64_t moveIntoFrame(llvm::Function &F,
                       const llvm::SmallPtrSetImpl<llvm::BasicBlock *> &Resumes,
                       const llvm::DominatorTree &Dominators);

} // namespace gpucc

#endif
