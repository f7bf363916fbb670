// Where a value is needed.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LIVENESS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LIVENESS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

namespace gpucc {

/// A phi uses a value at the end of the block that it comes from.
inline llvm::BasicBlock *blockOfUse(const llvm::Use &U) {
  auto *Phi = llvm::dyn_cast<llvm::PHINode>(U.getUser());
  return Phi ? Phi->getIncomingBlock(U)
             : llvm::cast<llvm::Instruction>(U.getUser())->getParent();
}

/// The blocks at whose start the value is live.
inline llvm::SmallSetVector<llvm::BasicBlock *, 16>
liveInBlocks(llvm::Instruction &Definition) {
  llvm::BasicBlock *Home = Definition.getParent();
  llvm::SmallSetVector<llvm::BasicBlock *, 16> Live;
  for (llvm::Use &U : Definition.uses())
    if (blockOfUse(U) != Home)
      Live.insert(blockOfUse(U));
  for (size_t Next = 0; Next < Live.size(); ++Next)
    for (llvm::BasicBlock *Predecessor : predecessors(Live[Next]))
      if (Predecessor != Home)
        Live.insert(Predecessor);
  return Live;
}

} // namespace gpucc

#endif
