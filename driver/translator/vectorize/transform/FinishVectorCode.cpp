// Optimises a kernel's block loops and readies them for the code generator.
#include "support/CodeGenerator.h"
#include "vectorize/Budget.h"
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/CodeSize.h"
#include "vectorize/plan/Machine.h"
#include "vectorize/transform/Permutes.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Cleanup = "sroa<preserve-cfg>,early-cse<memssa>,"
                                  "instcombine<no-verify-fixpoint>,simplifycfg";
/// InstCombine revisits long chains of arithmetic again and again.
constexpr StringLiteral QuickCleanup =
    "sroa<preserve-cfg>,early-cse,simplifycfg";
constexpr StringLiteral LoopOptimization =
    "jump-threading,correlated-propagation,loop-mssa(licm,simple-loop-unswitch)"
    ",loop(indvars,loop-deletion),"
    "loop-unroll<O2;no-partial;no-runtime;no-peeling;no-upperbound>,gvn,"
    "instcombine<no-verify-fixpoint>,dse,"
    "loop-mssa(licm),adce,simplifycfg";

/// The code generator sees one block at a time, and uses 32-bit indices in a
/// gather only if it sees where the addresses come from.
void localizeAddresses(Instruction &User, unsigned Depth = 3) {
  for (Use &U : User.operands()) {
    auto *Source = dyn_cast<Instruction>(U.get());
    if (!Source || !Source->getType()->isVectorTy() ||
        !isa<GetElementPtrInst, SExtInst, ZExtInst>(Source) || Depth == 0)
      continue;
    if (Source->getParent() != User.getParent()) {
      Source = Source->clone();
      Source->insertBefore(User.getIterator());
      U.set(Source);
    }
    localizeAddresses(*Source, Depth - 1);
  }
}

/// The code generator would turn a load, a blend and a store into a masked
/// store, which is far slower without mask registers.
void keepBlends(Function &F) {
  using namespace PatternMatch;
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I))
      if (auto *Blend = dyn_cast<SelectInst>(Store->getValueOperand());
          Blend && Blend->getType()->isVectorTy() &&
          any_of(Blend->operand_values(),
                 match_fn(m_Load(m_Specific(Store->getPointerOperand())))))
        exemptFromOptimization(Store);
}

/// LLVM 22's x86 code generator loses the sign of a product of two shorts that
/// is shifted right as 64 bits and then truncated. In 32 bits it does not.
void narrowShiftedProducts(Function &F) {
  using namespace PatternMatch;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *X, *Y;
    uint64_t Amount = 0;
    auto Product = m_Mul(m_Value(X), m_Value(Y));
    auto IsShort = [&](Value *V) {
      return ComputeMaxSignificantBits(V, F.getDataLayout()) <= 16;
    };
    if (!I.getType()->isVectorTy() || !I.getType()->isIntOrIntVectorTy(64) ||
        !match(&I, m_Shr(m_CombineOr(Product, m_Freeze(Product)),
                         m_ConstantInt(Amount))) ||
        Amount <= 16 || Amount >= 64 || !IsShort(X) || !IsShort(Y))
      continue;
    IRBuilder<> B(&I);
    Type *Words = I.getType()->getWithNewBitWidth(32);
    Value *Narrow =
        B.CreateMul(B.CreateTrunc(X, Words), B.CreateTrunc(Y, Words));
    Value *Shifted = B.CreateSExt(
        B.CreateAShr(B.CreateFreeze(Narrow), std::min<uint64_t>(Amount, 31)),
        I.getType());
    if (I.getOpcode() == Instruction::LShr)
      Shifted = B.CreateAnd(Shifted, UINT64_MAX >> Amount);
    I.replaceAllUsesWith(Shifted);
    I.eraseFromParent();
  }
}

/// Makes a mask of equal flags from an integer. LLVM would build two such rows
/// into one mask register bit by bit.
void broadcastFlagsAsIntegers(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Flag = isa<ShuffleVectorInst>(I) ? getSplatValue(&I) : nullptr;
    if (!Flag || !Flag->getType()->isIntegerTy(1))
      continue;
    IRBuilder<> B(&I);
    Type *Bits =
        B.getIntNTy(cast<FixedVectorType>(I.getType())->getNumElements());
    I.replaceAllUsesWith(
        B.CreateBitCast(B.CreateSExt(Flag, Bits), I.getType()));
    I.eraseFromParent();
  }
}

void localizeGathers(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call &&
        is_contained({Intrinsic::masked_gather, Intrinsic::masked_scatter},
                     Call->getIntrinsicID()))
      localizeAddresses(I);
}

} // namespace

void optimizeVectorCode(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    if (measureCode(F, machineFor(Passes.targetInfo(F)).RegisterBits)
            .Operations > budget::OptimizedOperations) {
      Passes.run(F, QuickCleanup);
      return Record.Savings.push_back("little optimisation");
    }
    Passes.run(F, Cleanup);
    if (F.getInstructionCount() <= budget::LoopOptimizedInstructions &&
        countLoops(F) <= budget::OptimizedLoops)
      Passes.run(F, LoopOptimization);
    else
      Record.Savings.push_back("no loop optimisation");
  });
}

void finishVectorCode(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    F.addFnAttr(TopDownAttribute);
    const Machine &Cpu = machineFor(Passes.targetInfo(F));
    // Once it has begun to spill, LLVM can no longer align the frame.
    F.addFnAttr(Attribute::getWithStackAlignment(F.getContext(),
                                                 Align(Cpu.RegisterBits / 8)));
    localizeGathers(F);
    lowerPermutes(F, Cpu);
    narrowShiftedProducts(F);
    if (Cpu.HasMaskRegisters)
      broadcastFlagsAsIntegers(F);
    else
      keepBlends(F);
    if (countLoops(F) > budget::OptimizedLoops)
      F.addFnAttr(ManyLoopsAttribute);
    if (CodeSize Size = measureCode(F, Cpu.RegisterBits);
        Size.Operations + Size.Quadratic > budget::OptimizedOperations) {
      leaveUnoptimized(F);
      Record.Savings.push_back("quick code generation");
    }
  });
}

} // namespace gpucc
