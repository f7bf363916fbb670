// Vector code makes a call lane by lane. So kernels also get copies of small
// __noinline__ functions, and of those that an indirect call may reach:
//
//   model->at(x)   ->   f = model->vtable[0]
//                       if (f == &Curved::at) ...its body...; else f(model, x)
//
// A GPU fuses no operations across a call, so this runs after the contraction.
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <deque>

using namespace llvm;

namespace gpucc {
namespace {

/// The instructions that a kernel may gain.
constexpr unsigned GrowthLimit = 3000;
constexpr unsigned MostTargets = 8;
/// A vtable's functions follow the offset to the object's top and its type.
constexpr unsigned FirstVirtualEntry = 2;

/// The number of the virtual function, if the call looks like that of one.
std::optional<uint64_t> virtualSlotOf(const CallInst &Call) {
  const auto *Entry = dyn_cast<LoadInst>(Call.getCalledOperand());
  int64_t Offset = 0;
  const auto *Table =
      Entry ? dyn_cast<LoadInst>(GetPointerBaseWithConstantOffset(
                  Entry->getPointerOperand(), Offset, Call.getDataLayout()))
            : nullptr;
  if (!Table || Offset < 0 ||
      !is_contained(Call.args(), Table->getPointerOperand()))
    return std::nullopt;
  return Offset / Call.getDataLayout().getPointerSize();
}

bool isInVirtualSlot(const Function &F, uint64_t Slot) {
  return any_of(F.uses(), [&](const Use &U) {
    return isa<ConstantArray>(U.getUser()) &&
           U.getOperandNo() == FirstVirtualEntry + Slot;
  });
}

class Inliner {
public:
  explicit Inliner(Module &M) : Reach(M) {
    for (Function *F : Reach.indirectTargets())
      Targets[F->getFunctionType()].push_back(F);
  }

  void run(Function &Kernel) {
    Left = GrowthLimit;
    for (Instruction &I : instructions(Kernel))
      if (auto *Call = dyn_cast<CallInst>(&I))
        Pending.push_back(Call);
    for (; !Pending.empty(); Pending.pop_front()) {
      CallInst &Call = *Pending.front();
      if (Call.isIndirectCall())
        for (Function *Target : likelyTargets(Call))
          inlineCall(promoteCallWithIfThenElse(Call, Target));
      else if (isWorthInlining(Call.getCalledFunction()))
        inlineCall(Call);
    }
  }

private:
  bool isWorthInlining(Function *F) {
    if (!F || F->isDeclaration())
      return false;
    auto [Entry, IsNew] = Suitable.try_emplace(F);
    if (IsNew)
      Entry->second = F->getInstructionCount() <= GrowthLimit && suitsGangs(*F);
    return Entry->second && F->getInstructionCount() <= Left;
  }

  /// Recursion would still be a call, and the rest would cost the kernel its
  /// vectors.
  bool suitsGangs(Function &F) const {
    const FunctionSet Callees = Reach.from(F);
    return !F.isVarArg() && none_of(F.users(), [&](User *U) {
      auto *Call = dyn_cast<CallInst>(U);
      return Call && Callees.contains(Call->getFunction());
    }) && none_of(instructions(F), [](Instruction &I) {
      auto *Variable = dyn_cast<AllocaInst>(&I);
      return Variable ? !Variable->isStaticAlloca() : isa<IndirectBrInst>(I);
    });
  }

  SmallVector<Function *> likelyTargets(CallInst &Call) {
    // Such a target keeps the kernel on fibers anyway.
    if (Call.isConvergent())
      return {};
    SmallVector<Function *> Found = Targets.lookup(Call.getFunctionType());
    if (std::optional<uint64_t> Slot = virtualSlotOf(Call))
      erase_if(Found, [&](Function *F) { return !isInVirtualSlot(*F, *Slot); });
    if (Found.size() > MostTargets)
      return {};
    unsigned Size = 0;
    erase_if(Found, [&](Function *F) {
      return !isWorthInlining(F) || !isLegalToPromote(Call, F) ||
             (Size += F->getInstructionCount()) > Left;
    });
    return Found;
  }

  void inlineCall(CallBase &Call) {
    Left -= Call.getCalledFunction()->getInstructionCount();
    InlineFunctionInfo Info;
    InlineFunction(Call, Info);
    for (CallBase *Inner : Info.InlinedCallSites)
      if (auto *Plain = dyn_cast<CallInst>(Inner))
        Pending.push_back(Plain);
  }

  const CallReach Reach;
  DenseMap<FunctionType *, SmallVector<Function *>> Targets;
  DenseMap<Function *, bool> Suitable;
  std::deque<CallInst *> Pending;
  unsigned Left = 0;
};

} // namespace

void inlineRemainingCalls(Module &M, const DeviceOptions &) {
  Inliner Calls(M);
  for (Function *Kernel : kernelsOf(M))
    Calls.run(*Kernel);
  for (Function &F : make_early_inc_range(M))
    if (!isKernel(F) && F.hasLocalLinkage() && F.use_empty())
      F.eraseFromParent();
}

} // namespace gpucc
