// Lanes in step run the two sides of a branch one after the other, so a lane
// can never wait for one on the other side. Such kernels need fibers.
#include "vectorize/Legality.h"

#include "lowering/CallReach.h"
#include "lowering/MemorySpaces.h"
#include "lowering/PollingLoops.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

bool needsOwnFiber(const Instruction &I) {
  Primitive P = calledPrimitive(&I);
  return kindOf(P) == PrimitiveKind::Barrier ||
         kindOf(P) == PrimitiveKind::WarpOperation || P == Primitive::Yield ||
         P == Primitive::ExitThread;
}

/// Operations meet those of the same group, wherever in the code they stand.
Primitive meetingGroup(const Instruction &I) {
  Primitive P = calledPrimitive(&I);
  if (P == Primitive::StepWarp || P == Primitive::ActiveMask)
    return Primitive::None;
  return kindOf(P) == PrimitiveKind::Barrier ||
                 kindOf(P) == PrimitiveKind::WarpOperation
             ? P
             : Primitive::None;
}

/// Operations whose constant masks are disjoint concern different lanes.
bool mayMeet(const Instruction &A, const Instruction &B) {
  if (meetingGroup(A) != meetingGroup(B))
    return false;
  if (calledKind(&A) == PrimitiveKind::Barrier)
    return true;
  const auto *MaskOfA = dyn_cast<ConstantInt>(A.getOperand(0)),
             *MaskOfB = dyn_cast<ConstantInt>(B.getOperand(0));
  if (MaskOfA && MaskOfB)
    return MaskOfA == MaskOfB;
  // A mask read on one side of the branch names the lanes of that side.
  auto IsOwn = [](const Instruction &Operation) {
    const Value *Mask = Operation.getOperand(0);
    while (isa<CastInst>(Mask) ||
           (isa<BinaryOperator>(Mask) &&
            cast<Instruction>(Mask)->getOpcode() == Instruction::And))
      Mask = cast<Instruction>(Mask)->getOperand(0);
    return calledPrimitive(Mask) == Primitive::ActiveMask;
  };
  return A.getOperand(0) == B.getOperand(0) || (!IsOwn(A) && !IsOwn(B));
}

const Instruction *findMeetingAcrossSides(BasicBlock *Branch,
                                          const ControlStructure &Control) {
  const Loop *Level = Control.levelOf(Branch);
  BasicBlock *Meeting = Control.meetingPoint(Branch, Level);
  SmallPtrSet<BasicBlock *, 16> Sides[2];
  for (auto [Side, Start] : zip(Sides, Control.successorsAt(Branch, Level)))
    Side.insert_range(Control.blocksBetween(Start, Meeting, Level));
  SmallVector<const Instruction *> Exclusive[2];
  for (BasicBlock *Block : Control.blocksBetween(Branch, Meeting, Level))
    if (Sides[0].contains(Block) != Sides[1].contains(Block))
      for (const Instruction &I : *Block)
        if (meetingGroup(I) != Primitive::None)
          Exclusive[Sides[1].contains(Block)].push_back(&I);
  for (const Instruction *A : Exclusive[0])
    if (any_of(Exclusive[1],
               [&](const Instruction *B) { return mayMeet(*A, *B); }))
      return A;
  return nullptr;
}

bool dependsOnOuterLoop(const Value *V, const Loop &Outer, const Shapes &Known,
                        unsigned Depth = 8) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !Outer.contains(I) || Depth == 0)
    return false;
  if (isa<PHINode>(I))
    return I->getParent() == Outer.getHeader() && Known.of(I).isUniform();
  return any_of(I->operands(), [&](const Value *Operand) {
    return dependsOnOuterLoop(Operand, Outer, Known, Depth - 1);
  });
}

/// Whether each lane reads its own word of a row of global memory, one row for
/// each turn of an outer loop: a look-back at what earlier blocks publish.
bool looksBack(const Loop &Poll, const Shapes &Known) {
  const Loop *Outer = Poll.getParentLoop();
  return Outer && all_of(Poll.blocks(), [&](const BasicBlock *Block) {
           return all_of(*Block, [&](const Instruction &I) {
             if (!observesOtherThreads(I))
               return true;
             const Value *Address = getLoadStorePointerOperand(&I);
             return Address && !isBlockLocal(Address) &&
                    Known.of(Address).Stride && !Known.of(Address).Guessed &&
                    dependsOnOuterLoop(Address, *Outer, Known);
           });
         });
}

/// A wait is safe if no lane can be held elsewhere meanwhile, or if the warp
/// votes in it, since then every lane is there.
bool mayWaitForOwnLanes(const Instruction &Yield, const Shapes &Known) {
  const Loop *Poll = Known.Control.levelOf(Yield.getParent());
  if (!Poll || !Known.isMasked(Poll->getHeader()) || looksBack(*Poll, Known))
    return false;
  return Known.diverges(Poll) ||
         none_of(Poll->blocks(), [](const BasicBlock *Block) {
           return any_of(*Block, [](const Instruction &I) {
             return calledPrimitive(&I) == Primitive::Ballot;
           });
         });
}

} // namespace

std::optional<Obstacle> findObstacle(Function &Kernel) {
  for (Function *F : reachableFrom(Kernel))
    for (Instruction &I : instructions(*F)) {
      if (F != &Kernel && needsOwnFiber(I))
        return Obstacle{&I, "threads wait, print or exit in a function that is "
                            "recursive, called indirectly or not inlined"};
      if (calledPrimitive(&I) == Primitive::NamedBarrier)
        return Obstacle{&I, "a barrier concerns only part of the block"};
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && F == &Kernel && !Variable->isStaticAlloca())
        return Obstacle{&I, "it calls alloca"};
      if (isa<IndirectBrInst>(I) && F == &Kernel)
        return Obstacle{&I, "it has a computed goto"};
    }
  return std::nullopt;
}

std::optional<Obstacle> findEndlessLoop(Function &F) {
  LoopInfo Loops{DominatorTree(F)};
  for (Loop *L : Loops.getLoopsInPreorder())
    if (!L->getUniqueExitBlock())
      return Obstacle{L->getHeader()->getTerminator(), "a loop never ends"};
  return std::nullopt;
}

std::optional<Obstacle> findObstacle(const Shapes &Known) {
  for (BasicBlock *Block : Known.Control.blocks()) {
    if (Known.diverges(Block))
      if (const Instruction *At = findMeetingAcrossSides(Block, Known.Control))
        return Obstacle{
            At, "lanes on the two sides of a branch may wait for each other"};
    for (const Instruction &I : *Block)
      if (calledPrimitive(&I) == Primitive::Yield &&
          mayWaitForOwnLanes(I, Known))
        return Obstacle{&I,
                        "lanes of one warp may wait for each other in a loop"};
  }
  return std::nullopt;
}

} // namespace gpucc
