#include "vectorize/Guesses.h"

#include "vectorize/LinearAddress.h"
#include "vectorize/Widen.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Most rows would straddle a multiple of a smaller constant.
constexpr unsigned SmallestDivisorInRows = 2;

Value *asSelection(Instruction &I) {
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0);
  if (isa<SExtInst, ZExtInst>(I) && isa<ICmpInst>(X))
    return B.CreateSelect(
        X, ConstantInt::getSigned(I.getType(), isa<SExtInst>(I) ? -1 : 1),
        Constant::getNullValue(I.getType()));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  Value *Y = I.getOperand(1);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(Call))
    return B.CreateSelect(
        B.CreateICmp(CmpInst::getNonStrictPredicate(Extreme->getPredicate()), X,
                     Y),
        X, Y);
  if (Call->getIntrinsicID() != Intrinsic::usub_sat)
    return nullptr;
  Value *Enough = B.CreateICmpUGE(X, Y);
  return B.CreateSelect(Enough, B.CreateSub(X, Y),
                        Constant::getNullValue(I.getType()));
}

Shape guessDivision(const Instruction &I, const Shapes &Known) {
  Shape Dividend = Known.of(I.getOperand(0)),
        Divisor = Known.of(I.getOperand(1));
  const auto *Constant = dyn_cast<ConstantInt>(I.getOperand(1));
  if (Dividend.Varying || Dividend.Stride < 0 || Dividend.Stride > 1 ||
      !Divisor.isUniformInRow() || I.getType()->getIntegerBitWidth() < 32 ||
      (Constant &&
       Constant->getValue().slt(SmallestDivisorInRows * Known.Lanes.Columns)))
    return Shape::varying();
  return {.Stride = takesRemainder(I) ? Dividend.Stride : 0,
          .PerRow = Dividend.PerRow || Divisor.PerRow};
}

/// The operands of the selection that the guess allows: one or both.
SmallVector<Value *, 2> likelyChoices(const SelectInst &Select,
                                      const Shapes &Known) {
  Value *X = Select.getOperand(1), *Y = Select.getOperand(2);
  Shape OfX = Known.of(X), OfY = Known.of(Y);
  if (OfX.Varying || OfY.Varying)
    return {};
  if (OfX.Stride == OfY.Stride)
    return {X, Y};
  // A uniform condition is one that guards a division against trapping.
  if (Known.of(Select.getCondition()).isUniformInRow()) {
    if (OfX.Guessed == OfY.Guessed)
      return {};
    return {OfX.Guessed ? X : Y};
  }
  if (OfX.Stride && OfY.Stride)
    return {};
  return {OfX.Stride ? X : Y};
}

Shape guessSelection(const SelectInst &Select, const Shapes &Known) {
  SmallVector<Value *, 2> Choices = likelyChoices(Select, Known);
  Shape Condition = Known.of(Select.getCondition());
  bool PerRow = Condition.PerRow;
  if (!Condition.isUniformInRow()) {
    const auto *Compare = dyn_cast<ICmpInst>(Select.getCondition());
    if (!Compare || !comparesWithBound(*Compare, Known))
      return Shape::varying();
    PerRow = Known.of(Compare->getOperand(0)).PerRow ||
             Known.of(Compare->getOperand(1)).PerRow;
  }
  if (Choices.empty())
    return Shape::varying();
  Shape First = Known.of(Choices.front()), Last = Known.of(Choices.back());
  return {.Stride = First.Stride,
          .PerRow = PerRow || First.PerRow || Last.PerRow};
}

/// The first column's quotient and remainder, if both operands are positive.
std::pair<Value *, Value *> divideBase(GangValues &G, Instruction &I,
                                       unsigned Row) {
  IRBuilderBase &B = G.B;
  Value *Dividend = G.base(I.getOperand(0), Row),
        *Divisor = B.CreateBinaryIntrinsic(
            Intrinsic::smax, B.CreateFreeze(G.base(I.getOperand(1), Row)),
            ConstantInt::get(I.getType(), 1));
  Value *Quotient = B.CreateUDiv(Dividend, Divisor);
  return {Quotient, B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))};
}

Value *testDivision(GangValues &G, Instruction &I, unsigned Row) {
  IRBuilderBase &B = G.B;
  Type *Ty = I.getType();
  uint64_t Span = G.Known.of(I.getOperand(0)).Stride * (G.Lanes.Columns - 1);
  Value *Positive = B.CreateICmpULE(
      G.base(I.getOperand(0), Row),
      ConstantInt::get(Ty, APInt::getSignedMaxValue(Ty->getIntegerBitWidth()) -
                               Span));
  Value *Last =
      B.CreateAdd(divideBase(G, I, Row).second, ConstantInt::get(Ty, Span));
  return B.CreateFreeze(B.CreateAnd(
      Positive, B.CreateICmpSLT(Last, G.base(I.getOperand(1), Row))));
}

Value *testSelection(GangValues &G, SelectInst &Select, unsigned Row) {
  Agreement Condition = testRow(G, Select.getCondition(), Row);
  SmallVector<Value *, 2> Choices = likelyChoices(Select, G.Known);
  if (Choices.size() == 2)
    return G.B.CreateOr(Condition.All, Condition.None);
  return Choices.front() == Select.getTrueValue() ? Condition.All
                                                  : Condition.None;
}

} // namespace

void spellOutClamps(Function &F) {
  DenseSet<const Value *> Arithmetic = findAddressArithmetic(F);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Selection = Arithmetic.erase(&I) ? asSelection(I) : nullptr) {
      I.replaceAllUsesWith(Selection);
      I.eraseFromParent();
    }
}

Shape guessShape(const Instruction &I, const Shapes &Known) {
  const auto *Select = dyn_cast<SelectInst>(&I);
  if (!Select && !I.isIntDivRem())
    return Shape::varying();
  Shape S = Select ? guessSelection(*Select, Known) : guessDivision(I, Known);
  S.Speculative = S.Guessed = S.MakesGuess = !S.Varying;
  return S;
}

Value *guessBase(GangValues &G, Instruction &I, unsigned Row) {
  auto *Select = dyn_cast<SelectInst>(&I);
  if (!Select) {
    auto [Quotient, Remainder] = divideBase(G, I, Row);
    return takesRemainder(I) ? Remainder : Quotient;
  }
  SmallVector<Value *, 2> Choices = likelyChoices(*Select, G.Known);
  Value *First = G.base(Choices.front(), Row);
  if (Choices.size() == 1)
    return First;
  Value *Last = G.base(Choices.back(), Row);
  return G.B.CreateSelect(testRow(G, Select->getCondition(), Row).All, First,
                          Last);
}

Value *testGuess(GangValues &G, Instruction &I) {
  auto *Select = dyn_cast<SelectInst>(&I);
  Value *Right = G.B.getTrue();
  for (unsigned Row = 0; Row < G.rowsOf(G.Known.of(&I)); ++Row)
    Right = G.B.CreateAnd(Select ? testSelection(G, *Select, Row)
                                 : testDivision(G, I, Row),
                          Right);
  return Right;
}

} // namespace gpucc
