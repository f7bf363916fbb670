// In global memory the GPU's single-precision atomicAdd flushes subnormal
// operands and results to zero. Additions known to be in shared memory, which
// keep them, are plain ones by the time this runs.
#include "lowering/FloatAtomics.h"

#include "lowering/CanonicalNans.h"
#include "lowering/FlushSubnormals.h"
#include "lowering/Lowering.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

Value *emitAtomicUpdate(IRBuilderBase &B, Type *Ty, Value *Address,
                        function_ref<Value *(Value *)> Update) {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Type *Bits = B.getIntNTy(Ty->getPrimitiveSizeInBits());
  LoadInst *First = B.CreateLoad(Bits, Address);
  First->setAtomic(Relaxed);
  BasicBlock *Before = B.GetInsertBlock();
  auto *Retry =
      BasicBlock::Create(B.getContext(), "atomic.retry", Before->getParent());
  auto *Done =
      BasicBlock::Create(B.getContext(), "atomic.done", Before->getParent());
  B.CreateBr(Retry);
  B.SetInsertPoint(Retry);
  PHINode *Seen = B.CreatePHI(Bits, 2);
  Value *Old = B.CreateBitCast(Seen, Ty);
  Value *New = Update(Old);
  if (Ty->isFloatTy())
    New = canonicalizeNan(B, New);
  Value *Swap = B.CreateAtomicCmpXchg(Address, Seen, B.CreateBitCast(New, Bits),
                                      {}, Relaxed, Relaxed);
  Seen->addIncoming(First, Before);
  Seen->addIncoming(B.CreateExtractValue(Swap, 0), Retry);
  B.CreateCondBr(B.CreateExtractValue(Swap, 1), Done, Retry);
  B.SetInsertPoint(Done);
  return Old;
}

void lowerFloatAtomics(Module &M, const DeviceOptions &) {
  SmallVector<AtomicRMWInst *> Additions;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Add = dyn_cast<AtomicRMWInst>(&I);
          Add && Add->getOperation() == AtomicRMWInst::FAdd &&
          Add->getType()->isFloatTy() &&
          Add->getOrdering() == AtomicOrdering::Monotonic)
        Additions.push_back(Add);

  for (AtomicRMWInst *Add : Additions) {
    BasicBlock *Before = Add->getParent(),
               *After = Before->splitBasicBlock(Add);
    Before->getTerminator()->eraseFromParent();
    IRBuilder<> B(Before);
    B.SetCurrentDebugLocation(Add->getDebugLoc());
    Value *Addend = flushSubnormals(B, Add->getValOperand());
    Add->replaceAllUsesWith(emitAtomicUpdate(
        B, Add->getType(), Add->getPointerOperand(), [&](Value *Old) {
          return flushSubnormals(B,
                                 B.CreateFAdd(flushSubnormals(B, Old), Addend));
        }));
    B.CreateBr(After);
    Add->eraseFromParent();
  }
}

} // namespace gpucc
