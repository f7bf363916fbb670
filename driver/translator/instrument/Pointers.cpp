#include "instrument/Pointers.h"

#include "instrument/Markers.h"
#include "lowering/MemorySpaces.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc {

bool hasBlockScope(const Instruction &I) {
  return I.isAtomic() && getAtomicSyncScopeID(&I) != SyncScope::System;
}

SmallVector<MemoryAccess, 2> accessesOf(Instruction &I) {
  if (I.hasMetadata(LLVMContext::MD_nosanitize))
    return {};
  abi::AccessOrder Order = hasBlockScope(I) ? abi::AccessOrder::BlockAtomic
                           : I.isAtomic()   ? abi::AccessOrder::Atomic
                           : I.isVolatile() ? abi::AccessOrder::Volatile
                                            : abi::AccessOrder::Plain;
  auto Typed = [&](auto *Op, Type *Ty, bool Reads, bool Writes) {
    Constant *Bytes = ConstantInt::get(Type::getInt64Ty(I.getContext()),
                                       I.getDataLayout().getTypeStoreSize(Ty));
    return MemoryAccess{
        &I,    Op->getPointerOperand(), Bytes, Op->getAlign(), Order, Reads,
        Writes};
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return {Typed(Load, Load->getType(), true, false)};
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return {Typed(Store, Store->getValueOperand()->getType(), false, true)};
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return {Typed(Update, Update->getType(),
                  Update->getOperation() != AtomicRMWInst::Xchg, true)};
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return {Typed(Swap, Swap->getNewValOperand()->getType(), true, true)};
  SmallVector<MemoryAccess, 2> Accesses;
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    Accesses.push_back({&I, Copy->getRawSource(), Copy->getLength(),
                        Copy->getSourceAlign().valueOrOne(), Order, true,
                        false});
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
    Accesses.push_back({&I, Fill->getRawDest(), Fill->getLength(),
                        Fill->getDestAlign().valueOrOne(), Order, false, true});
  return Accesses;
}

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

Value *fitsIn(IRBuilderBase &B, Value *Offset, Value *Bytes,
              Value *ObjectBytes) {
  Bytes = B.CreateZExtOrTrunc(Bytes, B.getInt64Ty());
  Value *Inside =
      B.CreateAnd(B.CreateICmpULE(Bytes, ObjectBytes),
                  B.CreateICmpULE(Offset, B.CreateSub(ObjectBytes, Bytes)));
  return B.CreateOr(Inside, B.CreateIsNull(Bytes));
}

SmallVector<AllocaInst *> staticVariablesOf(Function &F) {
  SmallVector<AllocaInst *> Variables;
  if (!F.isDeclaration())
    for (Instruction &I : F.getEntryBlock())
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->isStaticAlloca())
        Variables.push_back(Variable);
  return Variables;
}

SmallVector<LifetimeIntrinsic *> lifetimeOf(AllocaInst &Variable) {
  SmallVector<LifetimeIntrinsic *> Found;
  for (User *U : Variable.users())
    if (auto *Event = dyn_cast<LifetimeIntrinsic>(U))
      Found.push_back(Event);
  return Found;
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
