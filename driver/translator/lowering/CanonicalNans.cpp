#include "lowering/CanonicalNans.h"

#include "lowering/BindDeviceLibrary.h"
#include "lowering/NanFlow.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr uint32_t GpuNan = 0x7fffffff;

bool isFloat(const Value *V) { return V->getType()->isFloatTy(); }

void canonicalizeUse(Use &U) {
  auto *User = cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(User);
  IRBuilder<> B(Phi ? Phi->getIncomingBlock(U)->getTerminator() : User);
  Value *Canonical = canonicalizeNan(B, U);
  if (Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), Canonical);
  else
    U.set(Canonical);
}

/// Its own code works on bits, and needs no more than its results marked.
void markLibraryResults(Function &F) {
  const bool Computes =
      !F.getName().contains("texture") &&
      (any_of(make_pointer_range(F.args()), isFloat) ||
       F.getName().contains("norm") || F.getName().contains("cvt_f16_to_f32"));
  if (!Computes)
    return;
  for (Instruction &I : instructions(F))
    if (isa<ReturnInst, StoreInst>(I) && I.getNumOperands() > 0 &&
        isFloat(I.getOperand(0)))
      canonicalizeUse(I.getOperandUse(0));
}

void markOperations(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isFloat(&I) || !(isArithmetic(I) || changesOnlySign(I)) ||
        all_of(I.users(), [](User *U) { return isArithmetic(*U); }))
      continue;
    IRBuilder<> B(I.getNextNode());
    B.SetCurrentDebugLocation(I.getDebugLoc());
    Value *Canonical = canonicalizeNan(B, &I);
    I.replaceUsesWithIf(Canonical,
                        [&](Use &U) { return U.getUser() != Canonical; });
  }
}

/// Gives the plain value to each use that does not need the canonical one.
void bypassCanonicalizations(const NanFlow &Flow) {
  SmallVector<Use *> Bypassing;
  for (Instruction *Call : Flow.canonicalizations())
    for (Use &U : Call->uses())
      if (!Flow.needsCanonical(U))
        Bypassing.push_back(&U);
  for (Use *U : Bypassing)
    while (isCanonicalization(*U))
      U->set(cast<Instruction>(*U)->getOperand(0));
  for (Instruction *Call : Flow.canonicalizations())
    if (Call->use_empty())
      Call->eraseFromParent();
}

} // namespace

Value *canonicalizeNan(IRBuilderBase &B, Value *X) {
  return B.CreateUnaryIntrinsic(Intrinsic::canonicalize, X);
}

void markComputedFloats(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    if (F.getName().starts_with(DeviceLibraryPrefix))
      markLibraryResults(F);
    else
      markOperations(F);
  }
}

void sinkCanonicalizations(Function &F) {
  const NanFlow Flow(F, NanFlow::ResultsAreMarked);
  SmallVector<Use *> Deferred;
  for (Value *Merged : Flow.mergesOfComputedValues())
    for (Use &U : Merged->uses())
      if (Flow.needsCanonical(U))
        Deferred.push_back(&U);
  bypassCanonicalizations(Flow);
  for (Use *U : Deferred)
    if (!isCanonicalization(*U))
      canonicalizeUse(*U);
}

void sinkCanonicalizations(Module &M, const DeviceOptions &) {
  for (Function &F : M)
    sinkCanonicalizations(F);
}

void lowerCanonicalizations(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    // The vectoriser may have unrolled loops and turned arrays into values.
    bypassCanonicalizations(NanFlow(F, NanFlow::ResultsMayBeUnmarked));
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isCanonicalization(&I))
        continue;
      IRBuilder<> B(&I);
      Value *X = I.getOperand(0);
      Constant *Nan = ConstantFP::get(
          X->getType(), APFloat(APFloat::IEEEsingle(), APInt(32, GpuNan)));
      I.replaceAllUsesWith(B.CreateSelect(B.CreateFCmpUNO(X, X), Nan, X));
      I.eraseFromParent();
    }
  }
}

} // namespace gpucc
