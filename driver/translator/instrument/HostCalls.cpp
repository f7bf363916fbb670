// Tells the runtime's checker the line of each call that may reach the CUDA
// API, so that allocations and copies have a place in the source, and whether
// the call's status is read.
#include "instrument/HostCode.h"
#include "instrument/Pointers.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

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

/// The kernel whose stub it calls, the variable that it allocates, or "".
std::string subjectOf(const CallBase &Call) {
  if (Call.hasFnAttr(SubjectAttribute))
    return Call.getFnAttr(SubjectAttribute).getValueAsString().str();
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

} // namespace

Instruction *returnPointOf(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  return Invoke ? &*Invoke->getNormalDest()->getFirstInsertionPt()
                : Call.getNextNode();
}

void markCall(CallBase &Call, SiteTable &Sites, const DeviceOptions &Options) {
  if (Call.isMustTailCall() || Sites.isInLibrary(Call))
    return;
  std::string Subject = subjectOf(Call);
  if (Subject.empty() && !mayCallApi(Call) &&
      !lendsPointerToLibrary(Call, Options))
    return;
  IRBuilder<> B(&Call);
  auto SetSite = [&](Constant *Site) {
    callByName(B, "__gpucc_check_host_call", B.getVoidTy(), Site);
  };
  SetSite(
      Sites.add(Call, Subject,
                !Subject.empty() || dropsStatus(Call) ? abi::DropsStatus : 0));
  B.SetInsertPoint(returnPointOf(Call));
  SetSite(ConstantPointerNull::get(B.getPtrTy()));
}

} // namespace gpucc
