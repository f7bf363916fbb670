#include "vectorize/analysis/EjectionPoints.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// A warp operation that waits for the lanes of its mask.
bool takesMask(Primitive P) {
  return kindOf(P) == PrimitiveKind::WarpOperation &&
         P != Primitive::StepWarp && P != Primitive::ActiveMask;
}

/// Whether a mask names only lanes that are active in the block.
bool isActiveIn(const Value *Mask, const BasicBlock *Block) {
  const auto *I = dyn_cast<Instruction>(Mask);
  if (!I || I->getParent() != Block)
    return false;
  using enum Primitive;
  if (is_contained({ActiveMask, Ballot, MatchAny}, calledPrimitive(I)))
    return true;
  return (isa<TruncInst, ZExtInst>(I) || I->getOpcode() == Instruction::And) &&
         any_of(I->operands(), [&](const Value *Operand) {
           return isActiveIn(Operand, Block);
         });
}

/// Since sm_70, operations of one kind synchronise wherever they stand, if
/// their masks are the same.
bool mayPairWith(const CallInst &Point, const Instruction &Other) {
  if (calledPrimitive(&Point) != calledPrimitive(&Other))
    return false;
  const Value *Own = Point.getOperand(0), *Others = Other.getOperand(0);
  return Own == Others || !isa<Constant>(Own) || !isa<Constant>(Others);
}

bool writesForOthers(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return spaceOf(Store->getPointerOperand()) != MemorySpace::Private;
  return I.mayWriteToMemory() && !isa<LoadInst, FenceInst>(I) &&
         calledPrimitive(&I) == Primitive::None;
}

bool mayRelease(const CallInst &Point, const Instruction &I) {
  if (takesMask(calledPrimitive(&Point)))
    return mayPairWith(Point, I);
  // The other warps may wait for such a write before they come to a barrier.
  return writesForOthers(I) || (calledKind(&Point) == PrimitiveKind::Barrier &&
                                calledKind(&I) == PrimitiveKind::Barrier);
}

/// Whether the block is only for the lanes that pass a test such as `lane ==
/// 0`.
bool isForFewLanes(const BasicBlock *Block, const ShapeAnalysis &Shapes) {
  const DominatorTree &Dominators = Shapes.Control.dominators();
  for (const auto *Node = Dominators.getNode(Block)->getIDom(); Node;
       Node = Node->getIDom()) {
    BasicBlock *Test = Node->getBlock();
    auto *Branch = dyn_cast<BranchInst>(Test->getTerminator());
    auto *Compare = Shapes.diverges(Test)
                        ? dyn_cast<ICmpInst>(Branch->getCondition())
                        : nullptr;
    if (Compare && Compare->isEquality() &&
        match(Compare->getOperand(1), m_ConstantInt()) &&
        !Shapes.of(Compare->getOperand(0)).Varying &&
        Dominators.dominates(
            {Test,
             Branch->getSuccessor(Compare->getPredicate() == CmpInst::ICMP_NE)},
            Block))
      return true;
  }
  return false;
}

} // namespace

SmallVector<CallInst *> findEjectionPoints(const ShapeAnalysis &Shapes) {
  SmallVector<CallInst *> Points;
  for (BasicBlock *Block : Shapes.Control.blocks()) {
    if (!Shapes.isMasked(Block))
      continue;
    // The same lanes are held throughout the block.
    DenseSet<std::pair<Primitive, const Value *>> Tested;
    for (Instruction &I : *Block) {
      Primitive P = calledPrimitive(&I);
      const Value *Mask = takesMask(P) ? I.getOperand(0) : nullptr;
      bool Waits =
          Mask ? !isActiveIn(Mask, Block)
               : P == Primitive::Yield || kindOf(P) == PrimitiveKind::Barrier;
      if (Waits && Tested.insert({P, Mask}).second)
        Points.push_back(cast<CallInst>(&I));
    }
  }
  return Points;
}

CallInst *ejectionPointOf(BasicBlock &Block) {
  return Block.front().hasMetadata(EjectionPointMetadata)
             ? cast<CallInst>(&Block.front())
             : nullptr;
}

bool mayWaitFor(const CallInst &Point, const BasicBlock &Held) {
  SmallSetVector<const BasicBlock *, 16> Reached;
  Reached.insert(&Held);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const BasicBlock &Block = *Reached[Next];
    auto Decisive = find_if(Block, [&](const Instruction &I) {
      return mayRelease(Point, I) || calledKind(&I) == PrimitiveKind::Barrier;
    });
    if (Decisive == Block.end())
      Reached.insert_range(successors(&Block));
    else if (mayRelease(Point, *Decisive))
      return true;
  }
  return false;
}

bool lanesLikelyContend(const ShapeAnalysis &Shapes) {
  return any_of(findEjectionPoints(Shapes), [&](const CallInst *Point) {
    const Loop *L = Shapes.Control.levelOf(Point->getParent());
    return calledPrimitive(Point) == Primitive::Yield && Shapes.diverges(L) &&
           Shapes.Control.dominators().dominates(Point->getParent(),
                                                 L->getLoopLatch()) &&
           mayWaitFor(*Point, *L->getUniqueExitBlock()) &&
           !isForFewLanes(L->getHeader(), Shapes);
  });
}

} // namespace gpucc
