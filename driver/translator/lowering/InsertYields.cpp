// Threads are not preempted, so every loop that may wait yields on its back
// edge: each time if it looks like polling, and otherwise now and then.
//
// This runs before loops are rotated. Afterwards the back edge may lie between
// taking a token and putting it back, and waiters would starve each other.
#include "lowering/Lowering.h"
#include "lowering/PollingLoops.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Few loops that only work run this long, so that few ever yield.
constexpr unsigned IterationsBeforeFirstYield = 256;
constexpr unsigned IterationsBetweenYields = 16;

struct Wait {
  BasicBlock *Header;
  SmallVector<BasicBlock *, 2> Latches;
  const Instruction *Observer;
  bool IsLikely;
};

void yieldNowAndThen(const Wait &Found, BasicBlock *Latch) {
  IRBuilder<> B(Found.Header, Found.Header->begin());
  PHINode *Left = B.CreatePHI(B.getInt32Ty(), 2, "until.yield");
  Instruction *BackEdge = Latch->getTerminator();
  B.SetInsertPoint(BackEdge);
  Value *Fewer = B.CreateSub(Left, B.getInt32(1));
  Instruction *Then = SplitBlockAndInsertIfThen(
      B.CreateIsNull(Fewer), BackEdge, /*Unreachable=*/false,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  B.SetInsertPoint(Then);
  createYield(B, *Found.Observer);
  B.SetInsertPoint(BackEdge);
  PHINode *Next = B.CreatePHI(B.getInt32Ty(), 2);
  Next->addIncoming(Fewer, Latch);
  Next->addIncoming(B.getInt32(IterationsBetweenYields), Then->getParent());
  for (BasicBlock *From : predecessors(Found.Header))
    Left->addIncoming(From == Next->getParent()
                          ? static_cast<Value *>(Next)
                          : B.getInt32(IterationsBeforeFirstYield),
                      From);
}

/// A cycle with several entries has no loop to analyse.
void findIrreducibleWaits(Function &F, const DominatorTree &Dominators,
                          const Observers &Observing,
                          SmallVectorImpl<Wait> &Waits) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  for (auto [From, To] : BackEdges) {
    if (Dominators.dominates(To, From))
      continue;
    auto Observer = find_if(instructions(F), [&](const Instruction &I) {
      return Observing.contains(I) &&
             isPotentiallyReachable(To, I.getParent()) &&
             isPotentiallyReachable(I.getParent(), From);
    });
    if (Observer != inst_end(F))
      Waits.push_back({const_cast<BasicBlock *>(To),
                       {const_cast<BasicBlock *>(From)},
                       &*Observer,
                       /*IsLikely=*/true});
  }
}

SmallVector<Wait> findWaits(Function &F, const Observers &Observing) {
  DominatorTree Dominators(F);
  SmallVector<Wait> Waits;
  findIrreducibleWaits(F, Dominators, Observing, Waits);
  LoopInfo Loops(Dominators);
  for (const WaitingLoop &Found :
       findWaitingLoops(F, Observing, Dominators, Loops)) {
    Waits.push_back({Found.L->getHeader(),
                     {},
                     Found.Observer,
                     looksLikePolling(Found, Observing)});
    Found.L->getLoopLatches(Waits.back().Latches);
  }
  return Waits;
}

} // namespace

void insertYields(Module &M, const DeviceOptions &) {
  Observers Observing(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    SmallVector<Wait> Waits = findWaits(F, Observing);
    // All back edges get their own blocks first, since loops may share a latch.
    for (Wait &Found : Waits)
      if (Found.Latches.size() > 1 || !Found.Latches[0]->getSingleSuccessor())
        Found.Latches = {
            SplitBlockPredecessors(Found.Header, Found.Latches, ".again")};
    for (const Wait &Found : Waits) {
      IRBuilder<> B(Found.Latches[0]->getTerminator());
      if (Found.IsLikely)
        createYield(B, *Found.Observer);
      else
        yieldNowAndThen(Found, Found.Latches[0]);
    }
    expandPrimitives(F, [](IRBuilderBase &B, Primitive P, CallInst &Call) {
      return P == Primitive::Sleep ? createYield(B, Call) : nullptr;
    });
  }
}

void yieldInEndlessLoops(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    LoopInfo Loops{DominatorTree(F)};
    for (Loop *L : Loops.getLoopsInPreorder()) {
      SmallVector<BasicBlock *> Exiting;
      L->getExitingBlocks(Exiting);
      Instruction *Branch = L->getHeader()->getTerminator();
      if (all_of(Exiting, [&](BasicBlock *Block) {
            return Block == L->getHeader() &&
                   L->isLoopInvariant(Branch->getOperand(0));
          })) {
        IRBuilder<> B(Branch);
        createYield(B, *Branch);
      }
    }
  }
}

} // namespace gpucc
