// Gives the GPU's result to operations that C++ leaves undefined, before the
// optimiser can take advantage of them:
//
//   x / 0 is all ones and x % 0 is x
//   signed arithmetic wraps, INT_MIN / -1 and abs(INT_MIN) included
//   an unsigned offset may move a pointer back
//   a shift by the width or more moves every bit out
//   a conversion from floating point clamps to the integer's range
//   long double computes as double
//
// It also marks the user's multiplications and additions as contractible. Code
// that the device library adds later keeps its roundings.
#include "lowering/Lowering.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

#include <cmath>

using namespace llvm;

namespace gpucc {
namespace {

Value *defineDivision(IRBuilderBase &B, Instruction &I) {
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  if (auto *Known = dyn_cast<ConstantInt>(Divisor);
      Known && !Known->isZero() && !Known->isMinusOne())
    return nullptr;
  auto Opcode = static_cast<Instruction::BinaryOps>(I.getOpcode());
  bool Remainder = Opcode == Instruction::SRem || Opcode == Instruction::URem;
  Type *Ty = I.getType();
  Constant *AllOnes = Constant::getAllOnesValue(Ty),
           *Zero = Constant::getNullValue(Ty);

  // Only the divisor decides, so that a divisor common to all lanes stays so.
  Value *ByZero = B.CreateICmpEQ(Divisor, Zero);
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Value *ByMinusOne = Signed ? B.CreateICmpEQ(Divisor, AllOnes) : nullptr;
  Value *Traps = Signed ? B.CreateOr(ByZero, ByMinusOne) : ByZero;
  Value *Result =
      B.CreateBinOp(Opcode, Dividend,
                    B.CreateSelect(Traps, ConstantInt::get(Ty, 1), Divisor));
  if (Signed && !Remainder)
    Result = B.CreateSelect(ByMinusOne, B.CreateNeg(Dividend), Result);
  return B.CreateSelect(ByZero, Remainder ? Dividend : AllOnes, Result);
}

Value *defineShift(IRBuilderBase &B, Instruction &I) {
  Value *Shifted = I.getOperand(0), *Amount = I.getOperand(1);
  Type *Ty = I.getType();
  unsigned Width = Ty->getScalarSizeInBits();
  if (auto *Known = dyn_cast<ConstantInt>(Amount);
      Known && Known->getValue().ult(Width))
    return nullptr;
  Constant *Largest = ConstantInt::get(Ty, Width - 1);
  if (I.getOpcode() == Instruction::AShr)
    return B.CreateAShr(
        Shifted, B.CreateBinaryIntrinsic(Intrinsic::umin, Amount, Largest));
  Value *Result = B.CreateBinOp(
      static_cast<Instruction::BinaryOps>(I.getOpcode()), Shifted, Amount);
  return B.CreateSelect(B.CreateICmpULE(Amount, Largest), Result,
                        Constant::getNullValue(Ty));
}

Value *defineConversion(IRBuilderBase &B, Instruction &I) {
  bool Signed = I.getOpcode() == Instruction::FPToSI;
  Value *X = I.getOperand(0);
  if (X->getType()->getScalarSizeInBits() < 32)
    X = B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));

  // The GPU converts to at least 32 bits, and narrower types take the low part.
  unsigned Width = std::max(32U, I.getType()->getScalarSizeInBits());
  Type *Wide = I.getType()->getWithNewBitWidth(Width);
  APInt SignBit = APInt::getSignMask(Width), Zero = APInt::getZero(Width);
  APInt Lowest = Signed ? SignBit : Zero;
  APInt OfNaN = Width == 32 && X->getType()->getScalarType()->isFloatTy()
                    ? Zero
                    : SignBit;
  double Limit = std::ldexp(1.0, static_cast<int>(Width) - Signed);
  auto Float = [&](double Number) {
    return ConstantFP::get(X->getType(), Number);
  };
  auto Integer = [&](const APInt &Number) {
    return ConstantInt::get(Wide, Number);
  };

  Value *Result = Signed ? B.CreateFPToSI(X, Wide) : B.CreateFPToUI(X, Wide);
  Result = B.CreateSelect(B.CreateFCmpOGT(X, Float(Signed ? -Limit : 0)),
                          Result, Integer(Lowest));
  Result = B.CreateSelect(B.CreateFCmpOGE(X, Float(Limit)), Integer(~Lowest),
                          Result);
  if (OfNaN != Lowest)
    Result = B.CreateSelect(B.CreateFCmpUNO(X, X), Integer(OfNaN), Result);
  return B.CreateTrunc(Result, I.getType());
}

Value *define(Instruction &I) {
  using namespace PatternMatch;
  IRBuilder<> B(&I);
  Value *X;
  if (isa<OverflowingBinaryOperator>(I))
    I.dropPoisonGeneratingFlags();
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I))
    Step->setNoWrapFlags(Step->getNoWrapFlags().withoutNoUnsignedWrap());
  if (match(&I, m_Intrinsic<Intrinsic::abs>(m_Value(X), m_One())))
    return B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  if (I.isIntDivRem())
    return defineDivision(B, I);
  if (I.isShift())
    return defineShift(B, I);
  if (isa<FPToSIInst, FPToUIInst>(I))
    return defineConversion(B, I);
  return nullptr;
}

/// nvcc computes in double. The wider type remains as storage.
void narrowLongDouble(Instruction &I) {
  auto IsWide = [&](Value *V) {
    return I.getModule()->getTargetTriple().isAArch64()
               ? V->getType()->isFP128Ty()
               : V->getType()->isX86_FP80Ty();
  };
  bool Computes = isa<BinaryOperator, FCmpInst, FPToSIInst, FPToUIInst>(I) &&
                  IsWide(I.getOperand(0));
  if (!Computes && !(isa<SIToFPInst, UIToFPInst>(I) && IsWide(&I)))
    return;
  IRBuilder<> B(&I);
  Instruction *Narrow = I.clone();
  for (Use &Operand : Narrow->operands())
    if (IsWide(Operand))
      Operand.set(B.CreateFPTrunc(Operand, B.getDoubleTy()));
  B.Insert(Narrow);
  if (IsWide(&I))
    Narrow->mutateType(B.getDoubleTy());
  I.replaceAllUsesWith(IsWide(&I) ? B.CreateFPExt(Narrow, I.getType())
                                  : Narrow);
  I.eraseFromParent();
}

void defineArithmeticIn(Function &F, const DeviceOptions &Options) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    narrowLongDouble(I);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<FPMathOperator>(I)) {
      I.copyFastMathFlags(FastMathFlags());
      I.setHasAllowContract(!Options.NoFusion && isa<BinaryOperator>(I));
    }
    if (Value *Defined = define(I)) {
      I.replaceAllUsesWith(Defined);
      I.eraseFromParent();
    }
  }
}

} // namespace

void defineArithmetic(Module &M, const DeviceOptions &Options) {
  for (Function &F : M)
    if (!F.hasFnAttribute(ArithmeticDefinedAttribute))
      defineArithmeticIn(F, Options);
}

} // namespace gpucc
