// How taints pass through loads and stores. The runtime keeps those of shared
// and global memory. A local variable that stays in memory gets a shadow with a
// byte for each of its own, if all its accesses are known.
#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "instrument/Taints.h"
#include "lowering/Primitives.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

enum ByteState : uint8_t { Defined = 0, HoldsTaint = 1, NeverSet = 0xff };

/// The taint of a value none of whose bytes is defined, or else zero.
Value *ifWhollyUndefined(IRBuilderBase &B, Value *Taint) {
  return B.CreateSelect(B.CreateIsNull(B.CreateAnd(Taint, abi::DefinedBytes)),
                        Taint, B.getInt64(0));
}

/// Whether it lies among the arguments of printf.
bool isPrinted(Value *Address) {
  auto *Buffer = dyn_cast_or_null<AllocaInst>(objectOf(Address));
  return Buffer && any_of(Buffer->users(), [](const User *U) {
           return calledPrimitive(U) == Primitive::Printf;
         });
}

} // namespace

Taints::Taints(Function &F, SiteTable &Sites, Guards &Conditions)
    : Sites(Sites), Conditions(Conditions), B(F.getContext()) {
  for (AllocaInst *Variable : staticVariablesOf(F)) {
    VariableUses Uses = usesOf(*Variable);
    if (!Uses.Escapes.empty() || Variable->hasMetadata(WatchedMark))
      continue;
    erase_if(Uses.Accesses, [&](Instruction *I) {
      auto *Copy = dyn_cast<MemTransferInst>(I);
      return Copy ? objectOf(Copy->getRawSource()) != Variable
                  : !isa<LoadInst>(I);
    });
    Unshadowed[Variable] = std::move(Uses.Accesses);
  }
}

SmallVector<Instruction *> Taints::shadowTargetOf(Instruction &Write) {
  SmallVector<MemoryAccess, 2> Accesses = accessesOf(Write);
  auto Found = Unshadowed.find(
      Accesses.empty() ? nullptr : objectOf(Accesses.back().Address));
  if (Found == Unshadowed.end())
    return {};
  Shadows.try_emplace(cast<AllocaInst>(Found->first));
  SmallVector<Instruction *> Readers = std::move(Found->second);
  Unshadowed.erase(Found);
  return Readers;
}

AllocaInst *Taints::shadowedVariable(Value *Address) const {
  auto *Variable = dyn_cast_or_null<AllocaInst>(objectOf(Address));
  return Shadows.contains(Variable) ? Variable : nullptr;
}

Value *Taints::statesAt(Value *Address) {
  AllocaInst *Variable = shadowedVariable(Address);
  Shadow &Made = Shadows[Variable];
  if (!Made.States) {
    IRBuilder<> AtEntry(&Variable->getFunction()->front().front());
    uint64_t Bytes = bytesOf(*Variable);
    Made.States = AtEntry.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
    Made.Taint = AtEntry.CreateAlloca(B.getInt64Ty());
    AtEntry.CreateMemSet(Made.States, B.getInt8(Defined), Bytes, Align(1));
    AtEntry.CreateStore(B.getInt64(0), Made.Taint);
  }
  return B.CreatePtrAdd(Made.States, offsetIn(B, Variable, Address));
}

/// An access to the shadow must be left out when the original is out of bounds.
Value *Taints::isInside(const MemoryAccess &Access) {
  AllocaInst *Variable = shadowedVariable(Access.Address);
  return fitsIn(B, offsetIn(B, Variable, Access.Address), Access.Bytes,
                B.getInt64(bytesOf(*Variable)));
}

/// Of a read whose size is constant.
Value *Taints::loadShadow(const MemoryAccess &Access) {
  AllocaInst *Variable = shadowedVariable(Access.Address);
  unsigned Bits = 8 * cast<ConstantInt>(Access.Bytes)->getZExtValue();
  Value *Inside = isInside(Access);
  LoadInst *States = B.CreateAlignedLoad(B.getIntNTy(Bits),
                                         statesAt(Access.Address), Align(1));
  Conditions[States] = Inside;
  auto AllAre = [&](ByteState State) {
    return B.CreateICmpEQ(States,
                          B.getInt(APInt::getSplat(Bits, APInt(8, State))));
  };
  Value *Unset = B.CreateOr(
      originAt(Sites.add(*Access.At, nameOfLocal(*Variable))), abi::OnlyCopied);
  Value *Stored = B.CreateLoad(B.getInt64Ty(), Shadows[Variable].Taint);
  return B.CreateSelect(
      AllAre(NeverSet), Unset,
      B.CreateSelect(AllAre(HoldsTaint), Stored, B.getInt64(0)));
}

void Taints::storeShadow(const MemoryAccess &Write, Value *Taint) {
  Value *States = statesAt(Write.Address);
  AllocaInst *Last = Shadows[shadowedVariable(Write.Address)].Taint;
  Taint = ifWhollyUndefined(B, Taint);
  Value *IsDefined = B.CreateIsNull(Taint);
  Value *WasSet = B.CreateIsNull(B.CreateAnd(Taint, abi::OriginIsDeclaration));
  Value *State = B.CreateSelect(
      IsDefined, B.getInt8(Defined),
      B.CreateSelect(WasSet, B.getInt8(HoldsTaint), B.getInt8(NeverSet)));
  Value *Inside = isInside(Write);
  Conditions[B.CreateMemSet(States, State, Write.Bytes, Align(1))] = Inside;
  if (!isa<Constant>(Taint))
    B.CreateStore(B.CreateSelect(B.CreateICmpEQ(State, B.getInt8(HoldsTaint)),
                                 Taint, B.CreateLoad(B.getInt64Ty(), Last)),
                  Last);
}

Value *Taints::ofCopied(const MemoryAccess &Source) {
  if (Value *Known = Read.lookup(Source.At))
    return ifWhollyUndefined(B, Known);
  constexpr uint64_t LargestFollowed = 64;
  auto *Bytes = dyn_cast<ConstantInt>(Source.Bytes);
  return Bytes && !Bytes->isZero() &&
                 Bytes->getZExtValue() <= LargestFollowed &&
                 shadowedVariable(Source.Address)
             ? loadShadow(Source)
             : B.getInt64(0);
}

void Taints::visitAccess(Instruction &I) {
  SmallVector<MemoryAccess, 2> Accesses = accessesOf(I);
  for (const MemoryAccess &Access : Accesses) {
    requireDefined(I, of(Access.Address));
    requireDefined(I, of(Access.Bytes));
  }
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    if (OfValues.contains(Load))
      OfValues[Load] = shadowedVariable(Load->getPointerOperand())
                           ? loadShadow(Accesses.front())
                           : Read.lookup(Load);
    return;
  }
  const MemoryAccess &Write = Accesses.back();
  AllocaInst *Target = shadowedVariable(Write.Address);
  if (auto *Copy = dyn_cast<MemTransferInst>(&I); Copy && Target)
    if (AllocaInst *Source = shadowedVariable(Copy->getRawSource())) {
      Value *Inside = B.CreateAnd(isInside(Accesses.front()), isInside(Write));
      Conditions[B.CreateMemMove(statesAt(Write.Address), Align(1),
                                 statesAt(Copy->getRawSource()), Align(1),
                                 Write.Bytes)] = Inside;
      AllocaInst *To = Shadows[Target].Taint, *From = Shadows[Source].Taint;
      B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::umax,
                                            B.CreateLoad(B.getInt64Ty(), To),
                                            B.CreateLoad(B.getInt64Ty(), From)),
                    To);
      return;
    }

  CallInst *Check = Target ? nullptr : WriteChecks.lookup(&I);
  if (Check)
    B.SetInsertPoint(Check);
  Value *Taint = B.getInt64(0);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    for (Value *Operand : drop_begin(I.operands()))
      requireDefined(I, of(Operand));
  else if (isa<MemTransferInst>(I))
    Taint = ofCopied(Accesses.front());
  else if (auto *Fill = dyn_cast<MemSetInst>(&I))
    Taint = of(Fill->getValue());
  else
    Taint = Check ? usedAt(I, I.getOperand(0)) : of(I.getOperand(0));

  if (Target) {
    storeShadow(Write, Taint);
  } else if (Check) {
    unsigned Last = Check->arg_size() - 1;
    Check->setArgOperand(Last, B.CreateOr(Check->getArgOperand(Last), Taint));
  } else {
    requireDefined(I, Taint, /*Escapes=*/!isPrinted(Write.Address));
  }
}

} // namespace gpucc
