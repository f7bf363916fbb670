#include "instrument/BarrierLoops.h"

#include "instrument/Markers.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Announcement {
  Constant *Site;
  SmallVector<Instruction *> Barriers;
  SmallVector<Loop::Edge> Exits;
};

/// Where control goes after an edge, if that is known. Clang leaves nested
/// scopes through one block, which switches on where it came from.
const BasicBlock *blockAfter(const BasicBlock *From, const BasicBlock *To) {
  const Instruction *End = To->getTerminator();
  Value *Test = isa<SwitchInst, BranchInst>(End) ? End->getOperand(0) : nullptr;
  if (auto *Compare = dyn_cast_or_null<ICmpInst>(Test))
    Test = simplifyICmpInst(Compare->getPredicate(),
                            Compare->getOperand(0)->DoPHITranslation(To, From),
                            Compare->getOperand(1), To->getDataLayout());
  const auto *Known =
      Test ? dyn_cast<ConstantInt>(Test->DoPHITranslation(To, From)) : nullptr;
  if (!Known)
    return To->getSingleSuccessor();
  const auto *Switch = dyn_cast<SwitchInst>(End);
  return Switch ? Switch->findCaseValue(Known)->getCaseSuccessor()
                : End->getSuccessor(Known->isZero());
}

bool onlyReturns(const BasicBlock *From, const BasicBlock *Block) {
  SmallPtrSet<const BasicBlock *, 4> Seen;
  for (; Block && Seen.insert(Block).second;
       From = std::exchange(Block, blockAfter(From, Block))) {
    if (any_of(*Block, [](const Instruction &I) {
          return I.mayWriteToMemory() && !I.isLifetimeStartOrEnd() &&
                 markerOf(&I) == Marker::None;
        }))
      return false;
    if (isa<ReturnInst>(Block->getTerminator()))
      return true;
  }
  return false;
}

/// A thread that returns from the middle of a loop means to leave the others to
/// their barriers. LLVM may have merged that test with the loop's own.
bool isEarlyReturn(const Loop &L, Loop::Edge Exit) {
  using namespace PatternMatch;
  auto [From, To] = Exit;
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  bool IsLoopTest = (From == L.getHeader() || L.isLoopLatch(From)) && Branch &&
                    !match(Branch->getCondition(), m_LogicalOp());
  return !IsLoopTest && onlyReturns(From, To);
}

} // namespace

void announceBarrierLoops(const LoopInfo &Loops, SiteTable &Sites) {
  SmallVector<Announcement> Found;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    Announcement New = {};
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (is_contained({Primitive::Barrier, Primitive::BarrierCount},
                         calledPrimitive(&I)))
          New.Barriers.push_back(&I);
    if (New.Barriers.empty())
      continue;
    L->getExitEdges(New.Exits);
    erase_if(New.Exits,
             [&](Loop::Edge Exit) { return isEarlyReturn(*L, Exit); });
    if (New.Exits.empty())
      continue;
    New.Site = Sites.add(*New.Exits.front().first->getTerminator());
    Found.push_back(std::move(New));
  }
  // One edge may leave several loops.
  DenseMap<Loop::Edge, BasicBlock *> OnEdges;
  for (const Announcement &Each : Found) {
    auto Announce = [&](Instruction *Before, bool Leaves) {
      IRBuilder<> B(Before);
      callService(B, "check_loop", B.getVoidTy(),
                  {Each.Site, B.getInt32(Leaves)});
    };
    for (Instruction *Barrier : Each.Barriers)
      Announce(Barrier, false);
    for (Loop::Edge Exit : Each.Exits) {
      BasicBlock *&OnEdge = OnEdges[Exit];
      if (!OnEdge)
        OnEdge = SplitBlockPredecessors(Exit.second, Exit.first, ".left");
      Announce(OnEdge->getTerminator(), true);
    }
  }
}

} // namespace gpucc
