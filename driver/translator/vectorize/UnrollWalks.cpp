#include "vectorize/UnrollWalks.h"

#include "support/Optimizer.h"
#include "vectorize/AccessPattern.h"
#include "vectorize/LinearAddress.h"
#include "vectorize/Normalize.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// A longer body hides its gathers behind its arithmetic.
constexpr unsigned LongestBody = 48;
constexpr unsigned Copies = 4;
constexpr const char *RemainderAttribute = "gpucc.remainder";

bool advancesByItsSize(const LoadInst &Load, const Loop &L) {
  uint64_t Advance = 0;
  for (auto [Term, Factor] :
       LinearAddress(Load.getPointerOperand(), Load.getDataLayout()).Factors) {
    if (L.isLoopInvariant(Term.first))
      continue;
    const auto *Counter = dyn_cast<PHINode>(Term.first);
    uint64_t Step = 0;
    if (!Counter || !match(Counter->getIncomingValueForBlock(L.getLoopLatch()),
                           m_Add(m_Specific(Counter), m_ConstantInt(Step))))
      return false;
    Advance += Factor * Step;
  }
  return Advance == accessedBytes(Load);
}

bool isWalk(const Loop &L, const Shapes &Known) {
  const BasicBlock &Body = *L.getHeader();
  auto Walks = [&](const Instruction &I) {
    const auto *Load = dyn_cast<LoadInst>(&I);
    return Load && !Known.Arrays.arrayOf(Load->getPointerOperand()) &&
           liesFarApart(I, Known) && advancesByItsSize(*Load, L);
  };
  return L.getNumBlocks() == 1 && Body.size() <= LongestBody &&
         !Known.diverges(&L) &&
         all_of(Body,
                [&](const Instruction &I) {
                  return leavesMemoryAlone(I, Known.Arrays);
                }) &&
         any_of(Body, Walks);
}

/// The headers of the loops to unroll, as they look to a typical gang.
SmallVector<BasicBlock *> findWalks(Function &F) {
  ScalarKernel Scalar(F);
  SmallVector<BasicBlock *> Headers;
  if (Scalar.Control.loops().empty())
    return Headers;
  Shapes Known(Scalar, TypicalGang);
  for (Loop *L : Scalar.Control.loops().getLoopsInPreorder())
    if (isWalk(*L, Known))
      Headers.push_back(L->getHeader());
  return Headers;
}

} // namespace

void unrollWalks(Function &F, Optimizer &Passes) {
  SmallVector<BasicBlock *> Headers = findWalks(F);
  if (Headers.empty())
    return;
  {
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
    TargetLibraryInfo Functions(Library);
    AssumptionCache Assumptions(F);
    ScalarEvolution Evolution(F, Functions, Assumptions, Dominators, Loops);
    TargetTransformInfo Target = Passes.targetInfo(F);
    OptimizationRemarkEmitter Remarks(&F);
    UnrollLoopOptions Options{};
    Options.Count = Copies;
    Options.Runtime = Options.AllowExpensiveTripCount = true;
    for (BasicBlock *Header : Headers) {
      Loop *Remainder = nullptr;
      UnrollLoop(Loops.getLoopFor(Header), Options, &Loops, &Evolution,
                 &Dominators, &Assumptions, &Target, &Remarks,
                 /*PreserveLCSSA=*/true, &Remainder);
      if (Remainder)
        addStringMetadataToLoop(Remainder, RemainderAttribute, 1);
    }
  }
  relateAddresses(F);
  Passes.run(F, "adce");
  normalizeControlFlow(F, Passes);
}

bool isRemainder(const Loop &L) {
  return getBooleanLoopAttribute(&L, RemainderAttribute);
}

} // namespace gpucc
