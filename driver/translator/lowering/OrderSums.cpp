#include "lowering/OrderSums.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// On a parameter that holds more of the same structure as the one before.
constexpr StringLiteral LaterPartAttribute = "gpucc-later-part";

Value *negated(Value *V) {
  auto *Negation = dyn_cast<UnaryOperator>(V);
  return Negation ? Negation->getOperand(0) : nullptr;
}

bool isScaling(const Value *V) {
  return (isContractible(V, Instruction::FMul) ||
          isContractible(V, Instruction::FDiv)) &&
         isa<ConstantFP>(cast<User>(V)->getOperand(1));
}

Value *foldNegation(IRBuilderBase &B, Value *X) {
  if (negated(X) || isa<Constant>(X))
    return negated(X) ? negated(X) : B.CreateFNeg(X);
  if (!isScaling(X) || !X->hasOneUse())
    return nullptr;
  auto *Scaling = cast<BinaryOperator>(X);
  return B.CreateBinOpFMF(Scaling->getOpcode(), Scaling->getOperand(0),
                          B.CreateFNeg(Scaling->getOperand(1)), Scaling);
}

Value *foldProduct(IRBuilderBase &B, Value *X, Value *Y) {
  if (negated(X) && (negated(Y) || isa<Constant>(Y)))
    return B.CreateFMul(negated(X), foldNegation(B, Y));
  if (negated(X) && X->hasOneUse())
    return B.CreateFNegFMF(B.CreateFMul(negated(X), Y), FastMathFlags());
  if (negated(Y) && Y->hasOneUse())
    return B.CreateFNegFMF(B.CreateFMul(X, negated(Y)), FastMathFlags());
  return nullptr;
}

Value *foldQuotient(IRBuilderBase &B, Value *X, Value *Y) {
  auto *Divisor = dyn_cast<ConstantFP>(Y);
  if (APFloat Inverse(0.0);
      Divisor && Divisor->getValue().getExactInverse(&Inverse))
    return B.CreateFMul(X, ConstantFP::get(X->getType(), Inverse));
  return Divisor && negated(X) ? B.CreateFDiv(negated(X), B.CreateFNeg(Y))
                               : nullptr;
}

/// The opposite of a term that is best subtracted, or null.
Value *oppositeOf(IRBuilderBase &B, Value *Term) {
  bool IsNegative =
      negated(Term) ||
      (isScaling(Term) && match(cast<User>(Term)->getOperand(1),
                                m_CheckedFp([](const APFloat &Factor) {
                                  return Factor.isNegative();
                                })));
  return IsNegative ? foldNegation(B, Term) : nullptr;
}

Value *fold(Instruction &I) {
  IRBuilder<> B(&I);
  if (isa<UnaryOperator>(I))
    return foldNegation(B, I.getOperand(0));
  if (!isa<BinaryOperator>(I) || !isContractible(&I, I.getOpcode()))
    return nullptr;
  B.setFastMathFlags(I.getFastMathFlags());
  if (I.isCommutative() && isa<Constant>(I.getOperand(0)))
    cast<BinaryOperator>(I).swapOperands();
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  switch (I.getOpcode()) {
  case Instruction::FMul:
    return foldProduct(B, X, Y);
  case Instruction::FDiv:
    return foldQuotient(B, X, Y);
  case Instruction::FAdd:
    if (Value *Opposite =
            negated(Y) && !negated(X) ? nullptr : oppositeOf(B, X))
      return B.CreateFSub(Y, Opposite);
    if (Value *Opposite = oppositeOf(B, Y))
      return B.CreateFSub(X, Opposite);
    return nullptr;
  case Instruction::FSub:
    if (Value *Opposite = isa<Constant>(Y) ? B.CreateFNeg(Y) : oppositeOf(B, Y))
      return B.CreateFAdd(X, Opposite);
    return nullptr;
  default:
    return nullptr;
  }
}

/// How late each value is known. Parameters come first, then what is read or
/// called, in its order; anything else follows its latest operand.
class Ranks {
public:
  explicit Ranks(Function &F) : Layout(F.getDataLayout()) {
    for (Argument &Parameter : F.args())
      Rank[&Parameter] = Position += !F.getAttributes().hasParamAttr(
          Parameter.getArgNo(), LaterPartAttribute);
    for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
      constexpr uint64_t BlockSpacing = 1 << 16;
      Position = alignTo(Position + 1, BlockSpacing);
      for (Instruction &I : *Block)
        if (!I.isLifetimeStartOrEnd())
          Rank[&I] = rankOf(I);
    }
  }

  uint64_t of(const Value *V) const { return Rank.lookup(V); }

private:
  /// A load within this many instructions of the same one counts as that one.
  static constexpr unsigned RepeatDistance = 6;

  struct Read {
    uint64_t Rank, Count;
  };

  uint64_t rankOf(Instruction &I) {
    ++Count;
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return rankOfLoad(*Load);
    if (I.mayWriteToMemory())
      Recent.clear();
    // Math functions are calls to nvcc.
    if (isa<CallInst>(I) || I.mayReadOrWriteMemory() ||
        !isSafeToSpeculativelyExecute(&I))
      return ++Position;
    uint64_t Latest = 0;
    for (Value *Operand : I.operands())
      Latest = std::max(Latest, of(Operand));
    return Latest + !isa<UnaryOperator>(I);
  }

  uint64_t rankOfLoad(LoadInst &Load) {
    int64_t Offset = 0;
    Value *Address = Load.getPointerOperand();
    Value *Base = GetPointerBaseWithConstantOffset(Address, Offset, Layout);
    if (auto *Parameter = dyn_cast<Argument>(Base);
        Parameter && (Parameter->hasByValAttr() ||
                      Parameter->hasAttribute(Attribute::DeadOnReturn)))
      return of(Parameter) + 1;
    // A GPU reads a double2 at once. SROA parts its copy into loads at offsets
    // in bytes.
    auto *Part = dyn_cast<GetElementPtrInst>(Address);
    if (Part && Part->getSourceElementType()->isIntegerTy(8) &&
        Part->getPointerOperand() == CopiedVector)
      return Position;
    CopiedVector = Load.getAlign() > Layout.getTypeStoreSize(Load.getType())
                       ? Address
                       : nullptr;
    auto [Earlier, IsFirst] = Recent.try_emplace({Base, Offset});
    if (IsFirst || Count - Earlier->second.Count > RepeatDistance)
      Earlier->second = {++Position, Count};
    return Earlier->second.Rank;
  }

  const DataLayout &Layout;
  DenseMap<const Value *, uint64_t> Rank;
  DenseMap<std::pair<Value *, int64_t>, Read> Recent;
  Value *CopiedVector = nullptr;
  uint64_t Position = 0, Count = 0;
};

} // namespace

bool isContractible(const Value *V, unsigned Opcode) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getOpcode() == Opcode && isa<FPMathOperator>(I) &&
         I->hasAllowContract();
}

void markPartsOfStructures(Function &F) {
  const Value *Previous = nullptr;
  for (Argument &Parameter : F.args()) {
    auto *Spill = Parameter.hasOneUse()
                      ? dyn_cast<StoreInst>(Parameter.user_back())
                      : nullptr;
    const Value *Variable =
        Spill ? getUnderlyingObject(Spill->getPointerOperand()) : nullptr;
    if (Variable && Variable == Previous)
      Parameter.addAttr(Attribute::get(F.getContext(), LaterPartAttribute));
    Previous = Variable;
  }
}

void normalizeSigns(Function &F) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        if (Value *Folded = fold(I)) {
          I.replaceAllUsesWith(Folded);
          RecursivelyDeleteTriviallyDeadInstructions(&I);
          Changed = true;
        }
  }
}

void orderSums(Function &F) {
  auto IsAddition = [](Instruction &I) {
    return isContractible(&I, Instruction::FAdd);
  };
  if (none_of(instructions(F), [&](Instruction &I) {
        return IsAddition(I) || isContractible(&I, Instruction::FSub);
      }))
    return;
  for (BasicBlock *Block : post_order(&F))
    for (Instruction &I : make_early_inc_range(reverse(*Block)))
      if (isInstructionTriviallyDead(&I))
        I.eraseFromParent();
  normalizeSigns(F);
  const Ranks Rank(F);
  for (Instruction &I : instructions(F))
    if (IsAddition(I) && !isa<Constant>(I.getOperand(1)) &&
        Rank.of(I.getOperand(1)) < Rank.of(I.getOperand(0)))
      cast<BinaryOperator>(I).swapOperands();
}

} // namespace gpucc
