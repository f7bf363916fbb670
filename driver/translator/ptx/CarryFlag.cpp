#include "CarryFlag.h"

#include "llvm/ADT/SCCIterator.h"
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

/// A whole chain starts by setting the flag and ends by consuming it.
bool holdsWholeChains(ArrayRef<Instruction *> Accesses) {
  return Accesses.empty() ||
         (isa<StoreInst>(Accesses.front()) && isa<LoadInst>(Accesses.back()));
}

std::vector<Function *> calleesFirst(Module &Device) {
  std::vector<Function *> Order;
  CallGraph Graph(Device);
  for (auto Cycle = scc_begin(&Graph); !Cycle.isAtEnd(); ++Cycle)
    if (Function *F = Cycle->front()->getFunction(); F && !Cycle.hasCycle())
      Order.push_back(F);
  return Order;
}

void inlineEverywhere(Function &F) {
  for (User *U : to_vector(F.users()))
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F) {
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info);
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
  for (Function *F : calleesFirst(Device))
    if (!holdsWholeChains(accessesIn(*F, Flag)))
      inlineEverywhere(*F);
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
