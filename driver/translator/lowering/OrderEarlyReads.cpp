// Programs let every thread read a flag or counter, work in a loop, and then
// let one thread overwrite it, with no barrier between. That is a race by
// CUDA's rules, but a GPU's warps all read long before the first is through the
// loop. Here one warp would run to its end before the next starts, so such a
// read is followed by a yield.
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "lowering/WaitingLoops.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

bool isSameInBlock(const Value *V, unsigned DepthLeft = 8) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || calledPrimitive(I) == Primitive::BlockIdx)
    return true;
  return DepthLeft != 0 &&
         isa<LoadInst, GetElementPtrInst, CastInst, BinaryOperator>(I) &&
         all_of(I->operands(), [&](const Value *Operand) {
           return isSameInBlock(Operand, DepthLeft - 1);
         });
}

/// Null if I is no store or atomic update.
const Value *writtenAddress(const Instruction &I) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0);
  return isa<StoreInst>(I) ? getLoadStorePointerOperand(&I) : nullptr;
}

/// Null unless the address lies in a shared variable.
const Value *sharedVariableOf(const Value *Address) {
  const auto *Variable = dyn_cast_or_null<GlobalVariable>(
      Address ? getUnderlyingObject(Address) : nullptr);
  return Variable && isSharedVariable(*Variable) ? Variable : nullptr;
}

/// Reductions write `partial[warp]` after all have read `partial[0]`.
bool mayOverwrite(const Instruction &I, const LoadInst &Read) {
  const Value *Written = writtenAddress(I),
              *Variable = sharedVariableOf(Written);
  return Written == Read.getPointerOperand() ||
         (Variable && !isa<Constant>(Written) &&
          Variable == sharedVariableOf(Read.getPointerOperand()));
}

/// Whether a path without a barrier leads from the read through a loop to a
/// write that is in none.
bool isOverwrittenAfterLoop(const LoadInst &Read, const LoopInfo &Loops) {
  using Visit = std::pair<const Instruction *, /*AfterLoop=*/unsigned>;
  SmallVector<Visit> Work{{Read.getNextNode(), false}};
  DenseSet<Visit> Seen;
  while (!Work.empty()) {
    auto [I, AfterLoop] = Work.pop_back_val();
    const BasicBlock *Block = I->getParent();
    const bool InLoop = Loops.getLoopFor(Block);
    for (; I && calledKind(I) != PrimitiveKind::Barrier; I = I->getNextNode())
      if (AfterLoop && !InLoop && mayOverwrite(*I, Read))
        return true;
    if (!I)
      for (const BasicBlock *Next : successors(Block))
        if (Visit Step{&Next->front(), AfterLoop || InLoop};
            Seen.insert(Step).second)
          Work.push_back(Step);
  }
  return false;
}

void orderReads(Function &Kernel) {
  DenseSet<const Value *> Written;
  for (const Instruction &I : instructions(Kernel))
    Written.insert(writtenAddress(I));
  const LoopInfo Loops{DominatorTree(Kernel)};
  for (Instruction &I : instructions(Kernel)) {
    auto *Read = dyn_cast<LoadInst>(&I);
    if (!Read || Loops.getLoopFor(I.getParent()) ||
        !(Written.contains(Read->getPointerOperand()) ||
          sharedVariableOf(Read->getPointerOperand())) ||
        !isSameInBlock(Read->getPointerOperand()) ||
        !isOverwrittenAfterLoop(*Read, Loops))
      continue;
    IRBuilder<> B(Read->getNextNode());
    createYield(B, *Read);
  }
}

} // namespace

void orderEarlyReads(Module &M, const DeviceOptions &) {
  for (Function *Kernel : kernelsOf(M))
    orderReads(*Kernel);
}

} // namespace gpucc
