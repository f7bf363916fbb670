// Programs read shared memory that other lanes of the warp have just written,
// with no barrier between. That is a race by CUDA's rules, but it works on a
// GPU, whose lanes reconverge. Such a read gets a step before it, which makes
// both execution modes run the warp as the GPU does.
#include "lowering/AsyncCopies.h"
#include "lowering/BlockOrder.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The shared stores, and waits for copies, since the lanes last synchronised.
using Stores = SmallSetVector<Instruction *, 4>;

bool mayReadOthersWrite(const LoadInst &Load, const Instruction &Store) {
  const Value *Read = Load.getPointerOperand(),
              *Written = getLoadStorePointerOperand(&Store);
  if (!Written)
    return spaceOf(Read) == MemorySpace::Shared;
  return Read != Written &&
         getUnderlyingObject(Read, 0) == getUnderlyingObject(Written, 0);
}

/// The last place before the load that is in no loop without the store.
Instruction *stepPoint(LoadInst &Load, const Instruction &Store,
                       const LoopInfo &Loops) {
  Instruction *Point = &Load;
  for (Loop *L = Loops.getLoopFor(Load.getParent());
       L && !L->contains(&Store) && L->getLoopPredecessor();
       L = L->getParentLoop())
    Point = L->getLoopPredecessor()->getTerminator();
  return Point;
}

void orderAccesses(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  DenseMap<BasicBlock *, Stores> Arriving;
  for (BasicBlock *Block : orderBlocks(F, Loops)) {
    Stores Pending = Arriving.lookup(Block);
    for (Instruction &I : *Block) {
      if (calledKind(&I) == PrimitiveKind::Barrier ||
          calledKind(&I) == PrimitiveKind::WarpOperation)
        Pending.clear();
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && spaceOf(Store->getPointerOperand()) == MemorySpace::Shared)
        Pending.insert(Store);
      if (completesCopies(I))
        Pending.insert(&I);
      auto *Load = dyn_cast<LoadInst>(&I);
      const auto *Source = find_if(Pending, [&](Instruction *Store) {
        return Load && mayReadOthersWrite(*Load, *Store);
      });
      if (Source != Pending.end()) {
        IRBuilder<> B(stepPoint(*Load, **Source, Loops));
        createPrimitive(B, Primitive::StepWarp, B.getVoidTy());
        Pending.clear();
      }
    }
    for (BasicBlock *Next : successors(Block))
      Arriving[Next].insert_range(Pending);
  }
}

} // namespace

void orderSharedAccesses(Module &M, const DeviceOptions &) {
  // A step in a function that stays a call would send its kernels to fibers.
  for (Function *Kernel : kernelsOf(M))
    orderAccesses(*Kernel);
}

} // namespace gpucc
