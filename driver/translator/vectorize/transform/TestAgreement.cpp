// A comparison of a strided value is monotonic along a row, so its two ends
// tell whether all lanes agree, and no vector is needed for `if (i < n)`.
#include "vectorize/analysis/Speculation.h"
#include "vectorize/transform/Widen.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

Agreement inverted(Agreement A) { return {A.None, A.All}; }

Value *both(IRBuilderBase &B, Value *X, Value *Y) {
  if (match(X, m_Zero()) || match(Y, m_One()))
    return X;
  return match(Y, m_Zero()) || match(X, m_One()) ? Y : B.CreateAnd(X, Y);
}

Value *either(IRBuilderBase &B, Value *X, Value *Y) {
  if (match(X, m_One()) || match(Y, m_Zero()))
    return X;
  return match(Y, m_One()) || match(X, m_Zero()) ? Y : B.CreateOr(X, Y);
}

Agreement combine(IRBuilderBase &B, Value *Logical, Agreement X, Agreement Y) {
  if (match(Logical, m_LogicalAnd()))
    return {both(B, X.All, Y.All), either(B, X.None, Y.None)};
  return {either(B, X.All, Y.All), both(B, X.None, Y.None)};
}

Agreement compareRow(GangWriter &Writer, ICmpInst &Compare, unsigned Row) {
  IRBuilderBase &B = Writer.B;
  bool Swapped = !Writer.Shapes.of(Compare.getOperand(0)).Stride;
  CmpInst::Predicate Test =
      Swapped ? Compare.getSwappedPredicate() : Compare.getPredicate();
  Shape S = Writer.Shapes.of(Compare.getOperand(Swapped));
  Value *Low = Writer.base(Compare.getOperand(Swapped), Row),
        *Bound = Writer.base(Compare.getOperand(!Swapped), Row);
  if (!S.Stride) {
    Value *Flag = B.CreateFreeze(B.CreateICmp(Test, Low, Bound));
    return {Flag, B.CreateNot(Flag)};
  }
  Constant *Span = ConstantInt::get(
      Low->getType(), std::abs(S.Stride) * (Writer.Lanes.Columns - 1));
  if (S.Stride < 0)
    Low = B.CreateSub(Low, Span);
  if (Compare.isEquality()) {
    Agreement Equal{B.getFalse(), B.CreateFreeze(B.CreateICmpUGT(
                                      B.CreateSub(Bound, Low), Span))};
    return Test == CmpInst::ICMP_EQ ? Equal : inverted(Equal);
  }

  bool Signed = Compare.isSigned(),
       NoWrap = S.columnBits(Writer.Lanes).has_value();
  Value *High = B.CreateAdd(Low, Span, "", NoWrap && !Signed, NoWrap && Signed);
  Value *Ordered =
      NoWrap ? B.getTrue()
             : B.CreateFreeze(B.CreateICmp(
                   Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, Low, High));
  bool Below = ICmpInst::isLT(Test) || ICmpInst::isLE(Test);
  return {both(B, Ordered,
               B.CreateFreeze(B.CreateICmp(Test, Below ? High : Low, Bound))),
          both(B, Ordered,
               B.CreateFreeze(B.CreateICmp(CmpInst::getInversePredicate(Test),
                                           Below ? Low : High, Bound)))};
}

bool hasScalarTest(GangWriter &Writer, Value *Condition) {
  if (Writer.Shapes.of(Condition).isUniformInRow())
    return true;
  if (!Writer.Deferred.contains(Condition))
    return false;
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return all_of(cast<User>(Condition)->operands(),
                  [&](Value *V) { return hasScalarTest(Writer, V); });
  return comparesWithBound(*Compare, Writer.Shapes) &&
         all_of(Compare->operands(),
                [&](Value *V) { return Writer.Shapes.of(V).isExact(); });
}

} // namespace

Agreement testRow(GangWriter &Writer, Value *Condition, unsigned Row) {
  IRBuilderBase &B = Writer.B;
  if (Writer.Shapes.of(Condition).isUniformInRow()) {
    Value *Flag = B.CreateFreeze(Writer.base(Condition, Row));
    return {Flag, B.CreateNot(Flag)};
  }
  Value *X, *Y;
  if (match(Condition, m_Not(m_Value(X))))
    return inverted(testRow(Writer, X, Row));
  if (!match(Condition, m_LogicalOp(m_Value(X), m_Value(Y))))
    return compareRow(Writer, *cast<ICmpInst>(Condition), Row);
  Agreement OfX = testRow(Writer, X, Row);
  return combine(B, Condition, OfX, testRow(Writer, Y, Row));
}

Agreement testAgreement(GangWriter &Writer, Value *Condition) {
  IRBuilderBase &B = Writer.B;
  if (!hasScalarTest(Writer, Condition)) {
    // `k < n && x < limit` needs no vector for its uniform side.
    Value *X, *Y;
    if (Writer.Deferred.contains(Condition) &&
        match(Condition, m_LogicalOp(m_Value(X), m_Value(Y))) &&
        (Writer.Shapes.of(X).isUniform() || Writer.Shapes.of(Y).isUniform())) {
      Agreement OfX = testAgreement(Writer, X);
      return combine(B, Condition, OfX, testAgreement(Writer, Y));
    }
    Value *Bits = Writer.bitsOf(B.CreateFreeze(Writer.vector(Condition)));
    return {B.CreateICmpEQ(Bits, Constant::getAllOnesValue(Bits->getType())),
            B.CreateIsNull(Bits)};
  }
  Agreement Result{B.getTrue(), B.getTrue()};
  for (unsigned Row = 0; Row < Writer.Lanes.Rows; ++Row) {
    Agreement OfRow = testRow(Writer, Condition, Row);
    Result = {both(B, Result.All, OfRow.All), both(B, Result.None, OfRow.None)};
  }
  return Result;
}

} // namespace gpucc
