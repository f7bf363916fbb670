// Programs let all lanes along x run `cell += value` on one cell. That is a
// race by CUDA's rules, but on a GPU the lanes all read before any writes, so
// the value is added once. Kokkos's team loops rely on it. Such a write gets a
// step before it, in blocks that are wider than one thread.
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

using ValueSet = SetVector<const Value *>;

bool tellsLanesApart(const Instruction &I) {
  using enum Primitive;
  const Primitive P = calledPrimitive(&I);
  if (P == ThreadIdx)
    return axisOf(cast<CallInst>(I)) == 0;
  if (kindOf(P) == PrimitiveKind::Query)
    return P == ThreadRank || P == LaneId;
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
         (isa<CallInst>(I) && !isa<IntrinsicInst>(I) &&
          kindOf(P) != PrimitiveKind::WarpOperation);
}

/// What is computed from the position along x. Missing some only costs a step.
ValueSet findVaryingValues(Function &Kernel) {
  ValueSet Varying;
  for (const Instruction &I : instructions(Kernel))
    if (tellsLanesApart(I))
      Varying.insert(&I);
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    for (const User *Each : Varying[Next]->users()) {
      Varying.insert(Each);
      if (const auto *Store = dyn_cast<StoreInst>(Each))
        if (const Value *Object =
                getUnderlyingObject(Store->getPointerOperand());
            isa<AllocaInst>(Object))
          Varying.insert(Object);
    }
  return Varying;
}

SmallVector<StoreInst *> findCommonUpdates(Function &Kernel) {
  const ValueSet Varying = findVaryingValues(Kernel);
  const DominatorTree Dominators(Kernel);
  const PostDominatorTree PostDominators(Kernel);
  auto IsForSomeLanes = [&](const BasicBlock *Block) {
    for (const DomTreeNode *Above = Dominators[Block]->getIDom(); Above;
         Above = Above->getIDom())
      if (Varying.contains(Above->getBlock()->getTerminator()) &&
          !PostDominators.dominates(Block, Above->getBlock()))
        return true;
    return false;
  };

  DenseMap<const Value *, SmallVector<const LoadInst *, 1>> Reads;
  for (const Instruction &I : instructions(Kernel))
    if (const auto *Load = dyn_cast<LoadInst>(&I);
        Load && !Varying.contains(Load))
      Reads[Load->getPointerOperand()].push_back(Load);

  SmallVector<StoreInst *> Updates;
  for (Instruction &I : instructions(Kernel))
    if (auto *Store = dyn_cast<StoreInst>(&I);
        Store && Store->isSimple() && !Varying.contains(Store) &&
        !isa<Constant>(Store->getValueOperand()) &&
        Dominators.isReachableFromEntry(Store->getParent()) &&
        any_of(Reads.lookup(Store->getPointerOperand()),
               [&](const LoadInst *Read) {
                 return Dominators.dominates(Read, Store);
               }) &&
        spaceOf(Store->getPointerOperand()) != MemorySpace::Private &&
        !IsForSomeLanes(Store->getParent()))
      Updates.push_back(Store);
  return Updates;
}

} // namespace

void orderCommonUpdates(Module &M, const DeviceOptions &) {
  for (Function *Kernel : kernelsOf(M))
    for (StoreInst *Update : findCommonUpdates(*Kernel)) {
      IRBuilder<> B(Update);
      Value *Width = createPrimitive(B, Primitive::BlockDim, B.getInt32Ty(),
                                     B.getInt32(0));
      B.SetInsertPoint(SplitBlockAndInsertIfThen(
          B.CreateICmpNE(Width, B.getInt32(1)), Update, /*Unreachable=*/false));
      createPrimitive(B, Primitive::StepWarp, B.getVoidTy());
    }
}

} // namespace gpucc
