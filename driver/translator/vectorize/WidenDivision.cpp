// Integer division by a variable. The code generator deals with constants.
#include "vectorize/LaneLoop.h"
#include "vectorize/Widen.h"

using namespace llvm;

namespace gpucc {
namespace {

/// No processor divides vectors of integers, but a double holds any 32-bit
/// quotient. Half a unit away from zero keeps the rounding of the reciprocal
/// from crossing an integer, and a uniform reciprocal is computed once.
Value *divideAsDouble(GangValues &G, Instruction &I) {
  IRBuilderBase &B = G.B;
  bool Signed =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  auto ToDouble = [&](Value *V) {
    Type *Ty = V->getType()->getWithNewType(B.getDoubleTy());
    return Signed ? B.CreateSIToFP(V, Ty) : B.CreateUIToFP(V, Ty);
  };
  Value *Dividend = G.vector(I.getOperand(0)),
        *Divisor = G.vector(I.getOperand(1));
  Value *Exact = ToDouble(Dividend), *Quotient;
  if (G.Known.of(I.getOperand(1)).isUniform()) {
    Value *Reciprocal = B.CreateFDiv(ConstantFP::get(B.getDoubleTy(), 1),
                                     ToDouble(G.base(I.getOperand(1))));
    Value *Half = ConstantFP::get(Exact->getType(), 0.5);
    Quotient = B.CreateFMul(
        B.CreateFAdd(Exact, Signed ? B.CreateCopySign(Half, Exact) : Half),
        G.splat(Reciprocal));
  } else {
    Quotient = B.CreateFDiv(Exact, ToDouble(Divisor));
  }
  Quotient = B.CreateFPToSI(Quotient, Dividend->getType());
  // The signed conversion is far cheaper, and too short only for this divisor.
  if (!Signed)
    Quotient = B.CreateSelect(
        B.CreateICmpEQ(Divisor, ConstantInt::get(Divisor->getType(), 1)),
        Dividend, Quotient);
  return takesRemainder(I)
             ? B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))
             : Quotient;
}

/// Most 64-bit indices fit in 32 bits, and then divide as such.
Value *divideWide(GangValues &G, Instruction &I) {
  IRBuilderBase &B = G.B;
  Value *Dividend = G.vector(I.getOperand(0)),
        *Divisor = G.vector(I.getOperand(1));
  Type *Wide = Dividend->getType(), *Narrow = G.vectorOf(B.getInt32Ty()),
       *Real = G.vectorOf(B.getDoubleTy());
  Value *Large = B.CreateICmpUGT(B.CreateOr(Dividend, Divisor),
                                 ConstantInt::get(Wide, INT32_MAX));
  Value *AllSmall = B.CreateIsNull(
      G.bitsOf(B.CreateLogicalAnd(G.activeLanes(), B.CreateFreeze(Large))));
  return G
      .choose(
          AllSmall, /*Likely=*/true,
          [&]() -> Parts {
            Value *X = B.CreateTrunc(Dividend, Narrow),
                  *Y = B.CreateTrunc(Divisor, Narrow);
            Value *Result = B.CreateFPToSI(
                B.CreateFDiv(B.CreateSIToFP(X, Real), B.CreateSIToFP(Y, Real)),
                Narrow);
            if (takesRemainder(I))
              Result = B.CreateSub(X, B.CreateMul(Result, Y));
            return {B.CreateZExt(Result, Wide)};
          },
          [&] { return runByLane(G, I); })
      .front();
}

} // namespace

Value *widenDivision(GangValues &G, Instruction &I) {
  if (I.getType()->isIntegerTy(64))
    return divideWide(G, I);
  return I.getType()->getIntegerBitWidth() <= 32 ? divideAsDouble(G, I)
                                                 : runByLane(G, I).front();
}

} // namespace gpucc
