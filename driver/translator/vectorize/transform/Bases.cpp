#include "vectorize/transform/Bases.h"

#include "vectorize/Marks.h"
#include "vectorize/analysis/Speculation.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

bool extendsSign(const Instruction &Extension) {
  return isa<SExtInst>(Extension) || Extension.hasNonNeg();
}

/// The first column's quotient and remainder, if both operands are positive.
std::pair<Value *, Value *> divideBase(GangWriter &Writer, Instruction &I,
                                       unsigned Row) {
  IRBuilderBase &B = Writer.B;
  Value *Dividend = Writer.base(I.getOperand(0), Row),
        *Divisor = B.CreateBinaryIntrinsic(
            Intrinsic::smax, B.CreateFreeze(Writer.base(I.getOperand(1), Row)),
            ConstantInt::get(I.getType(), 1));
  Value *Quotient = B.CreateUDiv(Dividend, Divisor);
  return {Quotient, B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))};
}

Value *testDivision(GangWriter &Writer, Instruction &I, unsigned Row) {
  IRBuilderBase &B = Writer.B;
  Type *Ty = I.getType();
  uint64_t Span =
      Writer.Shapes.of(I.getOperand(0)).Stride * (Writer.Lanes.Columns - 1);
  Value *Positive = B.CreateICmpULE(
      Writer.base(I.getOperand(0), Row),
      ConstantInt::get(Ty, APInt::getSignedMaxValue(Ty->getIntegerBitWidth()) -
                               Span));
  Value *Last = B.CreateAdd(divideBase(Writer, I, Row).second,
                            ConstantInt::get(Ty, Span));
  return B.CreateFreeze(B.CreateAnd(
      Positive, B.CreateICmpSLT(Last, Writer.base(I.getOperand(1), Row))));
}

Value *testSelection(GangWriter &Writer, SelectInst &Select, unsigned Row) {
  Agreement Condition = testRow(Writer, Select.getCondition(), Row);
  SmallVector<Value *, 2> Choices = likelyChoices(Select, Writer.Shapes);
  if (Choices.size() == 2)
    return Writer.B.CreateOr(Condition.All, Condition.None);
  return Choices.front() == Select.getTrueValue() ? Condition.All
                                                  : Condition.None;
}

Value *speculativeBase(GangWriter &Writer, Instruction &I, unsigned Row) {
  auto *Select = dyn_cast<SelectInst>(&I);
  if (!Select) {
    auto [Quotient, Remainder] = divideBase(Writer, I, Row);
    return takesRemainder(I) ? Remainder : Quotient;
  }
  SmallVector<Value *, 2> Choices = likelyChoices(*Select, Writer.Shapes);
  Value *First = Writer.base(Choices.front(), Row);
  if (Choices.size() == 1)
    return First;
  Value *Last = Writer.base(Choices.back(), Row);
  return Writer.B.CreateSelect(testRow(Writer, Select->getCondition(), Row).All,
                               First, Last);
}

/// Whether the instruction's own speculation holds, given that its sources' do.
Value *testSpeculation(GangWriter &Writer, Instruction &I) {
  auto *Select = dyn_cast<SelectInst>(&I);
  Value *Holds = Writer.B.getTrue();
  for (unsigned Row = 0; Row < Writer.rowsOf(Writer.Shapes.of(&I)); ++Row)
    Holds = Writer.B.CreateAnd(Select ? testSelection(Writer, *Select, Row)
                                      : testDivision(Writer, I, Row),
                               Holds);
  return Holds;
}

} // namespace

Value *computeBase(GangWriter &Writer, Instruction &I, unsigned Row) {
  IRBuilderBase &B = Writer.B;
  auto Base = [&](Value *V) {
    return isThreadParameter(V)
               ? describeThread(Writer, B.getInt32(0), B.getInt32(0))
               : Writer.base(V, Row);
  };
  Shape S = Writer.Shapes.of(&I);
  if (S.Speculates)
    return speculativeBase(Writer, I, Row);
  bool FromStrided = any_of(
      I.operands(), [&](Value *V) { return Writer.Shapes.of(V).Stride; });
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
      Or && FromStrided && Or->isDisjoint())
    return B.CreateAdd(Base(I.getOperand(0)), Base(I.getOperand(1)));
  if (isa<SExtInst, ZExtInst>(I) && FromStrided) {
    // Lanes below an index's range are often inactive, as in `if (i > 0) a[i -
    // 1]`, so an unproven extension counts back from the row's highest value.
    Value *Narrow = Base(I.getOperand(0));
    int64_t Rise = S.ExtendsWrapping && S.Stride > 0
                       ? S.Stride * (Writer.Lanes.Columns - 1)
                       : 0;
    Value *Highest =
        B.CreateAdd(Narrow, ConstantInt::get(Narrow->getType(), Rise));
    return B.CreateSub(B.CreateIntCast(Highest, I.getType(), extendsSign(I)),
                       ConstantInt::get(I.getType(), Rise));
  }
  if (dividesByVariable(I) && S.PerRow)
    return B.CreateBinOp(static_cast<Instruction::BinaryOps>(I.getOpcode()),
                         Base(I.getOperand(0)),
                         Writer.inActiveRow(Row, Base(I.getOperand(1)),
                                            ConstantInt::get(I.getType(), 1)));
  auto *Copy = cast<Instruction>(cloneWith(B, I, Base));
  // The first column may be inactive or unused, so a flag need not hold for it.
  if (!FromStrided)
    Copy->copyIRFlags(&I);
  return Copy;
}

WideValue computeBases(GangWriter &Writer, Instruction &I) {
  Shape S = Writer.Shapes.of(&I);
  WideValue Result;
  for (unsigned Row = 0; Row < Writer.rowsOf(S); ++Row)
    Result.Bases.push_back(computeBase(Writer, I, Row));
  if (!Writer.Deferred.keepsVector(&I))
    return Result;
  Value *OfDividend = writeGuard(Writer, I.getOperand(0));
  Result.GuardHolds =
      Writer.B.CreateAnd(testSpeculation(Writer, I), OfDividend);
  Result.Vectors = Writer.choose(
      Result.GuardHolds, /*Likely=*/true,
      [&] { return ValueList{Writer.spread(Result.Bases, S.Stride)}; },
      [&] { return ValueList{widenOperation(Writer, I)}; });
  return Result;
}

Value *writeGuard(GangWriter &Writer, Value *V) {
  IRBuilderBase &B = Writer.B;
  Value *Holds = B.getTrue();
  SmallSetVector<Value *, 8> Expression;
  Expression.insert(V);
  for (size_t Next = 0; Next < Expression.size(); ++Next) {
    Shape S = Writer.Shapes.of(Expression[Next]);
    if (!S.Guarded)
      continue;
    auto &I = *cast<Instruction>(Expression[Next]);
    if (Writer.Deferred.keepsVector(&I)) {
      Holds = B.CreateAnd(Writer.guardHolds(&I), Holds);
      continue;
    }
    Expression.insert_range(I.operands());
    if (S.Speculates) {
      Holds = B.CreateAnd(testSpeculation(Writer, I), Holds);
      if (auto *Compare = dyn_cast<ICmpInst>(I.getOperand(0));
          Compare && Writer.Deferred.contains(Compare))
        Expression.insert_range(Compare->operands());
    }
    if (!S.ExtendsWrapping)
      continue;
    // The base counts from the row's highest value, so test the lowest.
    unsigned NarrowBits = I.getOperand(0)->getType()->getIntegerBitWidth();
    Constant *Floor = ConstantInt::getSigned(
        I.getType(), extendsSign(I) ? minIntN(NarrowBits) : 0);
    for (unsigned Row = 0; Row < Writer.Lanes.Rows; ++Row) {
      Value *Column = ConstantInt::get(
          I.getType(), S.Stride > 0 ? 0 : Writer.Lanes.Columns - 1);
      // Inactive lanes often lie below zero, but hardly below INT_MIN.
      if (Writer.mask() && S.Stride > 0 && !extendsSign(I))
        Column = B.CreateZExtOrTrunc(
            B.CreateBinaryIntrinsic(
                Intrinsic::cttz,
                Writer.bitsOf(Writer.rowOf(Writer.mask(), Row)), B.getFalse()),
            I.getType());
      Value *Lowest = B.CreateAdd(
          Writer.base(&I, Row),
          B.CreateMul(Column, ConstantInt::getSigned(I.getType(), S.Stride)));
      Holds =
          B.CreateAnd(B.CreateFreeze(B.CreateICmpSGE(Lowest, Floor)), Holds);
    }
  }
  return Holds;
}

} // namespace gpucc
