#include "RecoverTypes.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr unsigned MostOperations = 4;

SmallVector<Value *> operandsAt(ArrayRef<Value *> Copies, unsigned Index) {
  return to_vector(map_range(Copies, [&](Value *Each) {
    return cast<User>(Each)->getOperand(Index);
  }));
}

bool areOneComputation(ArrayRef<Value *> Copies, unsigned Depth = 0) {
  if (all_equal(Copies))
    return true;
  const auto *First = dyn_cast<Instruction>(Copies[0]);
  return Depth < MostOperations &&
         isa_and_present<CastInst, BinaryOperator, GetElementPtrInst>(First) &&
         !First->getType()->isFloatingPointTy() &&
         all_of(
             Copies,
             [&](Value *Each) {
               return isa<Instruction>(Each) &&
                      First->isSameOperationAs(cast<Instruction>(Each));
             }) &&
         all_of(
             seq(First->getNumOperands()),
             [&](unsigned Index) {
               return areOneComputation(operandsAt(Copies, Index), Depth + 1);
             });
}

/// What all paths use is available where they meet.
Value *recompute(ArrayRef<Value *> Copies, BasicBlock::iterator At) {
  if (all_equal(Copies))
    return Copies[0];
  Instruction *Again = cast<Instruction>(Copies[0])->clone();
  Again->dropPoisonGeneratingFlags();
  for (Use &Operand : Again->operands())
    Operand.set(recompute(operandsAt(Copies, Operand.getOperandNo()), At));
  Again->insertBefore(At);
  return Again;
}

} // namespace

void mergeEqualPaths(Function &F) {
  for (BasicBlock &Block : F)
    for (PHINode &Phi : make_early_inc_range(Block.phis()))
      if (const SmallVector<Value *> Copies(Phi.incoming_values());
          !Copies.empty() && areOneComputation(Copies)) {
        Phi.replaceAllUsesWith(recompute(Copies, Block.getFirstInsertionPt()));
        Phi.eraseFromParent();
      }
}

} // namespace gpucc::ptx
