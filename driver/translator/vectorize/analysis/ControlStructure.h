// A normalised function seen as one acyclic graph for each loop level. At a
// level, an inner loop is a single node, named by its header, that leads to its
// exit block; the level's own back edge and exits lead nowhere.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_CONTROLSTRUCTURE_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_CONTROLSTRUCTURE_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace gpucc {

class ControlStructure {
public:
  explicit ControlStructure(llvm::Function &F);

  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return Order; }
  const llvm::LoopInfo &loops() const { return Loops; }
  const llvm::DominatorTree &dominators() const { return Dominators; }
  llvm::Loop *levelOf(const llvm::BasicBlock *Block) const {
    return Loops.getLoopFor(Block);
  }

  /// The loop that a node of Level stands for, or null if it is a block.
  llvm::Loop *innerLoop(const llvm::BasicBlock *Node,
                        const llvm::Loop *Level) const;

  /// The nodes that follow; null for an edge that ends the level's iteration.
  llvm::SmallVector<llvm::BasicBlock *, 2>
  successorsAt(llvm::BasicBlock *Node, const llvm::Loop *Level) const;

  /// The immediate post-dominator of Node at its level; null if that is the end
  /// of the iteration.
  llvm::BasicBlock *reconvergencePoint(llvm::BasicBlock *Node,
                                       const llvm::Loop *Level) const;

  /// Root and the nodes of its level between it and End, in order.
  llvm::SmallVector<llvm::BasicBlock *>
  nodesBetween(llvm::BasicBlock *Root, llvm::BasicBlock *End) const;

  /// The same, with each inner loop replaced by its blocks.
  llvm::SmallVector<llvm::BasicBlock *>
  blocksBetween(llvm::BasicBlock *Root, llvm::BasicBlock *End,
                const llvm::Loop *Level) const;

  bool precedes(const llvm::BasicBlock *A, const llvm::BasicBlock *B) const {
    return Position.lookup(A) < Position.lookup(B);
  }

private:
  llvm::SmallVector<llvm::BasicBlock *> nodesAt(llvm::BasicBlock *Root,
                                                llvm::BasicBlock *End,
                                                const llvm::Loop *Level) const;

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  std::vector<llvm::BasicBlock *> Order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Position;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BasicBlock *>
      ReconvergencePoints;
};

} // namespace gpucc

#endif
