// Tells the runtime's checker what host code does: each access that may reach
// memory that the device knows, and the line of each call that may reach the
// CUDA API, so that allocations and copies have a place in the source.
#include "instrument/Instrument.h"
#include "instrument/Sites.h"

#include "llvm/Analysis/ValueTracking.h"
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

void checkAccesses(Instruction &I, SiteTable &Sites) {
  IRBuilder<> B(&I);
  Value *Allowed = nullptr;
  for (const MemoryAccess &Access : accessesOf(I)) {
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
      if (auto *Call = dyn_cast<CallBase>(I); Call && !Call->isMustTailCall() &&
                                              mayCallApi(*Call) &&
                                              !Sites.isInLibrary(*Call))
        markCall(*Call, Sites);
      checkAccesses(*I, Sites);
    }
  Sites.finish();
}

} // namespace gpucc
