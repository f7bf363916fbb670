#include "vectorize/plan/DeferredValues.h"

#include "vectorize/Budget.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc {

DeferredValues::DeferredValues(const ShapeAnalysis &Shapes) : Shapes(Shapes) {
  for (BasicBlock *Block : Shapes.Control.blocks())
    for (Instruction &I : *Block) {
      Shape S = Shapes.of(&I);
      // A guarded value has no choice, and the shape analysis bounds its size.
      if (S.Guarded && !keepsVector(&I))
        Operations[&I] = 1;
      if (!S.Varying || !isWorthDeferring(I))
        continue;
      unsigned Count = 1;
      for (const Value *Operand : I.operands())
        Count += Operations.lookup(Operand);
      if (Count <= budget::RepeatedOperations)
        Operations[&I] = Count;
    }
}

bool DeferredValues::keepsVector(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return I && dividesByVariable(*I) && Shapes.of(V).Speculates;
}

bool DeferredValues::isWorthDeferring(const Instruction &I) const {
  using namespace PatternMatch;
  if (I.getType()->isVectorTy())
    return false;
  if (isa<GetElementPtrInst>(I) ||
      (isa<SExtInst, ZExtInst>(I) && I.getType()->isIntegerTy(64)))
    return true;
  auto IsScalar = [&](const Value *Operand) {
    return !Shapes.of(Operand).Varying;
  };
  if (isa<ICmpInst>(I))
    return all_of(I.operands(), IsScalar);
  // A branch may then test such a side alone, with scalar code.
  const Value *X, *Y = nullptr;
  auto HasScalarSide = [&](const Value *Side) {
    return Side && (IsScalar(Side) || contains(Side));
  };
  return I.getType()->isIntegerTy(1) &&
         (match(&I, m_LogicalOp(m_Value(X), m_Value(Y))) ||
          match(&I, m_Not(m_Value(X)))) &&
         (HasScalarSide(X) || HasScalarSide(Y));
}

} // namespace gpucc
