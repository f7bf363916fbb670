// A range analysis on exponents. A double that comes from floats, integers and
// literals in a few steps is a multiple of some power of two, and is normal or
// zero if that power is. Nothing is known of one from memory or from a call.
#include "lowering/SubnormalDoubles.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Unlike other metadata, an annotation survives when code is moved.
constexpr StringLiteral WorkingDouble = "gpucc.working_double";

constexpr int Precision = 53, LowestNormal = -1022, Highest = 1024;

/// A finite value is a multiple of 2^Quantum, and at most 2^Largest in size.
/// The default holds only zero.
struct Range {
  int Quantum = Highest, Largest = LowestNormal;

  bool operator==(const Range &) const = default;
  bool maybeSubnormal() const { return Quantum < LowestNormal; }
};

constexpr Range Unknown = {LowestNormal - Precision, Highest};
constexpr Range OfFloat = {-149, 128}, OfInteger = {0, 128};

Range either(Range A, Range B) {
  return {std::min(A.Quantum, B.Quantum), std::max(A.Largest, B.Largest)};
}

Range sum(Range A, Range B) {
  return {either(A, B).Quantum, either(A, B).Largest + 1};
}

Range product(Range A, Range B) {
  return {A.Quantum + B.Quantum, A.Largest + B.Largest};
}

Range rangeOfConstant(const APFloat &Number) {
  if (!Number.isFiniteNonZero())
    return {};
  const int Exponent = ilogb(Number);
  const int Zeros =
      std::min<int>(Number.bitcastToAPInt().countr_zero(), Precision - 1);
  return {Exponent - (Precision - 1) + Zeros, Exponent + 1};
}

bool isDouble(const Value *V) {
  return V->getType()->getScalarType()->isDoubleTy();
}

class RangeAnalysis {
public:
  explicit RangeAnalysis(Function &F) {
    SetVector<Instruction *> Worklist;
    for (BasicBlock &Block : reverse(F))
      for (Instruction &I : reverse(Block))
        if (isDouble(&I))
          Worklist.insert(&I);
    while (!Worklist.empty()) {
      Instruction *I = Worklist.pop_back_val();
      if (!widen(*I))
        continue;
      for (User *Next : I->users())
        if (isDouble(Next))
          Worklist.insert(cast<Instruction>(Next));
    }
  }

  Range rangeOf(const Value *V) const {
    if (const auto *Number = dyn_cast<ConstantFP>(V))
      return rangeOfConstant(Number->getValue());
    if (isa<Instruction, UndefValue>(V))
      return Ranges.lookup(V);
    return Unknown;
  }

private:
  /// Returns whether the range grew.
  bool widen(const Instruction &I) {
    const Range Old = Ranges.lookup(&I);
    Range New = either(Old, infer(I));
    // A sum in a loop would otherwise take a thousand rounds to get there.
    if (isa<PHINode>(I) && New.Largest > std::max(Old.Largest, OfFloat.Largest))
      New.Largest = Highest;
    New = New.maybeSubnormal()
              ? Unknown
              : Range{New.Quantum, std::min(New.Largest, Highest)};
    Ranges[&I] = New;
    return New != Old;
  }

  Range infer(const Instruction &I) const {
    auto Operand = [&](unsigned Index) { return rangeOf(I.getOperand(Index)); };
    switch (I.getOpcode()) {
    case Instruction::FPExt:
      return OfFloat;
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      return OfInteger;
    case Instruction::FAdd:
    case Instruction::FSub:
      return sum(Operand(0), Operand(1));
    case Instruction::FMul:
      return product(Operand(0), Operand(1));
    case Instruction::FDiv:
      return {Operand(0).Quantum - Operand(1).Largest - Precision,
              Operand(0).Largest - Operand(1).Quantum};
    case Instruction::FNeg:
    case Instruction::Freeze:
    case Instruction::PHI:
    case Instruction::Select:
      return anyOperand(I);
    default:
      break;
    }
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::fma:
      return sum(product(Operand(0), Operand(1)), Operand(2));
    case Intrinsic::sqrt:
      return {Operand(0).Quantum / 2 - Precision - 1,
              Operand(0).Largest / 2 + 1};
    case Intrinsic::copysign:
    case Intrinsic::fabs:
    case Intrinsic::maximumnum:
    case Intrinsic::minimumnum:
      return anyOperand(I);
    case Intrinsic::ceil:
    case Intrinsic::floor:
    case Intrinsic::round:
    case Intrinsic::roundeven:
    case Intrinsic::trunc:
      return {0, std::max(Operand(0).Largest, 0)};
    default:
      return Unknown;
    }
  }

  Range anyOperand(const Instruction &I) const {
    Range Result;
    for (const Value *Operand : I.operands())
      if (isDouble(Operand))
        Result = either(Result, rangeOf(Operand));
    return Result;
  }

  DenseMap<const Value *, Range> Ranges;
};

bool isExempt(const Instruction &I) {
  const MDNode *Notes = I.getMetadata(LLVMContext::MD_annotation);
  return Notes && any_of(Notes->operands(), [](const MDOperand &Note) {
           return Note.equalsStr(WorkingDouble);
         });
}

} // namespace

FunctionSet functionsWithSubnormalDoubles(Module &M) {
  DenseSet<const Instruction *> Doubtful;
  for (Function &F : M) {
    const RangeAnalysis Ranges(F);
    auto MaybeSubnormal = [&](const Value *V) {
      return isDouble(V) && Ranges.rangeOf(V).maybeSubnormal();
    };
    for (Instruction &I : instructions(F))
      if (!isExempt(I) &&
          (MaybeSubnormal(&I) || any_of(I.operand_values(), MaybeSubnormal)))
        Doubtful.insert(&I);
  }
  return functionsReaching(
      M, [&](const Instruction &I) { return Doubtful.contains(&I); });
}

void exemptWorkingDoubles(Function &F) {
  if (is_contained(F.getFunctionType()->subtypes(),
                   Type::getDoubleTy(F.getContext())))
    return;
  for (Instruction &I : instructions(F))
    if (isDouble(&I) || any_of(I.operand_values(), isDouble))
      I.addAnnotationMetadata(WorkingDouble);
}

} // namespace gpucc
