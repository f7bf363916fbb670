// Tells the runtime's checker what device code does.
//
// An access whose variable is known is held to that variable's bounds in line,
// so that neighbouring arrays need no gap. An access to any memory but local is
// also shown to the runtime. One that fails either test is skipped, so that the
// run goes on to find the next fault:
//
//   v = tile[i];     v = i < N && check_load(site, &tile[i], 4) ? tile[i] : 0;
//
// Fences, atomic operations, barriers and warp operations are announced too.
#include "DeviceModule.h"
#include "instrument/BarrierLoops.h"
#include "instrument/Instrument.h"
#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "instrument/ProductSums.h"
#include "instrument/RacingIdioms.h"
#include "instrument/Taints.h"
#include "lowering/CallReach.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "lowering/WaitingLoops.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {
namespace {

bool hasKnownSize(const GlobalVariable &Variable) {
  return isDynamicSharedVariable(Variable) ||
         Variable.getDataLayout().getTypeAllocSize(Variable.getValueType()) !=
             0;
}

/// Null if the size is not known.
Value *sizeOf(IRBuilderBase &B, Value *Object) {
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  if (auto *Local = dyn_cast_or_null<AllocaInst>(Object))
    return B.CreateMul(
        B.CreateZExtOrTrunc(Local->getArraySize(), B.getInt64Ty()),
        B.getInt64(Layout.getTypeAllocSize(Local->getAllocatedType())));
  auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
  if (!Variable || !hasKnownSize(*Variable))
    return nullptr;
  if (isDynamicSharedVariable(*Variable))
    return B.CreateZExt(
        createPrimitive(B, Primitive::DynamicSharedBytes, B.getInt32Ty()),
        B.getInt64Ty());
  return B.getInt64(Layout.getTypeAllocSize(Variable->getValueType()));
}

void announceVariable(IRBuilderBase &B, Constant *Site, Value *Variable,
                      Value *Event) {
  callService(B, "check_variable", B.getVoidTy(),
              {Site, Variable, sizeOf(B, Variable), Event});
}

/// In each function that lets other pointers lead to it.
void announceSharedVariable(GlobalVariable &Variable, SiteTable &Sites) {
  SmallPtrSet<Function *, 4> Done;
  for (Instruction *Escape : usesOf(Variable).Escapes) {
    Function *F = Escape->getFunction();
    if (isa<PtrToIntInst>(Escape) ||
        (!isa<PHINode>(Escape) && Sites.isInLibrary(*Escape)) ||
        !Done.insert(F).second)
      continue;
    IRBuilder<> B(&*F->front().getFirstNonPHIOrDbgOrAlloca());
    if (sizeOf(B, &Variable))
      announceVariable(
          B, Sites.add(*Escape, sourceNameOf(Variable)), &Variable,
          B.getInt32(static_cast<uint32_t>(abi::Lifetime::Begins)));
  }
}

/// A hash of a value, never zero in its low bits.
Value *fingerprintOf(IRBuilderBase &B, Value *Stored) {
  uint64_t Bits =
      B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Stored->getType());
  Value *Whole =
      B.CreateFreeze(B.CreateBitOrPointerCast(Stored, B.getIntNTy(Bits)));
  Value *Hash = B.getInt64(0);
  for (uint64_t Done = 0; Done < Bits; Done += 64) {
    Value *Part =
        B.CreateZExtOrTrunc(B.CreateLShr(Whole, Done), B.getInt64Ty());
    Hash = B.CreateMul(B.CreateAdd(Hash, Part), B.getInt64(0x9e3779b97f4a7c15));
  }
  return B.CreateShl(B.CreateAdd(B.CreateLShr(Hash, 53), B.getInt64(1)),
                     abi::FingerprintShift);
}

AtomicOrdering orderingOf(const Instruction &I) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return Fence->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getOrdering();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getOrdering();
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap->getSuccessOrdering();
  return AtomicOrdering::NotAtomic;
}

/// CUB works in place, and relies on a tile's loads being over by the time it
/// stores the tile's status, with no fence.
bool isTileStatusOfCub(const Instruction &I) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store || Store->isSimple() || isBlockLocal(Store->getPointerOperand()))
    return false;
  for (const DILocation *Frame = I.getDebugLoc(); Frame;
       Frame = Frame->getInlinedAt())
    if (pathOf(*Frame->getScope()).find("cub/") != std::string::npos)
      return true;
  return false;
}

class FunctionChecks {
public:
  FunctionChecks(Function &F, SiteTable &Sites)
      : F(F), Sites(Sites), Undefined(F, Sites, Conditions) {}

  void run() {
    SmallVector<Instruction *> Original(make_pointer_range(instructions(F)));
    SmallVector<Instruction *> DominatorsFirst;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      append_range(DominatorsFirst, make_pointer_range(*Block));
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    classifyAccesses(Dominators, Loops);
    announceBarrierLoops(Loops, Sites);
    for (Instruction *I : Original) {
      announce(*I);
      if (auto Found = Accesses.find(I); Found != Accesses.end())
        if (Value *Allowed = checkAll(*I, Found->second))
          Conditions[I] = Allowed;
    }
    Undefined.propagate(DominatorsFirst);
    for (Instruction *I : Original)
      if (markerOf(I) != Marker::None)
        expandMarker(cast<CallInst>(*I));
    // Last, because a load that is guarded may be another's address.
    for (auto &[I, Allowed] : Conditions)
      runOnlyIf(Allowed, *I);
  }

private:
  struct ObjectAccess : MemoryAccess {
    /// What the address leads into on every path, or null.
    Value *Object;
    uint8_t Flags;
  };

  uint8_t flagsOf(Instruction &I, Value *Object) const {
    uint8_t Flags = 0;
    if (isa<StoreInst>(I) && !I.hasMetadata(WrittenMark))
      Flags |= abi::CopiesAggregate;
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && !Sites.isInLibrary(I))
      Flags |= abi::Updates;
    if (decidesNothing(I))
      Flags |= abi::DecidesNothing;
    if (auto *Pointer = dyn_cast_or_null<LoadInst>(Object);
        Pointer && spaceOf(Pointer->getOperand(0)) != MemorySpace::Private)
      Flags |= abi::FollowsSharedPointer;
    return Flags;
  }

  /// Before anything changes, since guards hide where pointers come from.
  void classifyAccesses(const DominatorTree &Dominators,
                        const LoopInfo &Loops) {
    auto Intended = findIntendedRaces(F, Dominators, Loops, Sites);
    for (Instruction &I : instructions(F))
      for (MemoryAccess &Access : accessesOf(I)) {
        if (Intended.contains(&I) && !I.isAtomic())
          Access.Order = abi::AccessOrder::Atomic;
        Value *Object = objectOf(Access.Address);
        if (auto *Defined = dyn_cast_or_null<Instruction>(Object);
            Defined && !Dominators.dominates(Defined, &I))
          Object = nullptr;
        Accesses[&I].push_back({Access, Object, flagsOf(I, Object)});
      }
  }

  void expandMarker(CallInst &Call) {
    IRBuilder<> B(&Call);
    auto Argument = [&](unsigned Index) { return Call.getArgOperand(Index); };
    switch (markerOf(&Call)) {
    case Marker::Unset:
      Call.replaceAllUsesWith(B.getInt8(0));
      break;
    case Marker::Quotient:
    case Marker::Derived:
      Call.replaceAllUsesWith(Argument(0));
      break;
    case Marker::Part: {
      Value *Outside = B.CreateICmpUGE(Argument(2), Argument(4));
      Conditions[callService(
          B, "check_out_of_bounds", B.getVoidTy(),
          {Sites.add(Call, nameIn(Call)),
           B.getInt32(static_cast<uint32_t>(abi::ObjectKind::Part)),
           Argument(1), Argument(2), Argument(3), Argument(4)})] = Outside;
      break;
    }
    case Marker::ReadOnly:
      callService(B, "check_read_only", B.getVoidTy(),
                  {Sites.add(Call), Argument(0), Argument(1)});
      break;
    default:
      announceVariable(B, Sites.add(Call, sourceNameOf(*Argument(0))),
                       Argument(0), Argument(1));
    }
    Call.eraseFromParent();
  }

  void announce(Instruction &I) {
    IRBuilder<> B(&I);
    Primitive Called = calledPrimitive(&I);
    bool Synchronizes =
        kindOf(Called) == PrimitiveKind::Barrier ||
        (kindOf(Called) == PrimitiveKind::WarpOperation &&
         Called != Primitive::StepWarp && Called != Primitive::ActiveMask);
    StringRef Service = calledService(I);
    if (Synchronizes || Service.contains("copy") ||
        Service.contains("pipeline") || Called == Primitive::Malloc ||
        Called == Primitive::Free)
      callService(B, "check_call", B.getVoidTy(),
                  Called == Primitive::NamedBarrier
                      ? ConstantPointerNull::get(B.getPtrTy())
                      : Sites.add(I));
    if ((isTileStatusOfCub(I) && Sites.isInLibrary(I)) ||
        isReleaseOrStronger(orderingOf(I)))
      callService(B, "check_release", B.getVoidTy(),
                  B.getInt32(!hasBlockScope(I)));
    if (observesOtherThreads(I) && !I.use_empty()) {
      B.SetInsertPoint(I.getNextNode());
      callService(B, "check_acquire", B.getVoidTy());
    }
  }

  Value *checkAll(Instruction &I, ArrayRef<ObjectAccess> Made) {
    Value *Allowed = nullptr;
    for (const ObjectAccess &Access : Made)
      if (Value *Verdict = check(Access, Allowed))
        Allowed =
            Allowed ? IRBuilder<>(&I).CreateAnd(Allowed, Verdict) : Verdict;
    return Allowed;
  }

  /// What a plain write stores, or null where that is too large to compare.
  Value *storedBy(IRBuilderBase &B, Instruction &I, Value *MayRead) {
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Value *Stored = Store->getValueOperand();
      Type *Ty = Stored->getType();
      return Ty->isAggregateType() ||
                     (Ty->isVectorTy() && Ty->isPtrOrPtrVectorTy())
                 ? nullptr
                 : Stored;
    }
    if (auto *Fill = dyn_cast<MemSetInst>(&I))
      return Fill->getValue();
    constexpr uint64_t LargestCompared = 64;
    auto *Copy = dyn_cast<MemTransferInst>(&I);
    auto *Bytes = Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
    if (!Bytes || Bytes->isZero() || Bytes->getZExtValue() > LargestCompared)
      return nullptr;
    LoadInst *Source = B.CreateAlignedLoad(
        B.getIntNTy(8 * Bytes->getZExtValue()), Copy->getRawSource(), Align(1));
    if (MayRead)
      Conditions[Source] = MayRead;
    return Source;
  }

  /// The access's offset in its object, or null where it cannot be outside.
  static Value *offsetToCheck(IRBuilderBase &B, const ObjectAccess &Access,
                              Value *Size) {
    Value *Offset = offsetIn(B, Access.Object, Access.Address);
    auto *Start = dyn_cast<ConstantInt>(Offset),
         *Limit = dyn_cast<ConstantInt>(Size),
         *Bytes = dyn_cast<ConstantInt>(Access.Bytes);
    bool Inside =
        Start && Limit && Bytes && !Start->isNegative() &&
        Start->getZExtValue() + Bytes->getZExtValue() <= Limit->getZExtValue();
    return Inside ? nullptr : Offset;
  }

  /// Returns whether the access may take place, or null if it always may.
  /// MayRead is the same for the read that a copy makes first.
  Value *check(const ObjectAccess &Access, Value *MayRead) {
    Value *Object = Access.Object;
    if (Object && (Object->getName().starts_with(InstrumentationPrefix) ||
                   calledPrimitive(Object) == Primitive::WarpScratch ||
                   isArgumentBuffer(Object)))
      return nullptr;
    auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
    bool IsLocal = isa_and_nonnull<AllocaInst>(Object);
    // No other thread can write these.
    bool IsPrivate =
        IsLocal ? !(Access.Flags & abi::Updates) &&
                      !cast<AllocaInst>(Object)->hasMetadata(WatchedMark)
                : Variable && !Variable->hasAttribute(attr::Space);
    IsPrivate |= !Variable && Access.At->hasMetadata(AsmOperandMark);

    IRBuilder<> B(Access.At);
    Value *Size = sizeOf(B, Object);
    Value *Offset = Size ? offsetToCheck(B, Access, Size) : nullptr;
    if (IsPrivate && !Offset)
      return nullptr;
    Constant *Site =
        Sites.add(Access, Size ? sourceNameOf(*Object) : "", Access.Flags);
    Value *Inside = B.getTrue();
    if (Offset)
      Inside =
          checkBounds(Access, Site,
                      IsLocal                       ? abi::ObjectKind::Local
                      : isSharedVariable(*Variable) ? abi::ObjectKind::Shared
                                                    : abi::ObjectKind::Global,
                      Offset, Size);
    if (IsPrivate)
      return Inside;

    B.SetInsertPoint(Access.At);
    Value *Base =
        Size ? ConstantPointerNull::get(B.getPtrTy()) : baseOf(B, Access);
    SmallVector<Value *> Arguments = {
        Site, Access.Address, B.CreateZExtOrTrunc(Access.Bytes, B.getInt64Ty()),
        Base};
    return Access.Writes ? showWrite(Access, Arguments, Inside, MayRead)
                         : showRead(Access, Arguments, Inside);
  }

  /// The pointer to whose allocation the runtime holds an access, or a null
  /// one.
  Value *baseOf(IRBuilderBase &B, const ObjectAccess &Access) const {
    Value *Base =
        Access.Object ? Access.Object : getUnderlyingObject(Access.Address, 0);
    // Libraries step from one allocation to another by their distance, and
    // PTX's shared addresses count from one base, whichever variable they mean.
    if (Sites.isInLibrary(*Access.At) ||
        calledPrimitive(Base) == Primitive::SharedBase)
      return ConstantPointerNull::get(B.getPtrTy());
    // The runtime lets a pointer to the start of a variable mean the end of the
    // previous one, as a function's parameter may.
    if (isKernel(F) && isa<PHINode, SelectInst, LoadInst>(Base) &&
        !readsArgument(*Base))
      return B.CreatePtrAdd(Base, B.getInt64(1));
    return Base;
  }

  CallInst *show(const ObjectAccess &Access, Value *Inside, IRBuilderBase &B,
                 StringRef Name, Type *Result, ArrayRef<Value *> Arguments) {
    CallInst *Call = callService(B, Name, Result, Arguments);
    Conditions[Call] = Inside;
    if (auto *Variable = dyn_cast_or_null<GlobalVariable>(Access.Object);
        Variable && isSharedVariable(*Variable) && hasKnownSize(*Variable))
      Call->addFnAttr(
          Attribute::get(B.getContext(), InSharedVariableAttribute));
    return Call;
  }

  Value *showRead(const ObjectAccess &Access, ArrayRef<Value *> Arguments,
                  Value *Inside) {
    IRBuilder<> B(Access.At);
    Value *Answer =
        show(Access, Inside, B, "check_load", B.getInt64Ty(), Arguments);
    Undefined.noteRead(*Access.At, B.CreateAnd(Answer, ~abi::LoadIsAllowed));
    return B.CreateIsNotNull(B.CreateAnd(Answer, abi::LoadIsAllowed));
  }

  Value *showWrite(const ObjectAccess &Access, SmallVector<Value *> Arguments,
                   Value *Inside, Value *MayRead) {
    IRBuilder<> B(Access.At);
    Value *Stored = storedBy(B, *Access.At, MayRead);
    Arguments.push_back(Stored ? fingerprintOf(B, Stored) : B.getInt64(0));
    CallInst *Call =
        show(Access, Inside, B, "check_store", B.getInt32Ty(), Arguments);
    Undefined.noteWrite(*Access.At, *Call);
    return B.CreateIsNotNull(Call);
  }

  Function &F;
  SiteTable &Sites;
  Guards Conditions;
  Taints Undefined;
  DenseMap<Instruction *, SmallVector<ObjectAccess, 1>> Accesses;
};

} // namespace

void checkDeviceCode(Module &M, const DeviceOptions &Options) {
  SmallVector<GlobalVariable *> Data;
  for (GlobalVariable &Variable : M.globals())
    if (!Variable.isDeclaration() && !isSharedVariable(Variable) &&
        !Variable.getName().starts_with("llvm.") &&
        !Variable.getName().starts_with(InstrumentationPrefix))
      Data.push_back(&Variable);
  SiteTable Sites(M, Options);
  for (GlobalVariable *Variable : to_vector(make_pointer_range(M.globals())))
    if (isSharedVariable(*Variable) && !isDynamicSharedVariable(*Variable))
      announceSharedVariable(*Variable, Sites);
  for (Function &F : M) {
    F.removeFnAttr(Attribute::SanitizeThread);
    if (F.isDeclaration() ||
        F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
      continue;
    removeUnreachableBlocks(F);
    FunctionChecks(F, Sites).run();
  }
  removeMarkerDeclarations(M);
  Sites.finish(Data);
}

} // namespace gpucc
