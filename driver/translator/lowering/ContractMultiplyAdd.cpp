// Fuses a * b + c into llvm.fma where nvcc does, once, before the execution
// modes part, so that they agree bit for bit. It then withdraws the permission,
// or the code generator would fuse more in one mode than in the other.
//
// The rules match results on a GPU. A product is fused only if all its uses
// are sums. Of two products that are added, the one whose factors are known
// first is fused; in a difference, the one with fewer uses, or else the
// minuend.
#include "lowering/Lowering.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

using Ranks = DenseMap<const Value *, uint64_t>;

/// How late each value is known, as LLVM's reassociation measures it.
Ranks rankValues(Function &F) {
  Ranks Result;
  uint64_t Position = 0;
  for (Argument &Parameter : F.args())
    Result[&Parameter] = ++Position;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    constexpr uint64_t BlockSpacing = 1 << 16;
    Position = alignTo(Position + 1, BlockSpacing);
    for (Instruction &I : *Block) {
      uint64_t Latest = 0;
      for (Value *Operand : I.operands())
        Latest = std::max(Latest, Result.lookup(Operand));
      bool IsPinned =
          I.mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(&I);
      // A member counts as read where it is used, as if from memory.
      if (I.hasMetadata(ReadsMemberMark))
        Latest = std::max(Latest, ++Position);
      Result[&I] = IsPinned ? ++Position : Latest + 1;
    }
  }
  return Result;
}

bool isContractible(const Value *V, unsigned Opcode) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getOpcode() == Opcode && I->hasAllowContract();
}

bool isSum(const Value *V) {
  Type *Ty = V->getType()->getScalarType();
  return (Ty->isFloatTy() || Ty->isDoubleTy()) &&
         (isContractible(V, Instruction::FAdd) ||
          isContractible(V, Instruction::FSub));
}

bool isOnlySummed(const Value *V) {
  return all_of(V->users(), [](const User *U) {
    return isSum(U) || (match(U, m_FNeg(m_Value())) && isOnlySummed(U));
  });
}

/// An operand of a sum, if it is a product that can be fused.
struct Term {
  Instruction *Product = nullptr;
  bool IsSubtracted = false;

  Term(Instruction &Sum, unsigned Side) {
    Value *Operand = Sum.getOperand(Side);
    IsSubtracted = match(Operand, m_FNeg(m_Value(Operand))) !=
                   (Side == 1 && Sum.getOpcode() == Instruction::FSub);
    if (isContractible(Operand, Instruction::FMul) && isOnlySummed(Operand))
      Product = cast<Instruction>(Operand);
  }

  /// nvcc moves the sign of a factor into the sum.
  bool isNegative() const {
    bool Negative = IsSubtracted;
    for (Value *Factor : Product->operands()) {
      auto *Known = dyn_cast<ConstantFP>(Factor);
      Negative ^=
          Known ? Known->isNegative() : match(Factor, m_FNeg(m_Value()));
    }
    return Negative;
  }
};

bool prefersRight(const Term &Left, const Term &Right, const Ranks &Rank) {
  if (!Left.Product || !Right.Product)
    return Right.Product;
  if (!Left.isNegative() && !Right.isNegative())
    return Rank.lookup(Right.Product) < Rank.lookup(Left.Product);
  return std::pair(Right.Product->getNumUses(), Right.isNegative()) <
         std::pair(Left.Product->getNumUses(), Left.isNegative());
}

void contract(Instruction &Sum, const Ranks &Rank) {
  const Term Terms[] = {{Sum, 0}, {Sum, 1}};
  unsigned Side = prefersRight(Terms[0], Terms[1], Rank);
  const Term &Fused = Terms[Side];
  if (!Fused.Product)
    return;
  IRBuilder<> B(&Sum);
  B.setFastMathFlags(Sum.getFastMathFlags());
  Value *Factor = Fused.Product->getOperand(0),
        *Addend = Sum.getOperand(1 - Side);
  if (Fused.IsSubtracted)
    Factor = B.CreateFNeg(Factor);
  if (Sum.getOpcode() == Instruction::FSub && Side == 0)
    Addend = B.CreateFNeg(Addend);
  Sum.replaceAllUsesWith(
      B.CreateFMA(Factor, Fused.Product->getOperand(1), Addend));
  Sum.eraseFromParent();
}

/// To nvcc, a division by a power of two is a product too.
void invertExactDivisors(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const APFloat *Divisor = nullptr;
    APFloat Inverse(0.0);
    if (!isContractible(&I, Instruction::FDiv) ||
        !match(I.getOperand(1), m_APFloat(Divisor)) ||
        !Divisor->getExactInverse(&Inverse))
      continue;
    I.replaceAllUsesWith(IRBuilder<>(&I).CreateFMulFMF(
        I.getOperand(0), ConstantFP::get(I.getType(), Inverse), &I));
    I.eraseFromParent();
  }
}

} // namespace

void contractMultiplyAdd(Module &M, const DeviceOptions &Options) {
  for (Function &F : M) {
    if (!F.isDeclaration() && !Options.Debug) {
      invertExactDivisors(F);
      const Ranks Rank = rankValues(F);
      for (Instruction &I : make_early_inc_range(instructions(F)))
        if (isSum(&I))
          contract(I, Rank);
    }
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I))
        I.setHasAllowContract(false);
  }
}

} // namespace gpucc
