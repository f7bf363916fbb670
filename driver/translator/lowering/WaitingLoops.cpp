// A loop that observes other threads may wait for them, unless one of these
// proofs holds:
//
//   it ends after a few iterations in any case
//   no exit depends on what it observes
//   it repeats only when a compare-and-swap has lost to another thread
#include "lowering/WaitingLoops.h"

#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "support/Diagnostics.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// A loop that gives up so soon cannot count on another thread on a GPU either.
constexpr unsigned FewIterations = 64;

bool isPrivate(const Value *Pointer) {
  return spaceOf(Pointer) == MemorySpace::Private;
}

bool observesDirectly(const Instruction &I) {
  bool Reads =
      observesOtherThreads(I) || calledPrimitive(&I) == Primitive::Malloc;
  return (Reads && !I.use_empty()) || refreshesLoads(I) ||
         (isa<CallInst>(I) && I.isVolatile());
}

/// Whether a plain load in the same loop may come to hold something observed.
bool passesOnThroughMemory(const Instruction &I) {
  return refreshesLoads(I) || isa<StoreInst>(I) ||
         (isa<CallInst>(I) && I.mayWriteToMemory());
}

class WaitSearch {
public:
  WaitSearch(const Loop &L, const DominatorTree &Dominators)
      : L(L), Dominators(Dominators) {
    for (const BasicBlock *Block : L.blocks())
      append_range(Body, make_pointer_range(*Block));
    L.getExitingBlocks(Exiting);
    L.getLoopLatches(Latches);
  }

  const Instruction *findObserver(const Observers &Observing) const {
    auto IsObserver = [&](const Instruction *I) {
      return Observing.contains(*I);
    };
    // A read says more about the wait than a fence does.
    const auto *Found = find_if(Body, [&](const Instruction *I) {
      return IsObserver(I) && !I->use_empty();
    });
    if (Found == Body.end())
      Found = find_if(Body, IsObserver);
    return Found == Body.end() ? nullptr : *Found;
  }

  bool exitsAreIndependent() const {
    bool TrustsLoads = none_of(
        Body, [](const Instruction *I) { return passesOnThroughMemory(*I); });
    auto IsOwn = [&](const Instruction &I) {
      // Which way a thread came to any other phi may depend on what it saw.
      if (isa<PHINode>(I))
        return I.getParent() == L.getHeader() && Latches.size() == 1;
      const auto *Load = dyn_cast<LoadInst>(&I);
      return Load ? Load->isSimple() && TrustsLoads : !I.mayReadOrWriteMemory();
    };
    return !Exiting.empty() && all_of(Exiting, [&](const BasicBlock *Block) {
      return runsInEachIteration(Block) &&
             all_of(sourcesOf(*Block->getTerminator()),
                    [&](const Instruction *I) { return IsOwn(*I); });
    });
  }

  bool isLockFree() const {
    return any_of(Body, [&](const Instruction *I) {
      const auto *Swap = dyn_cast<AtomicCmpXchgInst>(I);
      return Swap && isInvariant(Swap->getPointerOperand()) &&
             expectsLastSeen(*Swap, L) &&
             any_of(Exiting, [&](const BasicBlock *Block) {
               return runsInEachIteration(Block) &&
                      leavesOnSuccess(*Block, *Swap);
             });
    });
  }

  /// Spinning on plain memory is a race, but it works on a GPU where something
  /// in the loop keeps the compiler from reading only once.
  const Instruction *findRacyPoll() const {
    if (none_of(Body,
                [](const Instruction *I) { return I->mayWriteToMemory(); }))
      return nullptr;
    for (const BasicBlock *Block : Exiting) {
      Sources From = sourcesOf(*Block->getTerminator(), /*PassCounters=*/false);
      const auto *Poll =
          find_if(From, [&](const Instruction *I) { return rereads(*I); });
      if (Poll != From.end() && none_of(From, [&](const Instruction *I) {
            return isa<PHINode>(I) && I->getParent() == L.getHeader();
          }))
        return *Poll;
    }
    return nullptr;
  }

private:
  using Sources = SmallSetVector<const Instruction *, 16>;

  /// The instructions of the loop that Root is computed from.
  Sources sourcesOf(const Instruction &Root, bool PassCounters = true) const {
    Sources Found;
    Found.insert(&Root);
    for (size_t Next = 0; Next < Found.size(); ++Next)
      for (const Value *Operand : Found[Next]->operands())
        if (const auto *I = dyn_cast<Instruction>(Operand);
            I && L.contains(I) && (PassCounters || !testsCounter(*I)))
          Found.insert(I);
    return Found;
  }

  bool testsCounter(const Instruction &I) const {
    return isa<ICmpInst>(I) && any_of(I.operands(), [&](const Value *Operand) {
             match(Operand, m_Add(m_Value(Operand), m_Constant()));
             const auto *Phi = dyn_cast<PHINode>(Operand);
             return Phi && Phi->getParent() == L.getHeader() &&
                    any_of(Phi->incoming_values(),
                           match_fn(m_c_Add(m_Specific(Phi), m_Value())));
           });
  }

  /// Invariant code has not been hoisted yet.
  bool isInvariant(const Value *V) const {
    const auto *Root = dyn_cast<Instruction>(V);
    return !Root || !L.contains(Root) ||
           none_of(sourcesOf(*Root), [](const Instruction *I) {
             return isa<PHINode>(I) || I->mayReadOrWriteMemory();
           });
  }

  /// Whether it reads one place, which other threads can write and this one
  /// does not, in each iteration.
  bool rereads(const Instruction &I) const {
    if (const auto *Call = dyn_cast<CallInst>(&I))
      return calledPrimitive(Call) == Primitive::None &&
             Call->mayReadFromMemory() &&
             all_of(Call->args(),
                    [&](const Value *V) { return isInvariant(V); });
    const auto *Load = dyn_cast<LoadInst>(&I);
    const Value *Pointer = Load ? Load->getPointerOperand() : nullptr;
    return Load && isInvariant(Pointer) && !isPrivate(Pointer) &&
           none_of(Body, [&](const Instruction *Other) {
             return isa<StoreInst>(Other) &&
                    getLoadStorePointerOperand(Other) == Pointer;
           });
  }

  bool runsInEachIteration(const BasicBlock *Block) const {
    return all_of(Latches, [&](const BasicBlock *Latch) {
      return Dominators.dominates(Block, Latch);
    });
  }

  bool leavesOnSuccess(const BasicBlock &Block,
                       const AtomicCmpXchgInst &Swap) const {
    const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Branch)
      return false;
    const Value *Condition = Branch->getCondition();
    bool LeavesIfTrue = !L.contains(Branch->getSuccessor(0));
    if (match(Condition, m_Not(m_Value(Condition))))
      LeavesIfTrue = !LeavesIfTrue;
    if (match(Condition, m_ExtractValue<1>(m_Specific(&Swap))))
      return LeavesIfTrue;
    CmpPredicate Test;
    return match(Condition, m_c_ICmp(Test, m_ExtractValue<0>(m_Specific(&Swap)),
                                     m_Specific(Swap.getCompareOperand()))) &&
           Test == (LeavesIfTrue ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE);
  }

  const Loop &L;
  const DominatorTree &Dominators;
  SmallVector<const Instruction *> Body;
  SmallVector<BasicBlock *> Exiting, Latches;
};

const Instruction *findPossibleWait(const Loop &L, const Observers &Observing,
                                    const DominatorTree &Dominators,
                                    ScalarEvolution &Evolution) {
  WaitSearch Search(L, Dominators);
  const Instruction *Observer = Search.findObserver(Observing);
  if (Observer && Search.isLockFree())
    return nullptr;
  if (!Observer || Search.exitsAreIndependent())
    Observer = Search.findRacyPoll();
  unsigned MostIterations =
      Observer ? Evolution.getSmallConstantMaxTripCount(&L) : 0;
  return MostIterations != 0 && MostIterations <= FewIterations ? nullptr
                                                                : Observer;
}

} // namespace

bool observesOtherThreads(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !Load->isSimple() && !isPrivate(Load->getPointerOperand());
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
}

Observers::Observers(Module &M)
    : Functions(functionsReaching(M, observesDirectly)) {}

bool Observers::contains(const Instruction &I) const {
  return observesDirectly(I) || Functions.mayBeCalledBy(I);
}

bool refreshesLoads(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return isAcquireOrStronger(Load->getOrdering());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isAcquireOrStronger(Update->getOrdering());
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return isAcquireOrStronger(Swap->getMergedOrdering());
  using enum Primitive;
  return isa<FenceInst>(I) ||
         is_contained({Sleep, Yield, NamedBarrier}, calledPrimitive(&I));
}

bool expectsLastSeen(const AtomicCmpXchgInst &Swap, const Loop &L) {
  auto Bits = [](const Value *V) {
    while (isa<BitCastInst, FreezeInst>(V))
      V = cast<User>(V)->getOperand(0);
    return V;
  };
  auto IsFresh = [&](const Value *V) {
    const auto *Load = dyn_cast<LoadInst>(V);
    return Load ? L.contains(Load) &&
                      Load->getPointerOperand() == Swap.getPointerOperand()
                : match(V, m_ExtractValue<0>(m_Specific(&Swap)));
  };
  const Value *Expected = Bits(Swap.getCompareOperand());
  const auto *Carried = dyn_cast<PHINode>(Expected);
  if (!Carried || Carried->getParent() != L.getHeader())
    return IsFresh(Expected);
  return all_of(Carried->incoming_values(), [&](const Use &Incoming) {
    return !L.contains(Carried->getIncomingBlock(Incoming)) ||
           IsFresh(Bits(Incoming));
  });
}

Value *createYield(IRBuilderBase &B, const Instruction &Observer) {
  return createPrimitive(B, Primitive::Yield, B.getVoidTy(),
                         B.CreateGlobalString(sourcePosition(Observer)));
}

SmallVector<WaitingLoop> findWaitingLoops(Function &F,
                                          const Observers &Observing,
                                          DominatorTree &Dominators,
                                          LoopInfo &Loops) {
  SmallVector<WaitingLoop> Found;
  if (Loops.empty())
    return Found;
  TargetLibraryInfoImpl Libraries(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(Libraries, &F);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Dominators, Loops);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (const Instruction *Observer =
            findPossibleWait(*L, Observing, Dominators, Evolution))
      Found.push_back({L, Observer});
  return Found;
}

} // namespace gpucc
