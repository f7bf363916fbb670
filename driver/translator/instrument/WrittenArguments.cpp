#include "instrument/WrittenArguments.h"

#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "instrument/Sites.h"
#include "lowering/CallReach.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {

/// Whether the checker may see a write on behalf of this call.
static bool mayShowWrite(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && (Call->isIndirectCall() || calledService(I) == "check_store" ||
                  calledService(I).contains("copy"));
}

static bool isHeldToVariable(const CallInst &Check) {
  return Check.hasFnAttr(InSharedVariableAttribute) ||
         (isa<ConstantPointerNull>(Check.getArgOperand(3)) &&
          isa_and_nonnull<AllocaInst, GlobalVariable>(
              objectOf(Check.getArgOperand(1))));
}

/// Where among the arguments the base of a check_store lies, if it is one.
static std::optional<uint32_t> offsetOfBase(const CallInst &Check) {
  auto *Base = dyn_cast<LoadInst>(Check.getArgOperand(3));
  APInt Offset(64, 0);
  if (!Base || Base->getPointerOperand()->stripAndAccumulateConstantOffsets(
                   Check.getDataLayout(), Offset, /*AllowNonInbounds=*/true) !=
                   Check.getFunction()->getArg(1))
    return std::nullopt;
  return Offset.getZExtValue();
}

static Constant *defineFor(Function &Kernel, const CallTargets &Writers) {
  SmallVector<uint32_t> Offsets;
  for (Instruction &I : instructions(Kernel)) {
    if (calledService(I) != "check_store") {
      if (mayShowWrite(I) || Writers.mayBeCalledBy(I))
        return nullptr;
    } else if (auto &Check = cast<CallInst>(I); !isHeldToVariable(Check)) {
      std::optional<uint32_t> Offset = offsetOfBase(Check);
      if (!Offset)
        return nullptr;
      if (!is_contained(Offsets, *Offset))
        Offsets.push_back(*Offset);
    }
  }
  Offsets.insert(Offsets.begin(), Offsets.size());
  Constant *Record = ConstantDataArray::get(Kernel.getContext(), Offsets);
  return new GlobalVariable(*Kernel.getParent(), Record->getType(),
                            /*isConstant=*/true, GlobalValue::PrivateLinkage,
                            Record, InstrumentationPrefix + "written");
}

DenseMap<Function *, Constant *> defineWrittenArguments(Module &M) {
  const CallTargets Writers(functionsReaching(M, mayShowWrite));
  DenseMap<Function *, Constant *> Records;
  for (Function *Kernel : kernelsOf(M))
    if (Constant *Record = defineFor(*Kernel, Writers))
      Records[Kernel] = Record;
  return Records;
}

} // namespace gpucc
