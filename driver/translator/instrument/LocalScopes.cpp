// Finds the local variables that a pointer may outlive.
//
// Before inlining, markers take the place of a variable's lifetime and keep it
// in memory, since LLVM would turn a late access into an arbitrary value. After
// inlining most pointers are plain to see. A variable that is accessed only in
// its scope is then let go, and the runtime is told about the others.
#include "instrument/Instrument.h"
#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "instrument/Sites.h"
#include "lowering/CallReach.h"
#include "support/Optimizer.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

using abi::Lifetime;

void markEvent(Instruction &Before, AllocaInst &Variable, Lifetime Event) {
  IRBuilder<> B(&Before);
  createMarker(B, Marker::Scope, B.getVoidTy(),
               {&Variable, B.getInt32(static_cast<uint32_t>(Event))});
}

void markReturns(AllocaInst &Variable, Lifetime Event) {
  for (BasicBlock &Block : *Variable.getFunction())
    if (isa<ReturnInst>(Block.getTerminator()))
      markEvent(*Block.getTerminator(), Variable, Event);
}

Lifetime eventOf(const Instruction &Marked) {
  return static_cast<Lifetime>(
      cast<ConstantInt>(Marked.getOperand(1))->getZExtValue());
}

bool holdsPointers(Type *Ty) {
  return Ty->isPointerTy() || any_of(Ty->subtypes(), holdsPointers);
}

/// A closure or an object with virtual functions is left out if it is only
/// passed to calls: in memory, it would hide from inlining what they call.
bool mayBeOutlived(AllocaInst &Variable) {
  return any_of(usesOf(Variable).Escapes, [&](const Instruction *Escape) {
    return !isa<CallInst>(Escape) ||
           !holdsPointers(Variable.getAllocatedType());
  });
}

void markScope(AllocaInst &Variable) {
  SmallVector<LifetimeIntrinsic *> Events = lifetimeOf(Variable);
  if (Events.empty()) {
    markEvent(*Variable.getNextNode(), Variable, Lifetime::Begins);
    markReturns(Variable, Lifetime::Ends);
  }
  for (LifetimeIntrinsic *Event : Events) {
    markEvent(*Event, Variable,
              Event->getIntrinsicID() == Intrinsic::lifetime_start
                  ? Lifetime::Begins
                  : Lifetime::Ends);
    Event->eraseFromParent();
  }
}

/// Whether a path leads from an end of the scope to an access. The search goes
/// backwards, which keeps it inside the scope: inlining leaves a template
/// library's kernel with very many small ones.
bool mayDangle(ArrayRef<Instruction *> Events, const VariableUses &Uses) {
  SmallPtrSet<const Instruction *, 16> Stops(from_range, Events);
  Stops.insert_range(Uses.Accesses);
  SmallVector<const Instruction *> Pending(Uses.Accesses.begin(),
                                           Uses.Accesses.end());
  SmallPtrSet<const BasicBlock *, 16> Seen;
  while (!Pending.empty()) {
    const Instruction *From = Pending.pop_back_val(), *I = From->getPrevNode();
    while (I && !Stops.contains(I))
      I = I->getPrevNode();
    if (I && markerOf(I) == Marker::Scope && eventOf(*I) == Lifetime::Ends)
      return true;
    if (!I)
      for (const BasicBlock *Before : predecessors(From->getParent()))
        if (Seen.insert(Before).second)
          Pending.push_back(Before->getTerminator());
  }
  return false;
}

bool mayShowToOthers(Instruction *Escape) {
  auto *Store = dyn_cast<StoreInst>(Escape);
  return Store ? !isa_and_nonnull<AllocaInst>(
                     objectOf(Store->getPointerOperand()))
               : isa<PHINode, SelectInst>(Escape);
}

bool mustBeWatched(AllocaInst &Variable, ArrayRef<Instruction *> Events) {
  VariableUses Uses = usesOf(Variable);
  return !Uses.Escapes.empty() || mayDangle(Events, Uses);
}

void watch(AllocaInst &Variable, ArrayRef<Instruction *> Events) {
  mark(Variable, WatchedMark);
  VariableUses Uses = usesOf(Variable);
  // The runtime fills it in its own way.
  for (Instruction *Access : Uses.Accesses)
    if (auto *Fill = dyn_cast<MemSetInst>(Access);
        Fill && markerOf(Fill->getValue()) == Marker::Unset)
      Fill->eraseFromParent();
  // Those that inlining added would let another variable share its place.
  for (LifetimeIntrinsic *Event : lifetimeOf(Variable))
    Event->eraseFromParent();
  if (any_of(Uses.Escapes, mayShowToOthers))
    for (Instruction *Event : Events)
      if (eventOf(*Event) == Lifetime::Begins) {
        markEvent(*Event, Variable, Lifetime::BeginsInPublic);
        Event->eraseFromParent();
      }
  if (!isKernel(*Variable.getFunction()))
    markReturns(Variable, Lifetime::FrameEnds);
}

/// Returns whether it let variables go, which may show where others' pointers
/// lead.
bool resolveScopes(Function &F) {
  MapVector<AllocaInst *, SmallVector<Instruction *>> Events;
  for (Instruction &I : instructions(F))
    if (markerOf(&I) == Marker::Scope)
      Events[cast<AllocaInst>(I.getOperand(0))].push_back(&I);
  bool LetGo = false;
  for (auto &[Variable, OfVariable] : Events) {
    if (mustBeWatched(*Variable, OfVariable))
      continue;
    LetGo = true;
    for (Instruction *Event : OfVariable)
      Event->eraseFromParent();
  }
  if (!LetGo)
    for (auto &[Variable, OfVariable] : Events)
      watch(*Variable, OfVariable);
  return LetGo;
}

} // namespace

void markLocalScopes(Module &M, const DeviceOptions &Options) {
  for (Function &F : M) {
    if (isLibraryCode(F.getSubprogram(), Options))
      continue;
    for (AllocaInst *Variable : staticVariablesOf(F))
      // One with no name is our own, such as the arguments of printf.
      if (Variable->hasName() && mayBeOutlived(*Variable))
        markScope(*Variable);
  }
}

void resolveLocalScopes(Module &M, Optimizer &Passes) {
  for (Function &F : M)
    while (resolveScopes(F))
      if (!Passes.options().Debug)
        Passes.run(F, "sroa<modify-cfg>,early-cse,simplifycfg");
}

} // namespace gpucc
