#include "host/Contraction.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

bool hasFusedInstructions(const Function &F) {
  return F.getParent()->getTargetTriple().isAArch64() ||
         is_contained(
             split(F.getFnAttribute("target-features").getValueAsString(), ','),
             "+fma");
}

/// Whether the use is one operand of a sum, perhaps through a negation.
bool isAddedIn(const BasicBlock &Block, const Use &Operand) {
  const auto *User = cast<Instruction>(Operand.getUser());
  if (User->getParent() != &Block)
    return false;
  if (User->getOpcode() == Instruction::FNeg)
    return User->hasOneUse() && !isa<UnaryOperator>(User->user_back()) &&
           isAddedIn(Block, *User->use_begin());
  return is_contained({Instruction::FAdd, Instruction::FSub},
                      User->getOpcode()) &&
         User->getOperand(0) != User->getOperand(1);
}

void fuse(Instruction &Product, Use &Operand) {
  const bool IsNegated = isa<UnaryOperator>(Operand.getUser());
  Use &Term = IsNegated ? *Operand.getUser()->use_begin() : Operand;
  auto *Sum = cast<Instruction>(Term.getUser());
  const bool Subtracts = Sum->getOpcode() == Instruction::FSub;
  const bool IsSecond = Term.getOperandNo() == 1;
  IRBuilder<> B(Sum);
  Value *Factor = Product.getOperand(0), *Addend = Sum->getOperand(!IsSecond);
  if (IsNegated != (Subtracts && IsSecond))
    Factor = B.CreateFNeg(Factor);
  if (Subtracts && !IsSecond)
    Addend = B.CreateFNeg(Addend);
  Sum->replaceAllUsesWith(B.CreateFMA(Factor, Product.getOperand(1), Addend));
  Sum->eraseFromParent();
}

} // namespace

Contraction hostContraction(const TranslationOptions &Options,
                            unsigned OptimizationLevel) {
  StringRef Asked;
  for (StringRef Option : Options.HostOptions)
    if (Option.consume_front("-ffp-contract="))
      Asked = Option;
  if (Asked == "off" || Options.Host.Family == HostCompiler::Unknown)
    return Contraction::Off;
  if (Options.Host.Family == HostCompiler::Clang)
    return Asked == "fast" && OptimizationLevel > 0
               ? Contraction::AfterOptimization
               : Contraction::WithinExpressions;
  // GCC took "on" for "off" before release 14.
  if (Asked == "on")
    return Options.Host.Major < 14 ? Contraction::Off
                                   : Contraction::WithinExpressions;
  return OptimizationLevel < 2 ? Contraction::Off
                               : Contraction::AfterOptimization;
}

void contractHostCode(Module &Host) {
  for (Function &F : Host) {
    if (!hasFusedInstructions(F))
      continue;
    SmallVector<Instruction *> Products;
    for (Instruction &I : instructions(F))
      if (I.getOpcode() == Instruction::FMul &&
          (I.getType()->getScalarType()->isFloatTy() ||
           I.getType()->getScalarType()->isDoubleTy()))
        Products.push_back(&I);
    for (Instruction *Product : Products) {
      SmallPtrSet<User *, 4> Sums;
      if (all_of(Product->uses(), [&](Use &Operand) {
            User *Next = Operand.getUser();
            return isAddedIn(*Product->getParent(), Operand) &&
                   Sums.insert(isa<UnaryOperator>(Next) ? Next->user_back()
                                                        : Next)
                       .second;
          }))
        for (Use *Operand : to_vector(make_pointer_range(Product->uses())))
          fuse(*Product, *Operand);
    }
  }
}

} // namespace gpucc
