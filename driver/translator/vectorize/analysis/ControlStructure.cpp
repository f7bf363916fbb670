#include "vectorize/analysis/ControlStructure.h"

#include "lowering/BlockOrder.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace gpucc {

ControlStructure::ControlStructure(Function &F)
    : Dominators(F), Loops(Dominators), Order(orderBlocks(F, Loops)) {
  for (auto [Index, Block] : enumerate(Order))
    Position[Block] = Index;
  for (BasicBlock *Block : reverse(Order)) {
    const Loop *Level = levelOf(Block);
    SmallVector<BasicBlock *, 2> Next = successorsAt(Block, Level);
    if (Next.empty())
      continue;
    BasicBlock *First = Next.front(), *Second = Next.back();
    while (First && Second && First != Second) {
      BasicBlock *&Earlier = precedes(First, Second) ? First : Second;
      Earlier = reconvergencePoint(Earlier, Level);
    }
    ReconvergencePoints[Block] = First == Second ? First : nullptr;
  }
}

Loop *ControlStructure::innerLoop(const BasicBlock *Node,
                                  const Loop *Level) const {
  Loop *Own = levelOf(Node);
  return Own == Level ? nullptr : Own;
}

SmallVector<BasicBlock *, 2>
ControlStructure::successorsAt(BasicBlock *Node, const Loop *Level) const {
  if (const Loop *Inner = innerLoop(Node, Level))
    return {Inner->getUniqueExitBlock()};
  SmallVector<BasicBlock *, 2> Next;
  for (BasicBlock *Successor : successors(Node)) {
    bool Ends = Level && (Successor == Level->getHeader() ||
                          !Level->contains(Successor));
    Next.push_back(Ends ? nullptr : Successor);
  }
  return Next;
}

BasicBlock *ControlStructure::reconvergencePoint(BasicBlock *Node,
                                                 const Loop *Level) const {
  const Loop *Inner = innerLoop(Node, Level);
  return Inner ? Inner->getUniqueExitBlock() : ReconvergencePoints.lookup(Node);
}

SmallVector<BasicBlock *> ControlStructure::nodesAt(BasicBlock *Root,
                                                    BasicBlock *End,
                                                    const Loop *Level) const {
  SetVector<BasicBlock *, SmallVector<BasicBlock *>> Found;
  if (Root && Root != End)
    Found.insert(Root);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (BasicBlock *Successor : successorsAt(Found[Next], Level))
      if (Successor && Successor != End)
        Found.insert(Successor);
  SmallVector<BasicBlock *> Nodes = Found.takeVector();
  sort(Nodes, [&](BasicBlock *A, BasicBlock *B) { return precedes(A, B); });
  return Nodes;
}

SmallVector<BasicBlock *>
ControlStructure::nodesBetween(BasicBlock *Root, BasicBlock *End) const {
  return nodesAt(Root, End, levelOf(Root));
}

SmallVector<BasicBlock *>
ControlStructure::blocksBetween(BasicBlock *Root, BasicBlock *End,
                                const Loop *Level) const {
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *Node : nodesAt(Root, End, Level))
    if (const Loop *Inner = innerLoop(Node, Level))
      append_range(Blocks, Inner->blocks());
    else
      Blocks.push_back(Node);
  return Blocks;
}

} // namespace gpucc
