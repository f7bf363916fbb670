// Tells the runtime's checker what host code does: each access that may reach
// memory that the device knows, and the line of each call that may reach the
// CUDA API, so that allocations and copies have a place in the source.
#include "instrument/Instrument.h"
#include "instrument/Sites.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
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
  if (Allowed)
    runOnlyIf(Allowed, I);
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

void markCall(CallBase &Call, SiteTable &Sites) {
  IRBuilder<> B(&Call);
  auto SetSite = [&](Constant *Site) {
    callByName(B, "__gpucc_check_host_call", B.getVoidTy(), Site);
  };
  SetSite(Sites.add(Call));
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    B.SetInsertPoint(Invoke->getNormalDest()->getFirstInsertionPt());
  else
    B.SetInsertPoint(Call.getNextNode());
  SetSite(ConstantPointerNull::get(B.getPtrTy()));
}

} // namespace

void checkHostCode(Module &M, const DeviceOptions &Options) {
  SiteTable Sites(M, Options);
  for (Function &F : M)
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      if (auto *Call = dyn_cast<CallBase>(I);
          Call && !Call->isMustTailCall() &&
          (mayCallApi(*Call) || lendsPointerToLibrary(*Call, Options)) &&
          !Sites.isInLibrary(*Call))
        markCall(*Call, Sites);
      checkAccesses(*I, Sites);
    }
  Sites.finish();
}

} // namespace gpucc
