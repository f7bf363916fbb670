// The processor performs a misaligned atomic, which a GPU refuses. So such an
// address is moved to where nothing is mapped. That takes no branch, and mostly
// depends on an array's start alone, so it leaves loops and strides as they
// are.
#include "lowering/FaultOnMisalignment.h"

#include "lowering/Lowering.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Whether the step moves by a multiple of the alignment.
bool keepsAlignment(const GEPOperator &Step, Align Alignment,
                    const DataLayout &DL) {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Fixed(64, 0);
  return Step.collectOffset(DL, 64, Terms, Fixed) &&
         Fixed.countr_zero() >= Log2(Alignment) &&
         all_of(Terms, [&](const auto &Term) {
           return computeKnownBits(Term.first, DL).countMinTrailingZeros() +
                      Term.second.countr_zero() >=
                  Log2(Alignment);
         });
}

/// What an instruction claims about its pointer proves nothing here.
bool isAligned(const Value *Start, Align Alignment, const DataLayout &DL) {
  return calledPrimitive(Start) == Primitive::SharedBase ||
         (isa<GlobalVariable, AllocaInst>(Start) &&
          Start->getPointerAlignment(DL) >= Alignment);
}

/// The address of an atomic access and the type accessed, or nulls.
std::pair<Use *, Type *> atomicOperand(Instruction &I) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return {&I.getOperandUse(0), I.getOperand(1)->getType()};
  if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
    return {&I.getOperandUse(isa<StoreInst>(I)), getLoadStoreType(&I)};
  return {};
}

} // namespace

Value *faultIfMisaligned(IRBuilderBase &B, Value *Pointer, Value *Alignment) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  Value *Start = Pointer;
  if (auto *Constant = dyn_cast<ConstantInt>(Alignment);
      Constant && Constant->getValue().isPowerOf2()) {
    Align Needed(Constant->getZExtValue());
    for (auto *Step = dyn_cast<GEPOperator>(Start);
         Step && keepsAlignment(*Step, Needed, DL);
         Step = dyn_cast<GEPOperator>(Start))
      Start = Step->getPointerOperand();
    if (Needed == 1 || isAligned(Start, Needed, DL))
      return Pointer;
  }
  Value *Address = B.CreatePtrToInt(Start, B.getInt64Ty());
  Value *LowBits =
      B.CreateSub(B.CreateZExt(Alignment, B.getInt64Ty()), B.getInt64(1));
  Value *Move = B.CreateSelect(
      B.CreateIsNull(B.CreateAnd(Address, LowBits)), B.getInt64(0),
      B.CreateSub(B.getInt64(abi::MisalignedAccessAddress), Address));
  return B.CreatePtrAdd(Pointer, Move);
}

void faultOnMisalignment(Module &M, const DeviceOptions &) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto [Address, Ty] = atomicOperand(I); Address) {
        IRBuilder<> B(&I);
        Address->set(faultIfMisaligned(
            B, *Address, B.getInt64(M.getDataLayout().getTypeStoreSize(Ty))));
      }
}

} // namespace gpucc
