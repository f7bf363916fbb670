#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_CUTATCALLS_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_CUTATCALLS_H

#include "lowering/Primitives.h"

#include "llvm/Transforms/Utils/Local.h"

namespace gpucc {

/// Removes each call of a primitive that does not return, and the rest of its
/// block. Returns those blocks, which need a new terminator.
inline llvm::SmallVector<llvm::BasicBlock *> cutAtCalls(llvm::Function &F,
                                                        Primitive P) {
  llvm::SmallVector<llvm::BasicBlock *> Cut;
  for (llvm::BasicBlock &Block : F) {
    auto Call = find_if(
        Block, [&](llvm::Instruction &I) { return calledPrimitive(&I) == P; });
    if (Call == Block.end())
      continue;
    changeToUnreachable(&*Call);
    Block.getTerminator()->eraseFromParent();
    Cut.push_back(&Block);
  }
  return Cut;
}

} // namespace gpucc

#endif
