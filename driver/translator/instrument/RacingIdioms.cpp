#include "instrument/RacingIdioms.h"

#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "lowering/WaitingLoops.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Whether a value that is computed from Source without memory goes to an
/// instruction that passes the test.
bool reaches(const Instruction &Source,
             function_ref<bool(const Instruction &)> Test) {
  SmallVector<const Instruction *> Pending{&Source};
  SmallPtrSet<const Instruction *, 16> Seen;
  while (!Pending.empty())
    for (const User *U : Pending.pop_back_val()->users()) {
      const auto *Next = cast<Instruction>(U);
      if (Test(*Next))
        return true;
      if (!isa<GetElementPtrInst>(Next) && Seen.insert(Next).second)
        Pending.push_back(Next);
    }
  return false;
}

bool storesIn(const Instruction &I, MemorySpace Space) {
  return isa<StoreInst>(I) && spaceOf(getLoadStorePointerOperand(&I)) == Space;
}

/// `old = *p; ... atomicCAS(p, old, ...)` and `if (v < *p) atomicMin(p, v)`
/// read a hint, which the atomic operation then makes good.
bool readsHint(const LoadInst &Load, const DominatorTree &Dominators) {
  return any_of(Load.getPointerOperand()->users(), [&](const User *U) {
    const auto *Update = dyn_cast<AtomicRMWInst>(U);
    bool ChecksHint = isa<AtomicCmpXchgInst>(U) ||
                      (Update && Update->getOperation() != AtomicRMWInst::Add &&
                       Update->getOperation() != AtomicRMWInst::FAdd);
    return ChecksHint &&
           cast<Instruction>(U)->getFunction() == Load.getFunction() &&
           Dominators.dominates(&Load, cast<Instruction>(U));
  });
}

bool isOnlyTested(const Value &V) {
  return all_of(V.users(), [](const User *U) {
    return isa<CmpInst, BranchInst, SwitchInst>(U) ||
           (isa<CastInst>(U) && isOnlyTested(*U));
  });
}

/// Whether what other threads write may end the loop. Under -G that passes
/// through a local variable.
bool waits(const Loop &L) {
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &Read) {
      return observesOtherThreads(Read) &&
             reaches(Read, [&](const Instruction &I) {
               return L.contains(&I) &&
                      ((I.isTerminator() && L.isLoopExiting(I.getParent())) ||
                       (isa<StoreInst>(I) && isa<AllocaInst>(I.getOperand(1))));
             });
    });
  });
}

/// Whether a volatile load reads a flag. Any other reads data, which something
/// must order.
bool readsFlag(const LoadInst &Load, const Loop *Innermost, bool Waits,
               const SiteTable &Sites) {
  const Value *Address = Load.getPointerOperand();
  // The test may set a variable that ends the loop later.
  bool IsTestedAgain =
      Innermost && isOnlyTested(Load) &&
      Innermost->isLoopInvariant(Address->stripInBoundsConstantOffsets());
  return Waits || IsTestedAgain ||
         (spaceOf(Address) != MemorySpace::Shared &&
          (Sites.isInLibrary(Load) || isOnlyTested(Load)));
}

/// Whether all threads of a launch have the same value.
bool isLaunchInvariant(Value *V, unsigned Depth = 4) {
  auto *I = dyn_cast<Instruction>(V);
  if (isa<LoadInst>(V))
    return readsArgument(*V);
  return isa<Constant>(V) || (Depth != 0 && isa<BinaryOperator, CastInst>(V) &&
                              all_of(I->operands(), [&](Value *Operand) {
                                return isLaunchInvariant(Operand, Depth - 1);
                              }));
}

/// `level[v] = level[u] + 1`, where a search goes level by level.
bool storesNextLevel(StoreInst &Store, Instruction &Test) {
  using namespace PatternMatch;
  Value *From = nullptr;
  return match(Store.getValueOperand(),
               m_Add(m_Load(m_Value(From)), m_One())) &&
         objectOf(From) == objectOf(Store.getPointerOperand()) &&
         all_of(Test.users(), [](User *U) {
           return match(U, m_ICmp(m_Value(), m_Constant())) || isa<CastInst>(U);
         });
}

/// `if (level[v] < 0) { level[v] = depth; *changed = true; }` ends the same
/// however many threads pass the test. Returns that load, or null.
LoadInst *findIdempotentTest(StoreInst &Store) {
  BasicBlock *Body = Store.getParent(), *Test = Body->getSinglePredecessor();
  if (!Test || !is_contained(successors(Test), Body->getSingleSuccessor()))
    return nullptr;
  auto Found = find_if(*Test, [&](Instruction &I) {
    return isa<LoadInst>(I) && isOnlyTested(I) &&
           getLoadStorePointerOperand(&I) == Store.getPointerOperand();
  });
  auto IsIdempotent = [&](Instruction &I) {
    if (auto *Other = dyn_cast<StoreInst>(&I))
      return isLaunchInvariant(Other->getValueOperand()) ||
             storesNextLevel(*Other, *Found);
    return !I.mayWriteToMemory() || markerOf(&I) != Marker::None ||
           calledPrimitive(&I) == Primitive::StepWarp;
  };
  auto TellsWhoPassed = [&](PHINode &Merged) {
    return Merged.getIncomingValueForBlock(Body) !=
           Merged.getIncomingValueForBlock(Test);
  };
  return Found != Test->end() && all_of(*Body, IsIdempotent) &&
                 none_of(Body->getSingleSuccessor()->phis(), TellsWhoPassed)
             ? cast<LoadInst>(&*Found)
             : nullptr;
}

} // namespace

bool decidesNothing(const Instruction &Update) {
  return isa<AtomicRMWInst>(Update) &&
         !reaches(Update, [](const Instruction &I) {
           return isa<CmpInst, CallInst>(I) || I.isTerminator() ||
                  storesIn(I, MemorySpace::Shared) ||
                  storesIn(I, MemorySpace::Private);
         });
}

SmallPtrSet<const Instruction *, 8>
findIntendedRaces(Function &F, const DominatorTree &Dominators,
                  const LoopInfo &Loops, const SiteTable &Sites) {
  SmallVector<Loop *, 4> Waiting = Loops.getLoopsInPreorder();
  erase_if(Waiting, [](Loop *L) { return !waits(*L); });
  SmallPtrSet<const Instruction *, 8> Found;
  SmallPtrSet<const Value *, 2> MarkedArrays;
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I))
      if (LoadInst *Test = findIdempotentTest(*Store)) {
        Found.insert_range(ArrayRef<Instruction *>{Store, Test});
        MarkedArrays.insert(objectOf(Store->getPointerOperand()));
      }
  // In shared memory, a test elsewhere more likely lacks a barrier.
  MarkedArrays.remove_if([](const Value *Object) {
    return !Object || spaceOf(Object) == MemorySpace::Shared;
  });
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load)
      continue;
    bool Waits = any_of(Waiting, [&](Loop *L) { return L->contains(Load); });
    if (readsHint(*Load, Dominators) ||
        (Load->isVolatile() &&
         readsFlag(*Load, Loops.getLoopFor(I.getParent()), Waits, Sites)) ||
        (!MarkedArrays.empty() && isOnlyTested(I) &&
         MarkedArrays.contains(objectOf(Load->getPointerOperand()))))
      Found.insert(Load);
  }
  return Found;
}

} // namespace gpucc
