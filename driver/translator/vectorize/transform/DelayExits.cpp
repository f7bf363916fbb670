// A barrier ends a segment only if every gang passes it, so one early return
// would leave the gangs to be resumed one by one at all later barriers. But a
// thread that has returned counts as waiting at each, so it may as well go
// there:
//
//   if (c) return; A; barrier; B   ->   if (!c) A; barrier; if (c) return; B
//
// That repeats for each barrier, up to the first that stands in a loop.
#include "vectorize/Budget.h"
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/KernelProperties.h"
#include "vectorize/analysis/ShapeAnalysis.h"
#include "vectorize/transform/Normalize.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The most instructions that move up so that one value needs no phi.
constexpr unsigned MostHoisted = 32;

using BlockSet = SmallSetVector<BasicBlock *, 16>;

bool isBarrier(const Instruction &I) {
  return calledKind(&I) == PrimitiveKind::Barrier;
}

/// Leads the threads that would leave a region of code to the barrier that ends
/// it.
class Detour {
public:
  Detour(const BlockSet &Region, BasicBlock &Barrier, BasicBlock &Exit)
      : Region(Region), Barrier(Barrier), Exit(Exit),
        Dominators(*Exit.getParent()), Staying(Barrier.getSinglePredecessor()),
        Fork(Staying) {
    for (BasicBlock *From : predecessors(&Exit))
      if (Region.contains(From)) {
        Leaving.push_back(From);
        Fork = Dominators.findNearestCommonDominator(Fork, From);
      }
  }

  /// Changes nothing and returns false if a value would lose its shape. Adds
  /// its phis to the values that have none to lose.
  bool build(SmallPtrSetImpl<const Value *> &Varying) {
    if (Leaving.empty())
      return true;
    SmallVector<Instruction *> Hoisted, Merged;
    for (BasicBlock *Block : Region)
      for (Instruction &I : *Block) {
        if (none_of(I.uses(), [&](Use &U) { return isPastBarrier(U); }))
          continue;
        if (unsigned Budget = MostHoisted; canHoist(&I, Budget))
          Hoisted.push_back(&I);
        else if (Varying.contains(&I) && !I.getType()->isPointerTy())
          Merged.push_back(&I);
        else
          return false;
      }
    for (Instruction *I : Hoisted)
      hoist(I);
    for (Instruction *I : Merged) {
      PHINode *Phi = merge(I, PoisonValue::get(I->getType()));
      I->replaceUsesWithIf(
          Phi, [&](Use &U) { return U.getUser() != Phi && isPastBarrier(U); });
      Varying.insert(Phi);
    }
    redirect();
    return true;
  }

private:
  bool isPastBarrier(const Use &U) const {
    return !Region.contains(cast<Instruction>(U.getUser())->getParent());
  }

  bool isAvailable(const Value *V) const {
    return Dominators.dominates(V, Fork->getTerminator());
  }

  bool canHoist(const Value *V, unsigned &Budget) const {
    if (isAvailable(V))
      return true;
    const auto &I = *cast<Instruction>(V);
    const bool IsHarmless = isa<LoadInst>(I)
                                ? loadsArgument(I)
                                : calledKind(&I) == PrimitiveKind::Query ||
                                      isSafeToSpeculativelyExecute(&I);
    if (!IsHarmless || Budget == 0)
      return false;
    --Budget;
    return all_of(I.operand_values(), [&](const Value *Operand) {
      return canHoist(Operand, Budget);
    });
  }

  void hoist(Value *V) {
    if (isAvailable(V))
      return;
    auto *I = cast<Instruction>(V);
    for (Value *Operand : I->operands())
      hoist(Operand);
    I->moveBefore(Fork->getTerminator()->getIterator());
    I->dropUBImplyingAttrsAndMetadata(LLVMContext::MD_invariant_load);
  }

  PHINode *merge(Value *IfStaying, Value *IfLeaving) {
    PHINode *Phi = PHINode::Create(IfStaying->getType(), Leaving.size() + 1,
                                   IfStaying->getName(), Barrier.begin());
    Phi->addIncoming(IfStaying, Staying);
    for (BasicBlock *From : Leaving)
      Phi->addIncoming(IfLeaving, From);
    return Phi;
  }

  void redirect() {
    BasicBlock *Onward = Barrier.splitBasicBlock(
        std::next(Barrier.getFirstNonPHIIt()), "not.returned");
    Barrier.getTerminator()->eraseFromParent();
    IRBuilder<> B(&Barrier);
    // The first test again may need no vector, unlike a flag for each lane.
    if (Leaving == SmallVector<BasicBlock *>{Fork}) {
      auto *Test = cast<BranchInst>(B.Insert(Fork->getTerminator()->clone()));
      Test->setSuccessor(Test->getSuccessor(0) == &Exit, Onward);
    } else {
      B.CreateCondBr(merge(B.getTrue(), B.getFalse()), Onward, &Exit);
    }
    for (BasicBlock *From : Leaving)
      From->getTerminator()->replaceSuccessorWith(&Exit, &Barrier);
  }

  const BlockSet &Region;
  BasicBlock &Barrier, &Exit;
  const DominatorTree Dominators;
  /// The block before the barrier, and the last that all threads pass.
  BasicBlock *Staying, *Fork;
  SmallVector<BasicBlock *> Leaving;
};

/// Fills Region with the blocks from its first up to the next barrier, and
/// returns that barrier's block. Null unless there is just one, and nothing
/// after it leads back into the region.
BasicBlock *findRegion(BlockSet &Region, const BasicBlock &Exit) {
  BlockSet Barriers;
  for (size_t Next = 0; Next < Region.size(); ++Next)
    for (BasicBlock *To : successors(Region[Next]))
      if (To != &Exit)
        (any_of(*To, isBarrier) ? Barriers : Region).insert(To);
  const bool IsClosed = all_of(drop_begin(Region), [&](BasicBlock *Block) {
    return all_of(predecessors(Block),
                  [&](BasicBlock *From) { return Region.contains(From); });
  });
  return IsClosed && Barriers.size() == 1 ? Barriers.front() : nullptr;
}

/// The block's barriers outside loops, if a thread may return before one.
SmallVector<Instruction *> findBarriers(const ScalarKernel &Scalar,
                                        const BasicBlock &Exit) {
  SmallVector<Instruction *> Barriers;
  for (Instruction &I : instructions(Scalar.Code))
    if (calledPrimitive(&I) == Primitive::Barrier &&
        !Scalar.Control.levelOf(I.getParent()))
      Barriers.push_back(&I);
  if (all_of(Barriers, [&](Instruction *Each) {
        return Scalar.Control.dominators().dominates(Each, &Exit);
      }))
    Barriers.clear();
  return Barriers;
}

} // namespace

void delayExits(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &) {
    BasicBlock &Exit = *find_if(F, [](BasicBlock &Block) {
      return isa<ReturnInst>(Block.getTerminator());
    });
    // On fibers, a warp operation would wait for a lane that has not returned.
    if (Exit.size() != 1 || needsWarps(F) ||
        !callsPrimitive(F, Primitive::Barrier))
      return;
    SmallVector<Instruction *> Barriers;
    SmallPtrSet<const Value *, 32> Varying;
    {
      const ScalarKernel Scalar(F);
      Barriers = findBarriers(Scalar, Exit);
      if (Barriers.empty())
        return;
      const ShapeAnalysis Shapes(Scalar, Scalar.typicalGang());
      for (const Instruction &I : instructions(F))
        if (Shapes.of(&I).Varying)
          Varying.insert(&I);
    }
    BlockSet OutsideLoops;
    for (Instruction *Each : Barriers)
      OutsideLoops.insert(Each->getParent()->splitBasicBlock(Each, "barrier"));

    BasicBlock *Start = &F.getEntryBlock();
    for (unsigned Segment = 1; Segment < budget::Segments; ++Segment) {
      BlockSet Region;
      Region.insert(Start);
      Start = findRegion(Region, Exit);
      if (!OutsideLoops.contains(Start) ||
          !Detour(Region, *Start, Exit).build(Varying))
        break;
    }
    normalizeControlFlow(F, Passes);
  });
}

} // namespace gpucc
