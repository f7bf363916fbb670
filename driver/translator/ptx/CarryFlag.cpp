#include "CarryFlag.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr StringLiteral FlagName = "gpucc.carry";

SmallVector<Instruction *> accessesIn(Function &F, const Value *Flag) {
  SmallVector<Instruction *> Accesses;
  for (Instruction &I : instructions(F))
    if (getLoadStorePointerOperand(&I) == Flag)
      Accesses.push_back(&I);
  return Accesses;
}

using Functions = SmallPtrSet<const Function *, 16>;

/// What may have set the flag that a function's loads read, besides its stores.
struct OuterSources {
  SmallSetVector<CallBase *, 4> Calls;
  bool Caller = false;
};

OuterSources findOuterSources(Function &F, const Value *Flag,
                              const Functions &Setters) {
  OuterSources Found;
  // Each is an instruction before which the flag is live.
  SmallSetVector<Instruction *, 16> Live;
  for (Instruction *Access : accessesIn(F, Flag))
    if (isa<LoadInst>(Access))
      Live.insert(Access);
  for (size_t Next = 0; Next < Live.size(); ++Next) {
    Instruction *I = Live[Next], *Previous = I->getPrevNode();
    auto *Call = dyn_cast_if_present<CallBase>(Previous);
    if (!Previous) {
      Found.Caller |= I->getParent()->isEntryBlock();
      for (BasicBlock *From : predecessors(I->getParent()))
        Live.insert(From->getTerminator());
    } else if (Call && Setters.contains(Call->getCalledFunction())) {
      Found.Calls.insert(Call);
    } else if (getLoadStorePointerOperand(Previous) != Flag) {
      Live.insert(Previous);
    }
  }
  return Found;
}

bool setsFlag(Function &F, const Value *Flag, const Functions &Setters) {
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call ? Setters.contains(Call->getCalledFunction())
                : isa<StoreInst>(I) && getLoadStorePointerOperand(&I) == Flag;
  });
}

/// Each function, and whether it is recursive.
std::vector<std::pair<Function *, bool>> calleesFirst(Module &Device) {
  std::vector<std::pair<Function *, bool>> Order;
  CallGraph Graph(Device);
  for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle)
    for (CallGraphNode *Node : *Cycle)
      if (Function *F = Node->getFunction())
        Order.emplace_back(F, Cycle.hasCycle());
  return Order;
}

bool inlineCall(CallBase *Call) {
  InlineFunctionInfo Info;
  return InlineFunction(*Call, Info).isSuccess();
}

void inlineEverywhere(Function &F) {
  for (User *U : to_vector(F.users()))
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F)
      inlineCall(Call);
}

/// Inlines until each load is in one function with the stores that reach it. On
/// a GPU too, the flag does not outlive a recursive or indirect call.
void joinChains(Module &Device, const Value *Flag) {
  Functions Setters;
  for (auto [F, IsRecursive] : calleesFirst(Device)) {
    OuterSources Sources;
    do
      Sources = findOuterSources(*F, Flag, Setters);
    while (count_if(Sources.Calls, inlineCall) != 0);
    if (IsRecursive)
      continue;
    if (setsFlag(*F, Flag, Setters))
      Setters.insert(F);
    if (Sources.Caller)
      inlineEverywhere(*F);
  }
}

} // namespace

Value *carryFlag(Module &Device) {
  return Device.getOrInsertGlobal(FlagName,
                                  Type::getInt1Ty(Device.getContext()));
}

void localizeCarryFlag(Module &Device) {
  GlobalVariable *Flag = Device.getNamedGlobal(FlagName);
  if (!Flag)
    return;
  joinChains(Device, Flag);
  for (Function &F : Device) {
    SmallVector<Instruction *> Accesses = accessesIn(F, Flag);
    if (Accesses.empty())
      continue;
    IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
    Value *Own = Entry.CreateAlloca(Entry.getInt1Ty(), nullptr, "carry");
    Entry.CreateStore(Entry.getFalse(), Own);
    for (Instruction *Access : Accesses)
      Access->replaceUsesOfWith(Flag, Own);
  }
  Flag->eraseFromParent();
}

} // namespace gpucc::ptx
