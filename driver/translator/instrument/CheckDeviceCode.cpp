// Tells the runtime's checker what device code does.
//
// An access whose variable is known is held to that variable's bounds in line,
// so that neighbouring arrays need no gap. An access to any memory but local is
// also shown to the runtime. One that fails either test is skipped, so that the
// run goes on to find the next fault:
//
//   v = tile[i];     v = i < N && check_read(site, &tile[i], 4) ? tile[i] : 0;
//
// Fences, atomic operations, barriers and warp operations are announced too.
#include "DeviceModule.h"
#include "instrument/Instrument.h"
#include "instrument/Sites.h"
#include "lowering/CallReach.h"
#include "lowering/MemorySpaces.h"
#include "lowering/PollingLoops.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The one object that a pointer leads into on every path, or null.
Value *objectOf(Value *Address) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  return Objects.size() == 1 ? const_cast<Value *>(Objects.front()) : nullptr;
}

/// `old = *p; ... atomicCAS(p, old, ...)` and `if (v < *p) atomicMin(p, v)`
/// read a hint, which the atomic operation then makes good.
bool readsHint(const Instruction &I, const DominatorTree &Dominators) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && any_of(Load->getPointerOperand()->users(), [&](const User *U) {
           const auto *Update = dyn_cast<AtomicRMWInst>(U);
           bool Settles =
               isa<AtomicCmpXchgInst>(U) ||
               (Update && Update->getOperation() != AtomicRMWInst::Add &&
                Update->getOperation() != AtomicRMWInst::FAdd);
           return Settles &&
                  cast<Instruction>(U)->getFunction() == I.getFunction() &&
                  Dominators.dominates(Load, cast<Instruction>(U));
         });
}

bool isOnlyTested(const Value &V) {
  return all_of(V.users(), [](const User *U) {
    return isa<CmpInst, BranchInst, SwitchInst>(U) ||
           (isa<CastInst>(U) && isOnlyTested(*U));
  });
}

/// A hash of what a plain store writes, never zero in its low bits; or zero.
Value *fingerprintOf(IRBuilderBase &B, Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  Value *Stored = Store ? Store->getValueOperand() : nullptr;
  if (!Stored || Stored->getType()->isAggregateType() ||
      Stored->getType()->isVectorTy())
    return B.getInt32(0);
  Type *Bits =
      B.getIntNTy(I.getDataLayout().getTypeSizeInBits(Stored->getType()));
  Value *Wide = B.CreateZExtOrTrunc(
      B.CreateFreeze(B.CreateBitOrPointerCast(Stored, Bits)), B.getInt64Ty());
  Value *Hash =
      B.CreateLShr(B.CreateMul(Wide, B.getInt64(0x9e3779b97f4a7c15)), 53);
  return B.CreateAdd(B.CreateTrunc(Hash, B.getInt32Ty()), B.getInt32(1));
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

class FunctionChecks {
public:
  FunctionChecks(Function &F, SiteTable &Sites) : F(F), Sites(Sites) {}

  void run() {
    SmallVector<Instruction *> Original(make_pointer_range(instructions(F)));
    classifyAccesses();
    SmallVector<std::pair<Instruction *, WeakTrackingVH>> Guards;
    for (Instruction *I : Original) {
      if (auto *Call = dyn_cast<CallInst>(I);
          Call && Call->getCalledOperand()->getName() == IsSetMarker) {
        expandIsSet(*Call);
        continue;
      }
      announce(*I);
      if (auto Found = Accesses.find(I); Found != Accesses.end())
        if (Value *Allowed = checkAll(*I, Found->second))
          Guards.emplace_back(I, Allowed);
    }
    // Last, because a load that is guarded may be another's address.
    for (auto &[I, Allowed] : Guards)
      runOnlyIf(Allowed, *I);
  }

private:
  struct ObjectAccess : MemoryAccess {
    Value *Object;
  };

  /// Whether a volatile load is meant to race, as a relaxed atomic one may. Any
  /// other reads data, which something must order.
  bool readsFlag(const LoadInst &Load, ArrayRef<Loop *> Polling) const {
    if (any_of(Polling, [&](Loop *L) { return L->contains(&Load); }))
      return true;
    return spaceOf(Load.getPointerOperand()) != MemorySpace::Shared &&
           (Sites.isInLibrary(Load) || isOnlyTested(Load));
  }

  /// Before anything changes, since guards hide where pointers come from.
  void classifyAccesses() {
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    SmallVector<Loop *> Polling = findPollingLoops(F, Dominators, Loops);
    for (Instruction &I : instructions(F))
      for (MemoryAccess &Access : accessesOf(I)) {
        if ((isa<LoadInst>(I) && I.isVolatile() &&
             readsFlag(cast<LoadInst>(I), Polling)) ||
            readsHint(I, Dominators))
          Access.Order = abi::AccessOrder::Atomic;
        Value *Object = objectOf(Access.Address);
        if (auto *Defined = dyn_cast_or_null<AllocaInst>(Object);
            Defined && !Dominators.dominates(Defined, &I))
          Object = nullptr;
        Accesses[&I].push_back({Access, Object});
      }
  }

  static void expandIsSet(CallInst &Marker) {
    IRBuilder<> B(&Marker);
    Value *Unset = B.CreateIsNull(Marker.getArgOperand(1));
    runOnlyIf(Unset, *callByName(B, "__gpucc_service_check_unset_local",
                                 B.getVoidTy(), Marker.getArgOperand(0)));
    Marker.eraseFromParent();
  }

  void announce(Instruction &I) {
    IRBuilder<> B(&I);
    Primitive Called = calledPrimitive(&I);
    bool Meets =
        kindOf(Called) == PrimitiveKind::Barrier ||
        (kindOf(Called) == PrimitiveKind::WarpOperation &&
         Called != Primitive::StepWarp && Called != Primitive::ActiveMask);
    if (Meets || Called == Primitive::Malloc || Called == Primitive::Free)
      callByName(B, "__gpucc_service_check_call", B.getVoidTy(),
                 Called == Primitive::NamedBarrier
                     ? ConstantPointerNull::get(B.getPtrTy())
                     : Sites.add(I));
    // CUB works in place, and relies on a tile's loads being over by the time
    // it stores the tile's status, with no fence.
    auto *Store = dyn_cast<StoreInst>(&I);
    bool SignalsInLibrary = Store && !Store->isSimple() &&
                            Sites.isInLibrary(I) &&
                            !isBlockLocal(Store->getPointerOperand());
    if (SignalsInLibrary || isReleaseOrStronger(orderingOf(I)))
      callByName(
          B, "__gpucc_service_check_release", B.getVoidTy(),
          B.getInt32(getAtomicSyncScopeID(&I) != SyncScope::SingleThread));
    if (observesOtherThreads(I) && !I.use_empty()) {
      B.SetInsertPoint(I.getNextNode());
      callByName(B, "__gpucc_service_check_acquire", B.getVoidTy());
    }
  }

  Value *checkAll(Instruction &I, ArrayRef<ObjectAccess> Made) {
    Value *Allowed = nullptr;
    for (const ObjectAccess &Access : Made)
      if (Value *Verdict = check(Access))
        Allowed =
            Allowed ? IRBuilder<>(&I).CreateAnd(Allowed, Verdict) : Verdict;
    return Allowed;
  }

  /// Null if the size is not known.
  Value *sizeOf(IRBuilderBase &B, Value *Object) const {
    const DataLayout &Layout = F.getDataLayout();
    if (auto *Local = dyn_cast_or_null<AllocaInst>(Object))
      return B.CreateMul(
          B.CreateZExtOrTrunc(Local->getArraySize(), B.getInt64Ty()),
          B.getInt64(Layout.getTypeAllocSize(Local->getAllocatedType())));
    auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
    if (!Variable)
      return nullptr;
    if (isDynamicSharedVariable(*Variable))
      return B.CreateZExt(
          createPrimitive(B, Primitive::DynamicSharedBytes, B.getInt32Ty()),
          B.getInt64Ty());
    uint64_t Bytes = Layout.getTypeAllocSize(Variable->getValueType());
    return Bytes == 0 ? nullptr : B.getInt64(Bytes);
  }

  /// The access's offset in its object, or null where it cannot be outside.
  Value *offsetToCheck(IRBuilderBase &B, const ObjectAccess &Access,
                       Value *Size) const {
    const DataLayout &Layout = F.getDataLayout();
    // Summing the indices, unlike subtracting addresses, lets a local array
    // stay in registers.
    Value *Offset = B.getInt64(0), *Base = Access.Address;
    for (; auto *Step = dyn_cast<GEPOperator>(Base);
         Base = Step->getPointerOperand())
      Offset = B.CreateAdd(
          Offset, emitGEPOffset(&B, Layout, Step, /*NoAssumptions=*/true));
    if (Base != Access.Object)
      Offset = B.CreateAdd(Offset,
                           B.CreatePtrDiff(B.getInt8Ty(), Base, Access.Object));
    auto *Start = dyn_cast<ConstantInt>(Offset),
         *Limit = dyn_cast<ConstantInt>(Size),
         *Bytes = dyn_cast<ConstantInt>(Access.Bytes);
    bool Inside =
        Start && Limit && Bytes && !Start->isNegative() &&
        Start->getZExtValue() + Bytes->getZExtValue() <= Limit->getZExtValue();
    return Inside ? nullptr : Offset;
  }

  /// Returns whether the access may take place, or null if it always may.
  Value *check(const ObjectAccess &Access) {
    Value *Object = Access.Object;
    if (Object && (Object->getName().starts_with(InstrumentationPrefix) ||
                   (isKernel(F) && Object == F.getArg(0))))
      return nullptr;
    auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
    bool IsLocal = isa_and_nonnull<AllocaInst>(Object);
    // No other thread can write these.
    bool IsPrivate =
        IsLocal || (Variable && !Variable->hasAttribute(attr::Space));

    IRBuilder<> B(Access.At);
    Value *Size = sizeOf(B, Object);
    Value *Offset = Size ? offsetToCheck(B, Access, Size) : nullptr;
    if (IsPrivate && !Offset)
      return nullptr;
    Constant *Site = Sites.add(Access, Size ? sourceNameOf(*Object) : "");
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
    SmallVector<Value *> Arguments = {
        Site, Access.Address,
        B.CreateZExtOrTrunc(Access.Bytes, B.getInt64Ty())};
    if (Access.Writes)
      Arguments.push_back(fingerprintOf(B, *Access.At));
    CallInst *Call = callByName(B,
                                Access.Writes ? "__gpucc_service_check_write"
                                              : "__gpucc_service_check_read",
                                B.getInt32Ty(), Arguments);
    Value *Verdict = B.CreateIsNotNull(Call);
    if (Offset)
      runOnlyIf(Inside, *Call);
    return Verdict;
  }

  Function &F;
  SiteTable &Sites;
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
  for (Function &F : M) {
    F.removeFnAttr(Attribute::SanitizeThread);
    if (!F.isDeclaration() &&
        !F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
      FunctionChecks(F, Sites).run();
  }
  if (Function *Marker = M.getFunction(IsSetMarker))
    Marker->eraseFromParent();
  Sites.finish(Data);
}

} // namespace gpucc
