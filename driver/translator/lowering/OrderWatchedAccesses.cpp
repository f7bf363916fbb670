#include "lowering/OrderWatchedAccesses.h"

#include "lowering/MemorySpaces.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum AtomicOrdering;

bool isWatched(const Instruction &I) {
  if (!I.isVolatile() && !I.isAtomic())
    return false;
  // CUDA's vectors are structures, so such an access is the vectoriser's own.
  if (isa<LoadInst, StoreInst>(I))
    return !getLoadStoreType(&I)->isVectorTy() &&
           !isBlockLocal(getLoadStorePointerOperand(&I));
  return any_of(I.operand_values(), [](const Value *Operand) {
    return Operand->getType()->isPointerTy() && !isa<Function>(Operand) &&
           !isBlockLocal(Operand);
  });
}

/// Whether one instruction of any AArch64 processor can make it in order.
bool canBeAtomic(const Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access);
  if (!Ty->isIntOrPtrTy() && !Ty->isFloatingPointTy())
    return false;
  const uint64_t Bits = Access.getDataLayout().getTypeSizeInBits(Ty);
  return is_contained({8U, 16U, 32U, 64U}, Bits) &&
         getLoadStoreAlignment(&Access).value() * 8 >= Bits;
}

AtomicOrdering atLeast(AtomicOrdering Given, AtomicOrdering Needed) {
  return isStrongerThan(Given, Needed) ? Given : Needed;
}

template <class LoadOrStore>
bool strengthen(Instruction &I, AtomicOrdering To) {
  auto *Access = dyn_cast<LoadOrStore>(&I);
  if (!Access || !(Access->isAtomic() || canBeAtomic(I)))
    return false;
  Access->setOrdering(atLeast(Access->getOrdering(), To));
  return true;
}

void surroundWithFences(Instruction &I) {
  if (!isa<LoadInst>(I))
    IRBuilder<>(&I).CreateFence(Release);
  if (!isa<StoreInst>(I))
    IRBuilder<>(I.getNextNode()).CreateFence(Acquire);
}

void order(Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Update->setOrdering(atLeast(Update->getOrdering(), AcquireRelease));
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Swap->setSuccessOrdering(
        atLeast(Swap->getSuccessOrdering(), AcquireRelease));
    Swap->setFailureOrdering(atLeast(Swap->getFailureOrdering(), Acquire));
  } else if (!strengthen<LoadInst>(I, Acquire) &&
             !strengthen<StoreInst>(I, Release)) {
    surroundWithFences(I);
  }
}

} // namespace

void orderWatchedAccesses(Module &M, const DeviceOptions &) {
  if (!M.getTargetTriple().isAArch64())
    return;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isWatched(I))
        order(I);
}

} // namespace gpucc
