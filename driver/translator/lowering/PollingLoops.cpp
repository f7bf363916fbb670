#include "lowering/PollingLoops.h"

#include "lowering/Primitives.h"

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

bool drawsTicket(const AtomicRMWInst &Update) {
  const auto *Amount = dyn_cast<Constant>(Update.getValOperand());
  return Update.getOperation() == AtomicRMWInst::Add &&
         !(Amount && Amount->isNullValue());
}

bool isPoll(const Instruction &I, const Loop &L, const Observers &Observing,
            bool Refreshed) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return !expectsLastSeen(*Swap, L) &&
           !advances(Swap->getPointerOperand(), L);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return !Update->use_empty() && !drawsTicket(*Update) &&
           !advances(Update->getPointerOperand(), L);
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return calledPrimitive(&I) == Primitive::Sleep;
  const Value *Address = Load->getPointerOperand();
  bool FeedsRetry = any_of(Address->users(), [&](const User *U) {
    const auto *Swap = dyn_cast<AtomicCmpXchgInst>(U);
    return Swap && L.contains(Swap) && expectsLastSeen(*Swap, L);
  });
  return (Observing.contains(I) || (Refreshed && L.isLoopInvariant(Address))) &&
         !FeedsRetry && !advances(Address, L);
}

} // namespace

bool looksLikePolling(const WaitingLoop &Found, const Observers &Observing) {
  // It spins on plain memory.
  if (!Observing.contains(*Found.Observer))
    return true;
  const Loop &L = *Found.L;
  SmallVector<const Instruction *> Body;
  for (const BasicBlock *Block : L.blocks())
    if (none_of(L, [&](const Loop *Inner) { return Inner->contains(Block); }))
      append_range(Body, make_pointer_range(*Block));
  bool Refreshed =
      any_of(Body, [](const Instruction *I) { return refreshesLoads(*I); });
  return any_of(Body, [&](const Instruction *I) {
    return isPoll(*I, L, Observing, Refreshed);
  });
}

} // namespace gpucc
