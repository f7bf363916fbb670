#include "vectorize/analysis/Speculation.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Most rows would straddle a multiple of a smaller constant.
constexpr unsigned SmallestDivisorInRows = 2;

Shape speculateDivision(const Instruction &I, const ShapeAnalysis &Shapes) {
  Shape Dividend = Shapes.of(I.getOperand(0)),
        Divisor = Shapes.of(I.getOperand(1));
  const auto *Constant = dyn_cast<ConstantInt>(I.getOperand(1));
  if (Dividend.Varying || Dividend.Stride < 0 || Dividend.Stride > 1 ||
      !Divisor.isUniformInRow() || I.getType()->getIntegerBitWidth() < 32 ||
      (Constant &&
       Constant->getValue().slt(SmallestDivisorInRows * Shapes.Lanes.Columns)))
    return Shape::varying();
  return {.Stride = takesRemainder(I) ? Dividend.Stride : 0,
          .PerRow = Dividend.PerRow || Divisor.PerRow};
}

Shape speculateSelection(const SelectInst &Select,
                         const ShapeAnalysis &Shapes) {
  SmallVector<Value *, 2> Choices = likelyChoices(Select, Shapes);
  Shape Condition = Shapes.of(Select.getCondition());
  bool PerRow = Condition.PerRow;
  if (!Condition.isUniformInRow()) {
    const auto *Compare = dyn_cast<ICmpInst>(Select.getCondition());
    if (!Compare || !comparesWithBound(*Compare, Shapes))
      return Shape::varying();
    PerRow = Shapes.of(Compare->getOperand(0)).PerRow ||
             Shapes.of(Compare->getOperand(1)).PerRow;
  }
  if (Choices.empty())
    return Shape::varying();
  Shape First = Shapes.of(Choices.front()), Last = Shapes.of(Choices.back());
  return {.Stride = First.Stride,
          .PerRow = PerRow || First.PerRow || Last.PerRow};
}

} // namespace

SmallVector<Value *, 2> likelyChoices(const SelectInst &Select,
                                      const ShapeAnalysis &Shapes) {
  Value *X = Select.getOperand(1), *Y = Select.getOperand(2);
  Shape OfX = Shapes.of(X), OfY = Shapes.of(Y);
  if (OfX.Varying || OfY.Varying)
    return {};
  if (OfX.Stride == OfY.Stride)
    return {X, Y};
  // A uniform condition is one that guards a division against trapping.
  if (Shapes.of(Select.getCondition()).isUniformInRow()) {
    if (OfX.Speculative == OfY.Speculative)
      return {};
    return {OfX.Speculative ? X : Y};
  }
  if (OfX.Stride && OfY.Stride)
    return {};
  return {OfX.Stride ? X : Y};
}

bool comparesWithBound(const ICmpInst &Compare, const ShapeAnalysis &Shapes) {
  Shape X = Shapes.of(Compare.getOperand(0)),
        Y = Shapes.of(Compare.getOperand(1));
  return Compare.getOperand(0)->getType()->isIntegerTy() && !X.Varying &&
         !Y.Varying && (!X.Stride || !Y.Stride);
}

Shape speculateShape(const Instruction &I, const ShapeAnalysis &Shapes) {
  const auto *Select = dyn_cast<SelectInst>(&I);
  if (!Select && !I.isIntDivRem())
    return Shape::varying();
  Shape S = Select ? speculateSelection(*Select, Shapes)
                   : speculateDivision(I, Shapes);
  S.Guarded = S.Speculative = S.Speculates = !S.Varying;
  return S;
}

} // namespace gpucc
