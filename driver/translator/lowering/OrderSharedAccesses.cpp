// Programs read or overwrite shared memory that other lanes of the warp have
// just written, with no barrier between. That is a race by CUDA's rules, but it
// works on a GPU, whose lanes reconverge. Such an access gets a step before it,
// which makes both execution modes run the warp as the GPU does.
#include "lowering/AsyncCopies.h"
#include "lowering/BlockOrder.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The shared stores, and waits for copies, since the lanes last synchronised.
using Stores = SmallSetVector<Instruction *, 4>;

bool mayMeetOthersWrite(const Instruction &Access, const Instruction &Store) {
  const Value *Address = getLoadStorePointerOperand(&Access),
              *Written = getLoadStorePointerOperand(&Store);
  const bool Reads = isa<LoadInst>(Access);
  if (!Written)
    return Reads && spaceOf(Address) == MemorySpace::Shared;
  // Stores at a fixed distance from each other fill a tile.
  return Address != Written &&
         getUnderlyingObject(Address, 0) == getUnderlyingObject(Written, 0) &&
         (Reads ||
          !Address->getPointerOffsetFrom(Written, Access.getDataLayout()));
}

/// Null if no loop holds the access without the store.
Loop *outermostLoopWithout(const Instruction &Access, const Instruction &Store,
                           const LoopInfo &Loops) {
  Loop *Outermost = nullptr;
  for (Loop *L = Loops.getLoopFor(Access.getParent());
       L && !L->contains(&Store) && L->getLoopPredecessor();
       L = L->getParentLoop())
    Outermost = L;
  return Outermost;
}

/// Puts steps between the access and the pending stores that it may meet, and
/// drops the stores that are then behind a step.
void stepBefore(Instruction &Access, Stores &Pending, const LoopInfo &Loops) {
  while (true) {
    const auto *Source = find_if(Pending, [&](Instruction *Store) {
      return mayMeetOthersWrite(Access, *Store);
    });
    if (Source == Pending.end())
      return;
    Loop *After = outermostLoopWithout(Access, **Source, Loops);
    IRBuilder<> B(After ? After->getLoopPredecessor()->getTerminator()
                        : &Access);
    createPrimitive(B, Primitive::StepWarp, B.getVoidTy());
    Pending.remove_if(
        [&](Instruction *Store) { return !After || !After->contains(Store); });
  }
}

void orderAccesses(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  // Most kernels store to one array several times, and a step would hold them
  // all to gangs of one warp.
  const bool OrdersStores = any_of(instructions(F), [](const Instruction &I) {
    return calledKind(&I) == PrimitiveKind::WarpOperation;
  });
  DenseMap<BasicBlock *, Stores> Arriving;
  for (BasicBlock *Block : orderBlocks(F, Loops)) {
    Stores Pending = Arriving.lookup(Block);
    for (Instruction &I : *Block) {
      if (calledKind(&I) == PrimitiveKind::Barrier ||
          calledKind(&I) == PrimitiveKind::WarpOperation)
        Pending.clear();
      const bool IsSharedStore =
          isa<StoreInst>(I) &&
          spaceOf(getLoadStorePointerOperand(&I)) == MemorySpace::Shared;
      if (isa<LoadInst>(I) || (IsSharedStore && OrdersStores))
        stepBefore(I, Pending, Loops);
      if (IsSharedStore || completesCopies(I))
        Pending.insert(&I);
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
