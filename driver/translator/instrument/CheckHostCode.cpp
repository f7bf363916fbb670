// Tells the runtime's checker what host code does: each access that may reach
// memory that the device knows or has filled, the line of each call that may
// reach the CUDA API and whether its status is read, and the extent of each
// variable and heap block that a copy may name.
#include "instrument/Instrument.h"
#include "instrument/Pointers.h"
#include "instrument/Sites.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

bool mayReachDeviceMemory(const Value *Address) {
  const Value *Object = getUnderlyingObject(Address);
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return !isa<AllocaInst>(Object) && !(Variable && Variable->isConstant()) &&
         Address->getType()->getPointerAddressSpace() == 0;
}

/// The C library's functions that programs most often give a whole buffer.
SmallVector<MemoryAccess, 2> accessesOfLibraryCall(CallInst &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  auto Buffer = [&](unsigned Argument, Value *Bytes, bool Writes) {
    return MemoryAccess{&Call,    Call.getArgOperand(Argument), Bytes,
                        Align(1), abi::AccessOrder::Plain,      !Writes,
                        Writes};
  };
  if (Name == "memcmp" && Call.arg_size() == 3)
    return {Buffer(0, Call.getArgOperand(2), false),
            Buffer(1, Call.getArgOperand(2), false)};
  if ((Name == "fread" || Name == "fwrite") && Call.arg_size() == 4)
    return {Buffer(0,
                   IRBuilder<>(&Call).CreateMul(Call.getArgOperand(1),
                                                Call.getArgOperand(2)),
                   Name == "fread")};
  return {};
}

void checkAccesses(Instruction &I, SiteTable &Sites) {
  IRBuilder<> B(&I);
  Value *Allowed = nullptr;
  SmallVector<MemoryAccess, 2> Accesses = accessesOf(I);
  if (auto *Call = dyn_cast<CallInst>(&I); Call && Accesses.empty())
    Accesses = accessesOfLibraryCall(*Call);
  for (const MemoryAccess &Access : Accesses) {
    if (!mayReachDeviceMemory(Access.Address))
      continue;
    Value *Verdict = B.CreateIsNotNull(
        callByName(B, "__gpucc_check_host_access", B.getInt32Ty(),
                   {Sites.add(Access), Access.Address,
                    B.CreateZExtOrTrunc(Access.Bytes, B.getInt64Ty()),
                    B.getInt32(Access.Writes)}));
    Allowed = Allowed ? B.CreateAnd(Allowed, Verdict) : Verdict;
  }
  SmallVector<Instruction *, 3> Made = {&I};
  // A comparison decides on each byte, unlike a copy.
  if (Accesses.size() == 2 && !isa<MemTransferInst>(I))
    for (const MemoryAccess &Access : Accesses)
      Made.push_back(callByName(B, "__gpucc_check_host_unset", B.getInt32Ty(),
                                {Sites.add(I), Access.Address, Access.Bytes}));
  if (Allowed)
    for (Instruction *Guarded : Made)
      runOnlyIf(Allowed, *Guarded);
}

/// Asks the runtime about a number that looks like a part of abi::UnsetWord,
/// and gives zero in place of one that is unset.
void checkIsSet(LoadInst &Load, SiteTable &Sites) {
  Type *Ty = Load.getType();
  unsigned Bits = Ty->isVectorTy() ? 0 : Ty->getScalarSizeInBits();
  if (!is_contained({8U, 16U, 32U, 64U}, Bits) ||
      any_of(Load.users(),
             [](User *U) { return makesRoomForBits(*cast<Instruction>(U)); }))
    return;
  SmallVector<Use *> Uses(make_pointer_range(Load.uses()));
  IRBuilder<> B(Load.getNextNode());
  Value *Address = Load.getPointerOperand();
  Value *Pattern = B.getInt(APInt::getSplat(64, APInt(32, abi::UnsetWord)));
  if (Bits < 32)
    Pattern = B.CreateLShr(
        Pattern,
        B.CreateShl(B.CreateAnd(B.CreatePtrToInt(Address, B.getInt64Ty()), 3),
                    3));
  Value *LooksUnset =
      B.CreateICmpEQ(B.CreateFreeze(B.CreateBitCast(&Load, B.getIntNTy(Bits))),
                     B.CreateTrunc(Pattern, B.getIntNTy(Bits)));
  CallInst *IsUnset =
      callByName(B, "__gpucc_check_host_unset", B.getInt32Ty(),
                 {Sites.add(Load), Address, B.getInt64(Bits / 8)});
  Value *Result = B.CreateSelect(B.CreateIsNull(IsUnset), &Load,
                                 Constant::getNullValue(Ty));
  for (Use *U : Uses)
    U->set(Result);
  runOnlyIf(LooksUnset, *IsUnset);
}

/// Going by the name, mangled or not. A wrong guess costs only time.
bool mayCallApi(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (Name.contains("thrust") || Name.contains("cuda"))
    return true;
  if (Name.consume_front("_Z"))
    Name = Name.ltrim("LN0123456789");
  return Name.starts_with("cu") || Name.starts_with("mc");
}

/// Such as std::copy, whose faults belong to the line that calls it.
bool lendsPointerToLibrary(const CallBase &Call, const DeviceOptions &Options) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() &&
         isLibraryCode(Callee->getSubprogram(), Options) &&
         any_of(Call.args(), [](const Value *Argument) {
           return Argument->getType()->isPointerTy() &&
                  mayReachDeviceMemory(Argument);
         });
}

/// The kernel whose stub it calls, or "".
std::string launchedBy(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  const BasicBlock *Before = Call.getParent()->getSinglePredecessor();
  if (!Callee || !Call.getType()->isVoidTy())
    return "";
  // The arguments may have blocks of their own, but a stub shows what it is.
  auto Calls = [](StringRef Name) {
    return [=](const Instruction &I) {
      const auto *Inner = dyn_cast<CallBase>(&I);
      return Inner && Inner->getCalledOperand()->getName() == Name;
    };
  };
  bool IsStub =
      Callee->isDeclaration()
          ? Before && any_of(*Before, Calls("__cudaPushCallConfiguration")) &&
                Call.getNextNode() == Call.getParent()->getTerminator()
          : any_of(Callee->front(), Calls("__gpucc_launch"));
  if (!IsStub)
    return "";
  std::string Name = demangle(Callee->getName());
  StringRef Shown = StringRef(Name).rsplit('(').first;
  Shown.consume_front("void ");
  return Shown.str();
}

/// Whether some path reads a variable before it is stored to again.
bool mayBeRead(StoreInst &Store) {
  auto *Variable = dyn_cast<AllocaInst>(Store.getPointerOperand());
  if (!Variable || Variable->getAllocatedType()->isAggregateType() ||
      !usesOf(*Variable).Escapes.empty())
    return true;
  SmallVector<Instruction *> Pending{Store.getNextNode()};
  SmallPtrSet<BasicBlock *, 16> Seen;
  while (!Pending.empty())
    for (Instruction *I = Pending.pop_back_val(); I; I = I->getNextNode()) {
      if (is_contained(I->operands(), Variable)) {
        if (isa<StoreInst, LifetimeIntrinsic>(I))
          break;
        return true;
      }
      if (I->isTerminator())
        for (BasicBlock *Next : successors(I))
          if (Seen.insert(Next).second)
            Pending.push_back(&Next->front());
    }
  return false;
}

bool dropsStatus(CallBase &Call) {
  return Call.getType()->isIntegerTy(32) && mayCallApi(Call) &&
         all_of(Call.users(), [](User *U) {
           auto *Store = dyn_cast<StoreInst>(U);
           return Store && !mayBeRead(*Store);
         });
}

/// Where the call has returned normally, and nothing else leads.
Instruction *after(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  return Invoke ? &*Invoke->getNormalDest()->getFirstInsertionPt()
                : Call.getNextNode();
}

void markCall(CallBase &Call, SiteTable &Sites, const DeviceOptions &Options) {
  if (Call.isMustTailCall() || Sites.isInLibrary(Call))
    return;
  std::string Kernel = launchedBy(Call);
  if (Kernel.empty() && !mayCallApi(Call) &&
      !lendsPointerToLibrary(Call, Options))
    return;
  IRBuilder<> B(&Call);
  auto SetSite = [&](Constant *Site) {
    callByName(B, "__gpucc_check_host_call", B.getVoidTy(), Site);
  };
  SetSite(
      Sites.add(Call, Kernel,
                !Kernel.empty() || dropsStatus(Call) ? abi::DropsStatus : 0));
  B.SetInsertPoint(after(Call));
  SetSite(ConstantPointerNull::get(B.getPtrTy()));
}

void beginObject(IRBuilderBase &B, Constant *Site, Value *Begin, Value *Bytes) {
  callByName(B, "__gpucc_check_host_object", B.getVoidTy(),
             {Site, Begin, Bytes});
}

void endObject(Instruction &Before, Value *Begin) {
  IRBuilder<> B(&Before);
  beginObject(B, ConstantPointerNull::get(B.getPtrTy()), Begin, B.getInt64(0));
}

void announceHeapBlock(CallBase &Call, SiteTable &Sites) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (Name == "free" || Name == "realloc" || Name.starts_with("_ZdlPv") ||
      Name.starts_with("_ZdaPv"))
    endObject(Call, Call.getArgOperand(0));
  // Clang knows which functions allocate, and which arguments give the size.
  Attribute Size = Call.getFnAttr(Attribute::AllocSize);
  bool IsOnHeap =
      is_contained({"malloc", "calloc", "realloc", "aligned_alloc"}, Name) ||
      Name.starts_with("_Znwm") || Name.starts_with("_Znam");
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!IsOnHeap || !Size.isValid() || Call.isMustTailCall() ||
      (Invoke && !Invoke->getNormalDest()->getSinglePredecessor()))
    return;
  auto [Element, Count] = Size.getAllocSizeArgs();
  IRBuilder<> B(after(Call));
  Value *Bytes = Call.getArgOperand(Element);
  if (Count)
    Bytes = B.CreateMul(Bytes, Call.getArgOperand(*Count));
  beginObject(B, Sites.add(Call), &Call, Bytes);
}

/// Whether a copy may well name it. Announcing every variable whose address is
/// taken would slow all host code.
bool mayBeCopied(AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  while (Ty->isStructTy() && Ty->getStructNumElements() == 1)
    Ty = Ty->getStructElementType(0);
  return any_of(usesOf(Variable).Escapes, [&](Instruction *Escape) {
    auto *Call = dyn_cast<CallBase>(Escape);
    return Ty->isArrayTy() ||
           (Call && Call->getCalledOperand()->getName().contains("Memcpy"));
  });
}

void announceVariable(AllocaInst &Variable, SiteTable &Sites) {
  for (User *U : to_vector(Variable.users())) {
    auto *Event = dyn_cast<LifetimeIntrinsic>(U);
    if (!Event)
      continue;
    if (Event->getIntrinsicID() == Intrinsic::lifetime_end) {
      endObject(*Event, &Variable);
      continue;
    }
    IRBuilder<> B(Event->getNextNode());
    beginObject(
        B, Sites.add(*Event, nameOfLocal(Variable)), &Variable,
        B.getInt64(*Variable.getAllocationSize(Variable.getDataLayout())));
  }
}

void announceArrays(Module &M, ArrayRef<GlobalVariable *> Arrays,
                    SiteTable &Sites) {
  if (Arrays.empty())
    return;
  Instruction *AtLoad = addLoadHook(M, "arrays"),
              *AtUnload = addLoadHook(M, "arrays.end", /*AtUnload=*/true);
  IRBuilder<> B(AtLoad);
  for (GlobalVariable *Array : Arrays) {
    beginObject(
        B, Sites.add(*AtLoad, sourceNameOf(*Array)), Array,
        B.getInt64(M.getDataLayout().getTypeAllocSize(Array->getValueType())));
    endObject(*AtUnload, Array);
  }
}

void checkFunction(Function &F, SiteTable &Sites,
                   const DeviceOptions &Options) {
  SmallVector<Instruction *> Original(make_pointer_range(instructions(F)));
  SmallPtrSet<const Value *, 8> Copied;
  if (!isLibraryCode(F.getSubprogram(), Options))
    for (AllocaInst *Variable : staticVariablesOf(F))
      if (mayBeCopied(*Variable)) {
        Copied.insert(Variable);
        announceVariable(*Variable, Sites);
      }
  // While calls and loads still have only their own uses and blocks.
  for (Instruction *I : Original)
    if (auto *Call = dyn_cast<CallBase>(I))
      markCall(*Call, Sites, Options);
  SmallVector<LoadInst *> MayBeUnset;
  for (Instruction *I : Original)
    if (auto *Load = dyn_cast<LoadInst>(I);
        Load && Load->isSimple() && !accessesOf(*Load).empty() &&
        (mayReachDeviceMemory(Load->getPointerOperand()) ||
         Copied.contains(getUnderlyingObject(Load->getPointerOperand()))))
      MayBeUnset.push_back(Load);
  for (LoadInst *Load : MayBeUnset)
    checkIsSet(*Load, Sites);
  for (Instruction *I : Original) {
    if (auto *Call = dyn_cast<CallBase>(I))
      announceHeapBlock(*Call, Sites);
    checkAccesses(*I, Sites);
  }
}

} // namespace

void checkHostCode(Module &M, const DeviceOptions &Options) {
  SmallVector<GlobalVariable *> Arrays;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getValueType()->isArrayTy() && Variable.hasExactDefinition() &&
        !Variable.hasPrivateLinkage() && !Variable.hasAppendingLinkage() &&
        !Variable.isThreadLocal() && !Variable.use_empty() &&
        !sourceNameOf(Variable).empty())
      Arrays.push_back(&Variable);
  SiteTable Sites(M, Options);
  for (Function &F : M)
    checkFunction(F, Sites, Options);
  announceArrays(M, Arrays, Sites);
  Sites.finish();
}

} // namespace gpucc
