#include "vectorize/FinishVectorCode.h"

#include "Optimizer.h"
#include "vectorize/Widen.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Cleanup = "sroa<preserve-cfg>,early-cse<memssa>,"
                                  "instcombine<no-verify-fixpoint>,simplifycfg";
constexpr StringLiteral LoopOptimization =
    "jump-threading,correlated-propagation,loop-mssa(licm,simple-loop-unswitch)"
    ",loop(indvars,loop-deletion),"
    "loop-unroll<O2;no-partial;no-runtime;no-peeling;no-upperbound>,gvn,"
    "instcombine<no-verify-fixpoint>,dse,"
    "loop-mssa(licm),adce,simplifycfg";
/// Past this size, the loop passes would cost more than the kernel gains.
constexpr unsigned LargestOptimized = 8000;

bool isPermute(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledOperand()->getName() == PermuteFunction;
}

Value *lowerPermute(CallInst &Call) {
  IRBuilder<> B(&Call);
  Value *Values = Call.getArgOperand(0), *Sources = Call.getArgOperand(1);
  auto *Ty = cast<FixedVectorType>(Call.getType());
  unsigned Width = Ty->getNumElements();
  Sources = B.CreateAnd(Sources, Width - 1);
  if (isa<Constant>(Sources))
    return B.CreateShuffleVector(Values, PoisonValue::get(Ty), Sources);
  Value *Copy =
      new AllocaInst(Ty, 0, "", Call.getFunction()->getEntryBlock().begin());
  B.CreateStore(Values, Copy);
  return B.CreateMaskedGather(
      Ty, B.CreateGEP(Ty->getElementType(), Copy, B.CreateFreeze(Sources)),
      Align(sizeof(uint32_t)));
}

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

bool isMask(const Value &V) {
  return V.getType()->isVectorTy() &&
         V.getType()->getScalarType()->isIntegerTy(1);
}

/// Without mask registers, a vector of flags that passes between blocks is
/// packed into bytes and unpacked again. As whole words it stays as compared.
void widenMasks(Function &F) {
  SmallVector<Instruction *> Masks;
  for (Instruction &I : instructions(F))
    if (isMask(I) && (isa<PHINode>(I) || I.isUsedOutsideOfBlock(I.getParent())))
      Masks.push_back(&I);
  IRBuilder<> B(F.getContext());
  auto Widen = [&](Value *Mask) {
    return B.CreateSExt(Mask, Mask->getType()->getWithNewBitWidth(32));
  };

  DenseMap<Value *, Value *> Wide;
  for (Instruction *Mask : Masks) {
    B.SetInsertPoint(isa<PHINode>(Mask) ? Mask->getIterator()
                                        : *Mask->getInsertionPointAfterDef());
    Wide[Mask] = isa<PHINode>(Mask)
                     ? B.CreatePHI(Mask->getType()->getWithNewBitWidth(32), 2)
                     : Widen(Mask);
  }
  for (Instruction *Mask : Masks) {
    auto *Phi = dyn_cast<PHINode>(Mask);
    for (unsigned Edge = 0; Phi && Edge < Phi->getNumIncomingValues(); ++Edge) {
      Value *Incoming = Phi->getIncomingValue(Edge);
      BasicBlock *From = Phi->getIncomingBlock(Edge);
      B.SetInsertPoint(From->getTerminator());
      if (!Wide.contains(Incoming))
        Wide[Incoming] = Widen(Incoming);
      cast<PHINode>(Wide.at(Phi))->addIncoming(Wide.at(Incoming), From);
    }
  }
  for (Instruction *Mask : Masks)
    for (Use &U : make_early_inc_range(Mask->uses())) {
      auto *User = cast<Instruction>(U.getUser());
      if (isa<PHINode>(User) ||
          (User->getParent() == Mask->getParent() && !isa<PHINode>(Mask)))
        continue;
      B.SetInsertPoint(User);
      U.set(B.CreateIsNeg(Wide.at(Mask)));
    }
}

} // namespace

void finishVectorCode(Function &RunBlocks) {
  runPasses(RunBlocks, Cleanup);
  if (RunBlocks.getInstructionCount() <= LargestOptimized)
    runPasses(RunBlocks, LoopOptimization);
  for (Instruction &I : make_early_inc_range(instructions(RunBlocks)))
    if (isPermute(I)) {
      I.replaceAllUsesWith(lowerPermute(cast<CallInst>(I)));
      I.eraseFromParent();
    } else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
               Call && Call->getIntrinsicID() == Intrinsic::masked_gather) {
      localizeAddresses(I);
    }
  if (targetInfoFor(RunBlocks).getRegisterBitWidth(
          TargetTransformInfo::RGK_FixedWidthVector) < 512)
    widenMasks(RunBlocks);
  runPasses(RunBlocks, "adce");
}

} // namespace gpucc
