// A comparison of a strided value is monotonic along a row, so its two ends
// tell whether all lanes agree, and no vector is needed for `if (i < n)`.
#include "vectorize/Widen.h"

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

Agreement compareRow(GangValues &G, ICmpInst &Compare, unsigned Row) {
  IRBuilderBase &B = G.B;
  bool Swapped = !G.Known.of(Compare.getOperand(0)).Stride;
  CmpInst::Predicate Test =
      Swapped ? Compare.getSwappedPredicate() : Compare.getPredicate();
  Shape S = G.Known.of(Compare.getOperand(Swapped));
  Value *Low = G.base(Compare.getOperand(Swapped), Row),
        *Bound = G.base(Compare.getOperand(!Swapped), Row);
  if (!S.Stride) {
    Value *Flag = B.CreateFreeze(B.CreateICmp(Test, Low, Bound));
    return {Flag, B.CreateNot(Flag)};
  }
  Constant *Span = ConstantInt::get(Low->getType(),
                                    std::abs(S.Stride) * (G.Lanes.Columns - 1));
  if (S.Stride < 0)
    Low = B.CreateSub(Low, Span);
  if (Compare.isEquality()) {
    Agreement Equal{B.getFalse(), B.CreateFreeze(B.CreateICmpUGT(
                                      B.CreateSub(Bound, Low), Span))};
    return Test == CmpInst::ICMP_EQ ? Equal : inverted(Equal);
  }

  bool Signed = Compare.isSigned(), NoWrap = S.columnBits(G.Lanes).has_value();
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

bool hasScalarTest(GangValues &G, Value *Condition) {
  if (G.Known.of(Condition).isUniformInRow())
    return true;
  if (!G.isDeferred(Condition))
    return false;
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return all_of(cast<User>(Condition)->operands(),
                  [&](Value *V) { return hasScalarTest(G, V); });
  return comparesWithBound(*Compare, G.Known) &&
         all_of(Compare->operands(),
                [&](Value *V) { return G.Known.of(V).isExact(); });
}

} // namespace

bool comparesWithBound(const ICmpInst &Compare, const Shapes &Known) {
  Shape X = Known.of(Compare.getOperand(0)),
        Y = Known.of(Compare.getOperand(1));
  return Compare.getOperand(0)->getType()->isIntegerTy() && !X.Varying &&
         !Y.Varying && (!X.Stride || !Y.Stride);
}

Agreement testRow(GangValues &G, Value *Condition, unsigned Row) {
  IRBuilderBase &B = G.B;
  if (G.Known.of(Condition).isUniformInRow()) {
    Value *Flag = B.CreateFreeze(G.base(Condition, Row));
    return {Flag, B.CreateNot(Flag)};
  }
  Value *X, *Y;
  if (match(Condition, m_Not(m_Value(X))))
    return inverted(testRow(G, X, Row));
  if (!match(Condition, m_LogicalOp(m_Value(X), m_Value(Y))))
    return compareRow(G, *cast<ICmpInst>(Condition), Row);
  Agreement OfX = testRow(G, X, Row);
  return combine(B, Condition, OfX, testRow(G, Y, Row));
}

Agreement testAgreement(GangValues &G, Value *Condition) {
  IRBuilderBase &B = G.B;
  if (!hasScalarTest(G, Condition)) {
    // `k < n && x < limit` needs no vector for its uniform side.
    Value *X, *Y;
    if (G.isDeferred(Condition) &&
        match(Condition, m_LogicalOp(m_Value(X), m_Value(Y))) &&
        (G.Known.of(X).isUniform() || G.Known.of(Y).isUniform())) {
      Agreement OfX = testAgreement(G, X);
      return combine(B, Condition, OfX, testAgreement(G, Y));
    }
    Value *Bits = G.bitsOf(B.CreateFreeze(G.vector(Condition)));
    return {B.CreateICmpEQ(Bits, Constant::getAllOnesValue(Bits->getType())),
            B.CreateIsNull(Bits)};
  }
  Agreement Result{B.getTrue(), B.getTrue()};
  for (unsigned Row = 0; Row < G.Lanes.Rows; ++Row) {
    Agreement OfRow = testRow(G, Condition, Row);
    Result = {both(B, Result.All, OfRow.All), both(B, Result.None, OfRow.None)};
  }
  return Result;
}

} // namespace gpucc
