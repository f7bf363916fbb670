#include "lowering/PollingLoops.h"

#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Whether V may still hold, at the back edge, the value of the header phi.
bool mayKeep(const Value *V, const PHINode *Carried,
             SmallPtrSetImpl<const Value *> &Seen) {
  if (V == Carried)
    return true;
  return isa<PHINode, SelectInst>(V) && Seen.insert(V).second &&
         any_of(cast<User>(V)->operands(), [&](const Value *Operand) {
           return mayKeep(Operand, Carried, Seen);
         });
}

/// Whether V is computed from a variable that every iteration replaces.
bool advances(const Value *V, const Loop &L, unsigned Depth = 8) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Depth == 0 || I->mayReadOrWriteMemory())
    return false;
  const auto *Phi = dyn_cast<PHINode>(I);
  if (!Phi)
    return any_of(I->operands(), [&](const Value *Operand) {
      return advances(Operand, L, Depth - 1);
    });
  return Phi->getParent() == L.getHeader() &&
         none_of(Phi->incoming_values(), [&](const Use &Incoming) {
           SmallPtrSet<const Value *, 8> Seen;
           return L.contains(Phi->getIncomingBlock(Incoming)) &&
                  (isa<Constant>(Incoming) || mayKeep(Incoming, Phi, Seen));
         });
}

/// Whether the expected value is what the thread last saw at that address, so
/// that the swap fails only when some other thread has succeeded.
bool retries(const AtomicCmpXchgInst &Swap) {
  SmallVector<const Value *> Pending{Swap.getCompareOperand()};
  SmallPtrSet<const Value *, 8> Seen;
  while (!Pending.empty()) {
    const Value *V = Pending.pop_back_val();
    if (V == &Swap || getLoadStorePointerOperand(V) == Swap.getPointerOperand())
      return true;
    if (isa<PHINode, CastInst, ExtractValueInst>(V) && Seen.insert(V).second)
      append_range(Pending, cast<User>(V)->operand_values());
  }
  return false;
}

bool drawsTicket(const AtomicRMWInst &Update) {
  const auto *Amount = dyn_cast<Constant>(Update.getValOperand());
  return Update.getOperation() == AtomicRMWInst::Add &&
         !(Amount && Amount->isNullValue());
}

bool isPoll(const Instruction &I, const Loop &L, bool Fenced) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return !retries(*Swap) && !advances(Swap->getPointerOperand(), L);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return !drawsTicket(*Update) && !advances(Update->getPointerOperand(), L);
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const Value *Address = Load->getPointerOperand();
    bool FeedsRetry = any_of(Address->users(), [&](const User *U) {
      const auto *Swap = dyn_cast<AtomicCmpXchgInst>(U);
      return Swap && L.contains(Swap) && retries(*Swap);
    });
    return (observesOtherThreads(I) ||
            (Fenced && L.isLoopInvariant(Address))) &&
           !FeedsRetry && !advances(Address, L);
  }
  // A call that was not inlined may poll on the loop's behalf.
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() &&
         any_of(*Callee, [](const BasicBlock &Block) {
           return any_of(Block, observesOtherThreads);
         });
}

bool steersLoop(const Instruction &Poll, const Loop &L) {
  SmallVector<const Instruction *> Pending{&Poll};
  SmallPtrSet<const Instruction *, 16> Seen;
  while (!Pending.empty()) {
    const Instruction *I = Pending.pop_back_val();
    const auto *Store = dyn_cast<StoreInst>(I);
    if (I->isTerminator() ||
        (Store && spaceOf(Store->getPointerOperand()) == MemorySpace::Private))
      return true;
    for (const User *U : I->users())
      if (const auto *Next = cast<Instruction>(U);
          L.contains(Next) && Seen.insert(Next).second)
        Pending.push_back(Next);
  }
  return false;
}

/// Whether the loop's own blocks, those of inner loops that wait aside, poll.
bool polls(const Loop &L, ArrayRef<Loop *> Waiting) {
  SmallVector<const Instruction *> Body;
  for (const BasicBlock *Block : L.blocks())
    if (none_of(Waiting,
                [&](const Loop *Inner) { return Inner->contains(Block); }))
      append_range(Body, make_pointer_range(*Block));
  bool Fenced = any_of(Body, IsaPred<FenceInst>);
  return any_of(Body, [&](const Instruction *I) {
    return calledPrimitive(I) == Primitive::Yield ||
           (isPoll(*I, L, Fenced) && steersLoop(*I, L));
  });
}

/// Whether the only exit tests a counter on every turn. A loop that strides has
/// no trip count that LLVM knows, since its counter might wrap.
bool isCounted(const Loop &L, ScalarEvolution &Evolution,
               const DominatorTree &Dominators) {
  const BasicBlock *Exiting = L.getExitingBlock();
  const auto *Branch =
      Exiting ? dyn_cast<BranchInst>(Exiting->getTerminator()) : nullptr;
  auto *Test = Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  return Test && L.getLoopLatch() &&
         Dominators.dominates(Exiting, L.getLoopLatch()) &&
         all_of(Test->operands(), [&](Value *Operand) {
           return Evolution.getLoopDisposition(Evolution.getSCEV(Operand),
                                               &L) !=
                  ScalarEvolution::LoopVariant;
         });
}

/// A loop that gives up after a few turns cannot count on another thread's
/// progress on a GPU either.
bool endsByItself(const Loop &L, ScalarEvolution &Evolution,
                  const DominatorTree &Dominators) {
  constexpr unsigned FewTurns = 64;
  unsigned MostTurns = Evolution.getSmallConstantMaxTripCount(&L);
  return Evolution.hasLoopInvariantBackedgeTakenCount(&L) ||
         isCounted(L, Evolution, Dominators) ||
         (MostTurns != 0 && MostTurns <= FewTurns);
}

} // namespace

bool observesOtherThreads(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !Load->isSimple() &&
           spaceOf(Load->getPointerOperand()) != MemorySpace::Private;
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
}

SmallVector<Loop *> findPollingLoops(Function &F, DominatorTree &Dominators,
                                     LoopInfo &Loops) {
  TargetLibraryInfoImpl Libraries(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(Libraries, &F);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Dominators, Loops);
  SmallVector<Loop *> Waiting;
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst))
    if (polls(*L, Waiting) && !endsByItself(*L, Evolution, Dominators))
      Waiting.push_back(L);
  return Waiting;
}

} // namespace gpucc
