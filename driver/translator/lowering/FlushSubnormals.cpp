// -ftz=true flushes subnormal floats but not doubles, while the processor's own
// mode flushes both. That mode is free, so a kernel uses it if none of its
// doubles can be subnormal. Any other kernel, and any function that it might
// call, gets an explicit flush around each operation on floats instead.
#include "lowering/FlushSubnormals.h"

#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/SubnormalDoubles.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Whether the GPU's instruction flushes, unlike moves and sign changes.
bool flushes(const Value &V) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    return isa<FPMathOperator>(Call) &&
           !is_contained(
               {Intrinsic::canonicalize, Intrinsic::copysign, Intrinsic::fabs},
               Call->getIntrinsicID());
  return isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(V);
}

// The flush mark is the fast-math flag `afn`, which has no other use in device
// code. Unlike metadata, a flag survives when code is moved.
bool hasFlushMark(const Instruction &I) {
  return isa<FPMathOperator>(I) && I.hasApproxFunc();
}
void setFlushMark(Instruction &I, bool IsMarked) {
  I.setHasApproxFunc(IsMarked);
}

void flushExplicitly(Function &F, bool Everywhere) {
  SmallSetVector<Instruction *, 16> Operations;
  for (Instruction &I : instructions(F)) {
    bool IsMarked = hasFlushMark(I);
    if (IsMarked)
      setFlushMark(I, false);
    if (flushes(I) && (Everywhere || IsMarked))
      Operations.insert(&I);
  }

  for (Instruction *I : Operations) {
    IRBuilder<> B(I);
    for (Use &Operand : I->operands())
      if (Operand->getType()->isFloatTy() &&
          !Operations.contains(dyn_cast<Instruction>(Operand)))
        Operand.set(flushSubnormals(B, Operand));
  }
  for (Instruction *I : Operations) {
    if (!I->getType()->isFloatTy())
      continue;
    SmallVector<Use *> Uses(make_pointer_range(I->uses()));
    IRBuilder<> B(I->getNextNode());
    Value *Flushed = flushSubnormals(B, I);
    for (Use *Result : Uses)
      Result->set(Flushed);
  }
}

} // namespace

Value *flushSubnormals(IRBuilderBase &B, Value *X) {
  // On the bits, since under -ftz LLVM takes a subnormal to compare as zero.
  Type *Ty = X->getType();
  unsigned Width = Ty->getScalarSizeInBits();
  APInt Exponent =
      APFloat::getInf(Ty->getScalarType()->getFltSemantics()).bitcastToAPInt();
  Value *Bits = B.CreateBitCast(X, Ty->getWithNewType(B.getIntNTy(Width)));
  Value *IsTiny = B.CreateIsNull(B.CreateAnd(Bits, Exponent));
  Value *Zero = B.CreateAnd(Bits, APInt::getSignMask(Width));
  return B.CreateBitCast(B.CreateSelect(IsTiny, Zero, Bits), Ty);
}

void markForFlushing(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<FPMathOperator>(I) && flushes(I))
      setFlushMark(I, true);
}

void flushSubnormals(Module &M, const DeviceOptions &Options) {
  if (!Options.FlushSubnormals) {
    for (Function &F : M)
      flushExplicitly(F, /*Everywhere=*/false);
    return;
  }
  const FunctionSet UseDoubles = functionsWithSubnormalDoubles(M);
  FunctionSet UseProcessor;
  for (Function *Kernel : kernelsOf(M))
    if (!UseDoubles.contains(Kernel)) {
      Kernel->addFnAttr(ProcessorFlushesAttribute);
      UseProcessor.insert(Kernel);
    }
  if (UseDoubles.empty())
    return;
  for (Function &F : M)
    if (!UseProcessor.contains(&F))
      flushExplicitly(F, /*Everywhere=*/true);
}

} // namespace gpucc
