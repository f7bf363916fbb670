#include "instrument/Pointers.h"

#include "instrument/Markers.h"
#include "lowering/MemorySpaces.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {

Value *objectOf(Value *Address) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  return Objects.size() == 1 ? const_cast<Value *>(Objects.front()) : nullptr;
}

bool readsArgument(Value &V) {
  auto *Load = dyn_cast<LoadInst>(&V);
  Value *Object = Load ? objectOf(Load->getPointerOperand()) : nullptr;
  return Object && isArgumentBuffer(Object);
}

Value *offsetIn(IRBuilderBase &B, Value *Object, Value *Address) {
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  // Summing the indices, unlike subtracting addresses, lets a local array stay
  // in registers.
  Value *Offset = B.getInt64(0);
  for (; auto *Step = dyn_cast<GEPOperator>(Address);
       Address = Step->getPointerOperand())
    Offset = B.CreateAdd(
        Offset, emitGEPOffset(&B, Layout, Step, /*NoAssumptions=*/true));
  return Address == Object
             ? Offset
             : B.CreateAdd(Offset,
                           B.CreatePtrDiff(B.getInt8Ty(), Address, Object));
}

static bool isAccessedAddress(const Use &U) {
  const User *By = U.getUser();
  if (isa<StoreInst>(By))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex();
  return isa<LoadInst, MemIntrinsic>(By) ||
         (isa<AtomicRMWInst, AtomicCmpXchgInst>(By) && U.getOperandNo() == 0);
}

VariableUses usesOf(Value &Variable) {
  VariableUses Found;
  SmallVector<Value *> Pending{&Variable};
  SmallPtrSet<Value *, 16> Seen;
  while (!Pending.empty())
    for (Use &U : Pending.pop_back_val()->uses()) {
      User *By = U.getUser();
      if (isa<GEPOperator>(By) ||
          (isa<PHINode, SelectInst>(By) && objectOf(By) == &Variable)) {
        if (Seen.insert(By).second)
          Pending.push_back(By);
      } else if (auto *I = dyn_cast<Instruction>(By);
                 I && !isa<ICmpInst>(I) && !I->isLifetimeStartOrEnd() &&
                 markerOf(I) == Marker::None) {
        (isAccessedAddress(U) ? Found.Accesses : Found.Escapes).push_back(I);
      }
    }
  return Found;
}

bool makesRoomForBits(const Instruction &I) {
  if (I.getOpcode() != Instruction::And || !I.hasOneUse())
    return false;
  const auto *Old = dyn_cast<LoadInst>(I.getOperand(0));
  const Instruction *New = I.user_back();
  return Old && New->getOpcode() == Instruction::Or &&
         any_of(New->users(), [&](const User *U) {
           return isa<StoreInst>(U) &&
                  getLoadStorePointerOperand(U) == Old->getPointerOperand();
         });
}

} // namespace gpucc
