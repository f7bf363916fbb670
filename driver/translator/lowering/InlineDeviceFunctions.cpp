// Inlines device functions into their callers, callees first. The vectoriser
// works on one function, and runs a remaining call lane by lane, so only
// recursion, __noinline__ and runaway growth keep a call.
#include "lowering/CallReach.h"
#include "lowering/CanonicalNans.h"
#include "lowering/Lowering.h"
#include "lowering/OrderSums.h"
#include "lowering/Primitives.h"
#include "support/Optimizer.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The most instructions that the extra copies of one function may add up to.
constexpr unsigned GrowthLimit = 20000;
constexpr unsigned AlwaysSmall = 150;
/// Inlining makes indirect calls direct, which another round then inlines.
constexpr unsigned MaxRounds = 3;

/// On a function whose repeated operations are merged, too late for orderSums.
constexpr StringLiteral OrderedAttribute = "gpucc-sums-ordered";

class Inliner {
public:
  Inliner(Module &M, Optimizer &Passes) : M(M), Passes(Passes) {}

  /// Returns whether another round would find more.
  bool runRound(bool First) {
    SmallVector<Function *> CalleesFirst;
    CallGraph Graph(M);
    for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle)
      for (CallGraphNode *Node : *Cycle)
        if (Function *F = Node->getFunction(); F && !F->isDeclaration()) {
          CalleesFirst.push_back(F);
          if (Cycle.hasCycle())
            Kept.insert(F);
        }

    bool FoundMore = false;
    for (Function *F : CalleesFirst) {
      SmallVector<CallInst *> Calls = inlinableCalls(*F);
      if (!First && Calls.empty())
        continue;
      // A kernel's entry adds nothing to the body that it calls.
      const bool Orders =
          !isKernel(*F) || any_of(instructions(*F), IsaPred<BinaryOperator>);
      for (CallInst *Call : Calls) {
        Function *Callee = Call->getCalledFunction();
        InlineFunctionInfo Info;
        if (!InlineFunction(*Call, Info).isSuccess())
          Kept.insert(Callee);
      }
      markPartsOfStructures(*F);
      Passes.run(*F, "sroa<modify-cfg>");
      if (Orders && !F->hasFnAttribute(OrderedAttribute)) {
        sinkCanonicalizations(*F);
        orderSums(*F);
      }
      F->addFnAttr(OrderedAttribute);
      Passes.run(*F, "early-cse,simplifycfg");
      mergeMemorySpaces(*F);
      FoundMore |= !inlinableCalls(*F).empty();
      if (!isWorthInlining(*F))
        Kept.insert(F);
    }
    return FoundMore;
  }

private:
  /// Libraries wrap each atomic in a test of its address, to choose among
  /// instructions that are one and the same here.
  void mergeMemorySpaces(Function &F) const {
    if (!Passes.options().Check && F.getInstructionCount() <= AlwaysSmall &&
        callsPrimitive(F, Primitive::IsShared))
      Passes.run(F, "simplifycfg<hoist-common-insts>,dce");
  }

  static bool isWorthInlining(Function &F) {
    // A barrier or warp operation behind a call would cost a kernel its
    // vectors.
    if (F.isConvergent())
      return true;
    unsigned Size = F.getInstructionCount();
    return !F.hasFnAttribute(Attribute::NoInline) &&
           (Size <= AlwaysSmall ||
            uint64_t{Size} * F.getNumUses() <= Size + GrowthLimit);
  }

  SmallVector<CallInst *> inlinableCalls(Function &F) const {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && Callee != &F && !Callee->isDeclaration() &&
            !Callee->isVarArg() && !Kept.contains(Callee))
          Calls.push_back(Call);
    return Calls;
  }

  Module &M;
  Optimizer &Passes;
  SmallPtrSet<Function *, 16> Kept;
};

} // namespace

void inlineDeviceFunctions(Module &M, Optimizer &Passes) {
  // Kernels are roots whatever their linkage, which the call graph and dead
  // code removal would not know.
  SmallVector<std::pair<Function *, GlobalValue::LinkageTypes>> Linkages;
  for (Function *Kernel : kernelsOf(M)) {
    Linkages.emplace_back(Kernel, Kernel->getLinkage());
    Kernel->setLinkage(GlobalValue::ExternalLinkage);
  }
  Inliner Rounds(M, Passes);
  bool More = true;
  for (unsigned Round = 0; More && Round < MaxRounds; ++Round) {
    More = Rounds.runRound(Round == 0);
    Passes.run(M, "globaldce");
  }
  for (auto [Kernel, Linkage] : Linkages)
    Kernel->setLinkage(Linkage);
}

} // namespace gpucc
