// A thread of a matrix product keeps dozens of sums, and adds one term to each
// in turn. They do not fit into a processor's registers, so each term would
// cost a load and a store. Here a few sums get several terms before the next
// few get theirs. Each sum keeps the order of its own terms.
//
//   for k: for i: sum[i] += p[k][i] * q[k]   ->   for i: for k: ...
#include "vectorize/Budget.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/plan/Machine.h"
#include "vectorize/transform/Unroll.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// Fewer fit into registers anyway.
constexpr unsigned FewestSums = 24;
constexpr unsigned FewestTerms = 4, UnrolledTerms = 8;

/// The steps of one sum. Each is the only user of the one before.
using Sum = SmallVector<Instruction *, UnrolledTerms>;

/// The step that adds a product to the value, if that is its only use.
Instruction *nextStep(Value *Partial, const BasicBlock &Block) {
  auto *Step = Partial->hasOneUse()
                   ? dyn_cast<Instruction>(Partial->user_back())
                   : nullptr;
  return Step && Step->getParent() == &Block &&
                 match(Step, m_Intrinsic<Intrinsic::fma>(m_Value(), m_Value(),
                                                         m_Specific(Partial)))
             ? Step
             : nullptr;
}

bool carriesManySums(const Loop &L) {
  BasicBlock &Body = *L.getHeader();
  auto GetsOneTerm = [&](PHINode &Phi) {
    return nextStep(&Phi, Body) == Phi.getIncomingValueForBlock(&Body);
  };
  return L.getNumBlocks() == 1 &&
         count_if(Body.phis(), GetsOneTerm) >= FewestSums &&
         none_of(Body, [](Instruction &I) { return I.mayHaveSideEffects(); });
}

SmallVector<BasicBlock *> findLoopsToUnroll(Function &F) {
  LoopInfo Loops{DominatorTree(F)};
  SmallVector<BasicBlock *> Headers;
  uint64_t Growth = 0;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!carriesManySums(*L))
      continue;
    Growth += (UnrolledTerms - 1) * L->getHeader()->size();
    if (Growth <= budget::FoldingGrowth)
      Headers.push_back(L->getHeader());
  }
  return Headers;
}

/// In the order of their first steps.
SmallVector<Sum, 0> findSums(BasicBlock &Block) {
  SmallVector<Sum, 0> Sums;
  SmallPtrSet<Instruction *, 16> Seen;
  for (Instruction &I : Block) {
    if (!match(&I, m_Intrinsic<Intrinsic::fma>()) || Seen.contains(&I))
      continue;
    Sum Steps;
    for (Instruction *Step = &I; Step; Step = nextStep(Step, Block))
      Steps.push_back(Step);
    Seen.insert_range(Steps);
    if (Steps.size() >= FewestTerms)
      Sums.push_back(Steps);
  }
  return Sums;
}

/// All factors will be live at once, which pays only if the sums share them.
bool shareFactors(ArrayRef<Sum> Sums) {
  SmallPtrSet<Value *, 16> Factors;
  size_t Terms = 0;
  for (const Sum &Steps : Sums)
    for (Instruction *Step : Steps) {
      Factors.insert_range(ArrayRef{Step->getOperand(0), Step->getOperand(1)});
      ++Terms;
    }
  return 2 * Factors.size() <= Terms;
}

/// Moves the sums that are under way together to where the last of them ends.
void regroup(ArrayRef<Sum> Sums, unsigned SumsInGroup) {
  Instruction *Last = Sums.front().back();
  for (const Sum &Steps : Sums)
    if (Last->comesBefore(Steps.back()))
      Last = Steps.back();
  Instruction *End = Last->getNextNode();
  auto IsNeededEarlier = [&](const Sum &Steps) {
    return any_of(Steps.back()->users(), [&](User *U) {
      auto *I = cast<Instruction>(U);
      return !isa<PHINode>(I) && I->getParent() == End->getParent() &&
             I->comesBefore(End);
    });
  };
  if (Sums.size() < FewestSums || any_of(Sums, IsNeededEarlier) ||
      !shareFactors(Sums))
    return;
  for (; !Sums.empty();
       Sums = Sums.drop_front(std::min<size_t>(SumsInGroup, Sums.size()))) {
    ArrayRef<Sum> Group = Sums.take_front(SumsInGroup);
    for (size_t Term = 0, Moved = 1; std::exchange(Moved, 0); ++Term)
      for (const Sum &Steps : Group)
        if (Term < Steps.size()) {
          Steps[Term]->moveBefore(End->getIterator());
          ++Moved;
        }
  }
}

} // namespace

void groupAccumulators(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &) {
    unrollPartly(F, findLoopsToUnroll(F), UnrolledTerms, Passes);
    for (BasicBlock &Block : F) {
      SmallVector<Sum, 0> Sums = findSums(Block);
      for (ArrayRef<Sum> Rest = Sums; !Rest.empty();) {
        ArrayRef<Sum> Together = Rest.take_while([&](const Sum &Steps) {
          return Steps.front()->comesBefore(Rest.front().back());
        });
        Rest = Rest.drop_front(Together.size());
        regroup(Together, machineFor(Passes.targetInfo(F)).SumsInGroup);
      }
    }
  });
}

} // namespace gpucc
