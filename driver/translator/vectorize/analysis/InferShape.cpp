// The rules that give an instruction's shape. For each shape that is not
// varying, the base is the instruction itself applied to its operands' bases.
#include "vectorize/analysis/ShapeAnalysis.h"

#include "vectorize/Budget.h"
#include "vectorize/analysis/KernelProperties.h"
#include "vectorize/analysis/Speculation.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// Beyond this, lanes are too far apart for a stride to be of use, and close
/// enough to the ends of a 32-bit range for it to be unsafe.
constexpr int64_t LargestStride = 1 << 20;

class Rules {
public:
  Rules(const Instruction &I, const ShapeAnalysis &Shapes)
      : I(I), Shapes(Shapes), Lanes(Shapes.Lanes), DL(I.getDataLayout()) {}

  Shape infer() const {
    Shape S = ofInstruction();
    if (!S.Guarded)
      return S;
    S.GuardedOperations = countGuardedOperations(I);
    return S.GuardedOperations > budget::RepeatedOperations ? Shape::varying()
                                                            : S;
  }

private:
  unsigned countGuardedOperations(const Instruction &Operation) const {
    // The fields of a structure must have one shape.
    const auto *Step = dyn_cast<GetElementPtrInst>(&Operation);
    unsigned Count = Step && Step->hasAllConstantIndices() ? 0 : 1;
    for (const Value *V : Operation.operands())
      Count += isa<SelectInst>(Operation) && isa<ICmpInst>(V)
                   ? countGuardedOperations(*cast<Instruction>(V)) - 1
                   : Shapes.of(V).GuardedOperations;
    return Count;
  }

  Shape ofInstruction() const {
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      return ofVariable(*Variable);
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      return operand(0).isUniformInRow() &&
                     !Shapes.Arrays.arrayOf(Load->getPointerOperand())
                 ? operand(0)
                 : Shape::varying();
    if (const auto *Call = dyn_cast<CallInst>(&I))
      return ofCall(*Call);
    if (I.mayReadOrWriteMemory())
      return Shape::varying();
    if (Shape Common = ofUniformOperands(); !Common.Varying)
      return Common;
    Shape S = inheritFromOperands(ofOtherOperands());
    // Each use computes a speculative value again, which pays only for
    // addresses.
    if (!Shapes.Scalar.AddressArithmetic.contains(&I) || bits() == 1)
      return S.Speculative || (S.Guarded && !S.Stride) ? Shape::varying() : S;
    return S.Varying && bits() <= 64 ? speculateShape(I, Shapes) : S;
  }

  Shape operand(unsigned Index) const { return Shapes.of(I.getOperand(Index)); }
  unsigned bits() const { return DL.getTypeSizeInBits(I.getType()); }

  unsigned zeroBits(const Value *V) const {
    Shape S = Shapes.of(V);
    return S.Stride ? S.ZeroBits
                    : computeKnownBits(V, DL).countMinTrailingZeros();
  }

  /// Adds what the operands impose and what alignment implies.
  Shape inheritFromOperands(Shape S) const {
    if (S.Varying)
      return S;
    for (const Value *V : I.operands()) {
      S.PerRow |= Shapes.of(V).PerRow;
      S.Guarded |= Shapes.of(V).Guarded;
      S.Speculative |= Shapes.of(V).Speculative;
    }
    if (S.Stride == 0)
      return {.PerRow = S.PerRow,
              .Guarded = S.Guarded,
              .Speculative = S.Speculative};
    if (bits() > 64 || std::abs(S.Stride) > LargestStride ||
        !isIntN(bits(), S.Stride * Lanes.Columns))
      return Shape::varying();
    S.ZeroBits = std::min(S.ZeroBits, bits() - 1);
    return S;
  }

  Shape ofUniformOperands() const {
    Shape Result;
    for (const Value *V : I.operands()) {
      if (!Shapes.of(V).isUniformInRow())
        return Shape::varying();
      Result.PerRow |= Shapes.of(V).PerRow;
    }
    return Result;
  }

  Shape ofVariable(const AllocaInst &Variable) const {
    if (Shapes.Arrays.arrayOf(&Variable))
      return {};
    return {.Stride = static_cast<int64_t>(privateStride(Variable)),
            .PerRow = Lanes.Rows > 1};
  }

  Shape ofColumns(bool PerRow, bool Aligned) const {
    return {.Stride = 1,
            .PerRow = PerRow && Lanes.Rows > 1,
            .ZeroBits = Aligned ? Log2_32(Lanes.Columns) : 0};
  }

  /// The axis is the gang's.
  Shape ofThreadIdx(unsigned Axis) const {
    if (Lanes.Arrangement == Gang::Layout::ByRank)
      return Shape::varying();
    bool Stacked = Lanes.Arrangement == Gang::Layout::RowsAlongY;
    return Axis == 0 ? ofColumns(!Stacked, true)
                     : Shape{.PerRow = Axis == 1 && Stacked && Lanes.Rows > 1};
  }

  Shape ofCall(const CallInst &Call) const {
    auto UniformWith = [&](unsigned Index) {
      return operand(Index).isUniform() ? Shape() : Shape::varying();
    };
    switch (calledPrimitive(&Call)) {
    case Primitive::ThreadIdx:
      return ofThreadIdx(Lanes.mapAxis(axisOf(Call)));
    case Primitive::ThreadRank:
      return ofColumns(true, Lanes.IsWarp || !Lanes.Partial);
    case Primitive::LaneId:
      return ofColumns(true, true);
    default:
      break;
    }
    switch (uniformityOf(calledPrimitive(&Call))) {
    case Uniformity::Always:
      return {};
    case Uniformity::WithMask:
      return UniformWith(0);
    case Uniformity::WithSourceLane:
      return UniformWith(2);
    default:
      break;
    }
    if (readsClock(Call))
      return {};
    Shape Common = Call.doesNotAccessMemory() && !Call.isConvergent()
                       ? ofUniformOperands()
                       : Shape::varying();
    // A row without active lanes has arbitrary operands.
    return Common.PerRow && !isa<IntrinsicInst>(Call) ? Shape::varying()
                                                      : Common;
  }

  Shape ofOtherOperands() const {
    auto Any = [&](auto Shape::*Property) {
      return any_of(I.operands(),
                    [&](const Value *V) { return Shapes.of(V).*Property; });
    };
    if (Any(&Shape::Varying))
      return Shape::varying();
    if (Any(&Shape::Stride))
      return ofStridedOperands();
    // If the guard fails, the bases are arbitrary.
    return dividesByVariable(I) ? Shape::varying() : Shape();
  }

  Shape ofStridedOperands() const {
    const APInt *Constant;
    bool ByConstant = I.getNumOperands() == 2 &&
                      match(I.getOperand(1), m_APInt(Constant)) &&
                      Constant->getBitWidth() <= 64;
    switch (I.getOpcode()) {
    case Instruction::Add:
      return ofSum(1);
    case Instruction::Sub:
      return ofSum(-1);
    case Instruction::Or:
      return cast<PossiblyDisjointInst>(I).isDisjoint() ? ofSum(1)
                                                        : ofHighBitsChange();
    case Instruction::Xor:
      if (ByConstant && Constant->isAllOnes())
        return {.Stride = -operand(0).Stride};
      return ofHighBitsChange();
    case Instruction::Mul:
      return ByConstant ? ofMultiple(Constant->getSExtValue())
                        : Shape::varying();
    case Instruction::Shl:
      return ByConstant && Constant->ult(62)
                 ? ofMultiple(int64_t{1} << Constant->getZExtValue())
                 : Shape::varying();
    case Instruction::And:
      return ByConstant ? ofMask(*Constant) : Shape::varying();
    case Instruction::LShr:
    case Instruction::AShr:
      return ByConstant ? ofRightShift(Constant->getZExtValue())
                        : Shape::varying();
    case Instruction::UDiv:
    case Instruction::URem:
      return ofDivision();
    case Instruction::SExt:
    case Instruction::ZExt:
      return ofExtension();
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
      return DL.getTypeSizeInBits(I.getOperand(0)->getType()) == bits()
                 ? Shape{.Stride = operand(0).Stride,
                         .ZeroBits = operand(0).ZeroBits}
                 : Shape::varying();
    case Instruction::Trunc:
    case Instruction::Freeze:
      return {.Stride = operand(0).Stride, .ZeroBits = operand(0).ZeroBits};
    case Instruction::GetElementPtr:
      return ofAddress();
    case Instruction::Select:
      return operand(0).isUniformInRow() ? commonShape(operand(1), operand(2))
                                         : Shape::varying();
    case Instruction::ICmp:
      return ofComparison();
    default:
      return Shape::varying();
    }
  }

  Shape ofSum(int64_t Sign) const {
    return {.Stride = operand(0).Stride + Sign * operand(1).Stride,
            .ZeroBits =
                std::min(zeroBits(I.getOperand(0)), zeroBits(I.getOperand(1)))};
  }

  Shape ofMultiple(int64_t Factor) const {
    if (Factor > LargestStride || Factor < -LargestStride)
      return Shape::varying();
    Shape S = operand(0);
    return {.Stride = S.Stride * Factor,
            .ZeroBits =
                S.ZeroBits + countr_zero(static_cast<uint64_t>(Factor))};
  }

  /// An or or xor that leaves the columns' bits alone.
  Shape ofHighBitsChange() const {
    for (unsigned Strided : {0, 1})
      if (std::optional<unsigned> Bits = operand(Strided).columnBits(Lanes);
          Bits && !operand(1 - Strided).Stride &&
          zeroBits(I.getOperand(1 - Strided)) >= *Bits)
        return {.Stride = operand(Strided).Stride, .ZeroBits = *Bits};
    return Shape::varying();
  }

  Shape ofMask(const APInt &Mask) const {
    Shape S = operand(0);
    std::optional<unsigned> Bits = S.columnBits(Lanes);
    if (!Bits)
      return Shape::varying();
    APInt Columns = APInt::getBitsSet(
        bits(), countr_zero(static_cast<uint64_t>(S.Stride)), *Bits);
    if (!Mask.intersects(Columns))
      return {};
    return Columns.isSubsetOf(Mask)
               ? Shape{.Stride = S.Stride, .ZeroBits = S.ZeroBits}
               : Shape::varying();
  }

  Shape ofRightShift(uint64_t Amount) const {
    Shape S = operand(0);
    if (std::optional<unsigned> Bits = S.columnBits(Lanes);
        Bits && Amount >= *Bits)
      return {};
    if (!S.columnBits(Lanes) || Amount > static_cast<uint64_t>(countr_zero(
                                             static_cast<uint64_t>(S.Stride))))
      return Shape::varying();
    return {.Stride = S.Stride >> Amount,
            .ZeroBits = S.ZeroBits - static_cast<unsigned>(Amount)};
  }

  Shape ofDivision() const {
    std::optional<unsigned> Bits = operand(0).columnBits(Lanes);
    if (!Bits || !operand(1).isUniformInRow() ||
        zeroBits(I.getOperand(1)) < *Bits)
      return Shape::varying();
    return I.getOpcode() == Instruction::UDiv
               ? Shape()
               : Shape{.Stride = operand(0).Stride, .ZeroBits = *Bits};
  }

  /// The first column may be inactive, so a proof must cover the whole row: it
  /// is aligned, or the active lanes are far from where a signed value wraps.
  Shape ofExtension() const {
    Shape S = operand(0);
    const Value *Narrow = I.getOperand(0);
    bool Signed = isa<SExtInst>(I) || I.hasNonNeg();
    bool Proven = S.columnBits(Lanes) ||
                  (Signed && Narrow->getType()->getIntegerBitWidth() >= 32 &&
                   ComputeNumSignBits(Narrow, DL) > 1);
    return {.Stride = S.Stride,
            .Guarded = !Proven,
            .ExtendsWrapping = !Proven,
            .ZeroBits = Proven ? S.ZeroBits : 0};
  }

  Shape ofAddress() const {
    Shape Result{.Stride = operand(0).Stride};
    for (gep_type_iterator Step = gep_type_begin(I), End = gep_type_end(I);
         Step != End; ++Step) {
      int64_t Stride = Shapes.of(Step.getOperand()).Stride;
      if (!Stride)
        continue;
      auto Size = static_cast<int64_t>(Step.getSequentialElementStride(DL));
      if (!Step.getOperand()->getType()->isIntegerTy(64) ||
          Size > LargestStride)
        return Shape::varying();
      Result.Stride += Stride * Size;
    }
    return Result;
  }

  /// A row lies wholly on one side of a bound that is aligned as it is.
  Shape ofComparison() const {
    const auto &Compare = cast<ICmpInst>(I);
    bool Swapped = !operand(0).Stride;
    std::optional<unsigned> Bits = operand(Swapped).columnBits(Lanes);
    const Value *Bound = I.getOperand(!Swapped);
    if (!Bits || Shapes.of(Bound).Stride || Compare.isEquality())
      return Shape::varying();
    CmpInst::Predicate Test =
        Swapped ? Compare.getSwappedPredicate() : Compare.getPredicate();
    KnownBits OfBound = computeKnownBits(Bound, DL);
    bool Excluded = ICmpInst::isLT(Test) || ICmpInst::isGE(Test);
    return (Excluded ? OfBound.countMinTrailingZeros()
                     : OfBound.countMinTrailingOnes()) >= *Bits
               ? Shape()
               : Shape::varying();
  }

  const Instruction &I;
  const ShapeAnalysis &Shapes;
  const Gang &Lanes;
  const DataLayout &DL;
};

} // namespace

uint64_t privateStride(const AllocaInst &Variable) {
  return alignTo(std::max<uint64_t>(
                     1, *Variable.getAllocationSize(Variable.getDataLayout())),
                 Variable.getAlign());
}

Shape inferShape(const Instruction &I, const ShapeAnalysis &Shapes) {
  return Rules(I, Shapes).infer();
}

} // namespace gpucc
