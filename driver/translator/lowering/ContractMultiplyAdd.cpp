// Fuses a * b + c into llvm.fma where nvcc does, once, before the execution
// modes split, so that they agree bit for bit. It then withdraws the
// permission, or the code generator would fuse more in one mode than in the
// other.
//
// The rules are fitted to results on a GPU, and take sums as orderSums leaves
// them. First, from the last addition back, an addition takes its first product
// that only a few additions use. Then a product that only sums use is fused
// into all of them, those with one use first.
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/OrderSums.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

constexpr unsigned MostAdditionsOfOneProduct = 4;

bool isSum(const Value *V) {
  Type *Ty = V->getType()->getScalarType();
  return (Ty->isFloatTy() || Ty->isDoubleTy()) &&
         (isContractible(V, Instruction::FAdd) ||
          isContractible(V, Instruction::FSub));
}

bool isAddition(const Value *V) {
  return isSum(V) && isContractible(V, Instruction::FAdd);
}

Value *withoutSign(Value *Term) {
  return isa<UnaryOperator>(Term) ? cast<User>(Term)->getOperand(0) : Term;
}

/// Replaces Sum with an fma of the product on that side.
void fuse(Instruction &Sum, unsigned Side) {
  Value *Term = Sum.getOperand(Side), *Addend = Sum.getOperand(1 - Side);
  auto *Product = cast<Instruction>(withoutSign(Term));
  const bool Subtracts = Sum.getOpcode() == Instruction::FSub;
  IRBuilder<> B(&Sum);
  B.setFastMathFlags(Sum.getFastMathFlags());
  Value *Factor = Product->getOperand(0);
  if ((Term != Product) != (Subtracts && Side == 1))
    Factor = B.CreateFNeg(Factor);
  if (Subtracts && Side == 0)
    Addend = B.CreateFNeg(Addend);
  Sum.replaceAllUsesWith(B.CreateFMA(Factor, Product->getOperand(1), Addend));
  Sum.eraseFromParent();
}

void fuseAdditions(Function &F) {
  for (BasicBlock &Block : F) {
    auto Additions =
        to_vector(make_filter_range(make_pointer_range(Block), isAddition));
    for (Instruction *Sum : reverse(Additions))
      for (unsigned Side : {0, 1})
        if (Value *Term = Sum->getOperand(Side);
            isContractible(Term, Instruction::FMul) &&
            !Term->hasNUsesOrMore(MostAdditionsOfOneProduct + 1) &&
            all_of(Term->users(), isAddition)) {
          fuse(*Sum, Side);
          break;
        }
  }
}

class ProductFuser {
public:
  explicit ProductFuser(Function &F) {
    unsigned Stretch = 0;
    for (Instruction &I : instructions(F)) {
      Stretch +=
          I.getOpcode() == Instruction::FDiv || match(&I, m_Sqrt(m_Value()));
      if (isSum(&I) || isContractible(&I, Instruction::FMul))
        Stretches[&I] = Stretch;
      if (isSum(&I))
        Sums.emplace_back(&I);
    }
  }

  void run(size_t MostUses) {
    for (Value *Sum : Sums) {
      if (!Sum)
        continue;
      Value *Best = nullptr;
      SmallVector<Instruction *> Chosen;
      for (Value *Term : cast<User>(Sum)->operands())
        if (SmallVector<Instruction *> Uses = sumsOf(withoutSign(Term));
            !Uses.empty() && Uses.size() <= MostUses &&
            (!Best || Uses.size() < Chosen.size())) {
          Best = withoutSign(Term);
          Chosen = std::move(Uses);
        }
      for (Instruction *Each : Chosen)
        fuse(*Each, withoutSign(Each->getOperand(0)) != Best);
    }
  }

private:
  /// A constant or a parameter of the kernel.
  static bool isImmediate(Value *Factor) {
    auto *Load = dyn_cast<LoadInst>(Factor);
    return Load ? isArgumentBuffer(
                      Load->getPointerOperand()->stripInBoundsConstantOffsets())
                : isa<Constant>(Factor);
  }

  /// Empty unless it is a product that can be fused into all its uses. One
  /// that doubles is an addition to nvcc.
  SmallVector<Instruction *> sumsOf(Value *Product) const {
    if (!isContractible(Product, Instruction::FMul) ||
        match(cast<User>(Product)->getOperand(1), m_SpecificFP(2)))
      return {};
    SmallVector<Instruction *> Uses;
    for (User *Next : Product->users()) {
      if (isa<UnaryOperator>(Next))
        for (User *Negated : Next->users())
          Uses.push_back(cast<Instruction>(Negated));
      else
        Uses.push_back(cast<Instruction>(Next));
    }
    const bool Moves = any_of(cast<User>(Product)->operands(), isImmediate);
    auto Takes = [&](Instruction *Sum) {
      return isSum(Sum) &&
             withoutSign(Sum->getOperand(0)) !=
                 withoutSign(Sum->getOperand(1)) &&
             (Moves || Stretches.lookup(Sum) == Stretches.lookup(Product));
    };
    if (!all_of(Uses, Takes))
      Uses.clear();
    return Uses;
  }

  SmallVector<WeakVH> Sums;
  /// A division or a square root ends a stretch of code, and a product of two
  /// variables is not fused beyond its own.
  DenseMap<const Value *, unsigned> Stretches;
};

} // namespace

void contractMultiplyAdd(Module &M, const DeviceOptions &Options) {
  for (Function &F : M) {
    if (!F.isDeclaration() && !Options.Debug) {
      normalizeSigns(F);
      fuseAdditions(F);
      ProductFuser Products(F);
      Products.run(/*MostUses=*/1);
      Products.run(SIZE_MAX);
    }
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I))
        I.setHasAllowContract(false);
  }
}

} // namespace gpucc
