// Tells the runtime's checker of each access of host code that may reach memory
// that the device knows or has filled.
#include "gpucc/fortran_abi.h"
#include "instrument/HostCode.h"
#include "instrument/Instrument.h"
#include "instrument/Pointers.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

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
  const uint32_t Flags =
      I.getFunction()->hasFnAttribute(CopiesAttribute) ? fortran::MayCopy : 0;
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
                    B.getInt32(Access.Writes | Flags)}));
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
  // A copy may move what is unset.
  if (!F.hasFnAttribute(CopiesAttribute))
    for (LoadInst *Load : MayBeUnset)
      checkIsSet(*Load, Sites);
  for (Instruction *I : Original) {
    if (auto *Call = dyn_cast<CallBase>(I))
      announceHeapBlock(*Call, Sites);
    checkAccesses(*I, Sites);
  }
}

} // namespace

bool mayReachDeviceMemory(const Value *Address) {
  const Value *Object = getUnderlyingObject(Address);
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return !isa<AllocaInst>(Object) && !(Variable && Variable->isConstant()) &&
         Address->getType()->getPointerAddressSpace() == 0;
}

void checkHostCode(Module &M, const DeviceOptions &Options) {
  SiteTable Sites(M, Options);
  for (Function &F : M)
    checkFunction(F, Sites, Options);
  announceArrays(M, Sites);
  Sites.finish();
}

} // namespace gpucc
