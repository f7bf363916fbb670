// Fuses a * b + c into llvm.fma where nvcc does, once, before the execution
// modes part, so that they agree bit for bit. It then withdraws the permission,
// or the code generator would fuse more in one mode than in the other.
#include "lowering/Lowering.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Product {
  Instruction *Multiply = nullptr;
  bool Negated = false;
};

Product productIn(Value *Term) {
  using namespace PatternMatch;
  bool Negated = match(Term, m_FNeg(m_Value(Term)));
  auto *I = dyn_cast<Instruction>(Term);
  if (I && I->getOpcode() == Instruction::FMul && I->hasAllowContract())
    return {I, Negated};
  return {};
}

void contract(Instruction &Sum) {
  Product Terms[] = {productIn(Sum.getOperand(0)),
                     productIn(Sum.getOperand(1))};
  unsigned Side = Terms[0].Multiply ? 0 : 1;
  Product Fused = Terms[Side];
  if (!Fused.Multiply)
    return;
  bool Subtracts = Sum.getOpcode() == Instruction::FSub;
  IRBuilder<> B(&Sum);
  Value *Factor = Fused.Multiply->getOperand(0),
        *Addend = Sum.getOperand(1 - Side);
  if (Fused.Negated != (Subtracts && Side == 1))
    Factor = B.CreateFNeg(Factor);
  if (Subtracts && Side == 0)
    Addend = B.CreateFNeg(Addend);
  Sum.replaceAllUsesWith(
      B.CreateFMA(Factor, Fused.Multiply->getOperand(1), Addend));
  Sum.eraseFromParent();
}

} // namespace

void contractMultiplyAdd(Module &M, const DeviceOptions &Options) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      bool IsSum = I.getOpcode() == Instruction::FAdd ||
                   I.getOpcode() == Instruction::FSub;
      Type *Ty = I.getType()->getScalarType();
      if (IsSum && I.hasAllowContract() && !Options.Debug &&
          (Ty->isFloatTy() || Ty->isDoubleTy()))
        contract(I);
    }
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I))
        I.setHasAllowContract(false);
  }
}

} // namespace gpucc
