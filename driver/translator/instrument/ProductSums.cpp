// Gives the runtime the address of each sum of a wgmma. That keeps the variable
// in memory, where the runtime sees every other access to it:
//
//   asm("wgmma.mma_async ..." : "+f"(d[0]));    ...; check_sum(&d[0]);
#include "instrument/ProductSums.h"

#include "instrument/Markers.h"
#include "lowering/Services.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

StringRef textOf(const CallInst &Statement) {
  return cast<InlineAsm>(Statement.getCalledOperand())->getAsmString();
}

bool multiplies(const CallInst *Statement) {
  return textOf(*Statement).contains("wgmma.mma_async");
}

void findStores(Value &Output, SmallVectorImpl<StoreInst *> &Found) {
  for (User *U : Output.users())
    if (auto *Store = dyn_cast<StoreInst>(U))
      Found.push_back(Store);
    else if (isa<ExtractValueInst, CastInst>(U))
      findStores(*U, Found);
}

void markOperands(CallInst &Statement) {
  SmallVector<StoreInst *> Stores;
  findStores(Statement, Stores);
  if (Stores.empty())
    return;
  SmallPtrSet<Value *, 16> Variables;
  for (StoreInst *Store : Stores) {
    mark(*Store, AsmOperandMark);
    Variables.insert(Store->getPointerOperand());
  }
  for (Value *Input : Statement.args())
    if (auto *Load = dyn_cast<LoadInst>(Input);
        Load && Variables.contains(Load->getPointerOperand()))
      mark(*Load, AsmOperandMark);

  StoreInst *Last =
      *max_element(Stores, std::mem_fn(&Instruction::comesBefore));
  IRBuilder<> B(Last->getNextNode());
  B.SetCurrentDebugLocation(Statement.getDebugLoc());
  // The fence keeps LLVM from answering the program's loads from those stores.
  if (!multiplies(&Statement))
    B.CreateFence(AtomicOrdering::Acquire, SyncScope::SingleThread);
  else
    for (StoreInst *Store : Stores)
      callService(B, "check_sum", B.getVoidTy(), Store->getPointerOperand());
}

} // namespace

void announceProductSums(Module &M) {
  // Programs also name the sums in a fence, a wait or an empty statement, only
  // to keep the compiler from moving their own accesses.
  SmallVector<CallInst *> Statements;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isInlineAsm() &&
          (textOf(*Call).contains("wgmma.") || textOf(*Call).trim().empty()))
        Statements.push_back(Call);
  if (any_of(Statements, multiplies))
    for (CallInst *Statement : Statements)
      markOperands(*Statement);
}

} // namespace gpucc
