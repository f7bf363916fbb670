#include "lowering/CallReach.h"

#include "DeviceModule.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace gpucc {
namespace {

bool isIndirectCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isIndirectCall();
}

Function *calleeOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
}

bool isIndirectTarget(const Function *F) {
  return !F->isDeclaration() && !isKernel(*F) && F->hasAddressTaken();
}

} // namespace

bool isKernel(const Function &F) { return F.hasFnAttribute(attr::Kernel); }

SmallVector<Function *> kernelsOf(Module &M) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (isKernel(F) && !F.isDeclaration())
      Kernels.push_back(&F);
  return Kernels;
}

CallReach::CallReach(Module &M)
    : IndirectTargets(
          make_filter_range(make_pointer_range(M), isIndirectTarget)) {}

FunctionSet CallReach::from(Function &Root) const {
  FunctionSet Reached;
  Reached.insert(&Root);
  bool CallsIndirectly = false;
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (Instruction &I : instructions(*Reached[Next])) {
      if (Function *Callee = calleeOf(I); Callee && !Callee->isDeclaration())
        Reached.insert(Callee);
      if (isIndirectCall(I) && !std::exchange(CallsIndirectly, true))
        Reached.insert_range(IndirectTargets);
    }
  return Reached;
}

FunctionSet functionsReaching(Module &M,
                              function_ref<bool(const Instruction &)> Matches) {
  FunctionSet Reaching, IndirectCallers;
  for (Function &F : M) {
    if (any_of(instructions(F), Matches))
      Reaching.insert(&F);
    if (any_of(instructions(F), isIndirectCall))
      IndirectCallers.insert(&F);
  }
  for (size_t Next = 0; Next < Reaching.size(); ++Next) {
    Function *F = Reaching[Next];
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U); Call && calleeOf(*Call) == F)
        Reaching.insert(Call->getFunction());
    if (isIndirectTarget(F))
      Reaching.insert_range(IndirectCallers.takeVector());
  }
  return Reaching;
}

CallTargets::CallTargets(FunctionSet Functions)
    : Functions(std::move(Functions)),
      HasIndirectTarget(any_of(this->Functions, isIndirectTarget)) {}

bool CallTargets::mayBeCalledBy(const Instruction &I) const {
  return isIndirectCall(I) ? HasIndirectTarget
                           : Functions.contains(calleeOf(I));
}

} // namespace gpucc
