#include "split/Launches.h"

#include "split/Symbols.h"
#include "support/Diagnostics.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

Function *configureFunction(Module &M) {
  return M.getFunction("__cudaPushCallConfiguration");
}

BasicBlock *blockOnSuccess(CallBase &Configuration) {
  auto *Test = Configuration.hasOneUse()
                   ? dyn_cast<ICmpInst>(Configuration.user_back())
                   : nullptr;
  auto *Branch = Test && Test->hasOneUse()
                     ? dyn_cast<BranchInst>(Test->user_back())
                     : nullptr;
  return Branch ? Branch->getSuccessor(Test->getPredicate() == CmpInst::ICMP_NE)
                : nullptr;
}

/// The region also computes the arguments, and destroys them.
CallBase *findLaunchedCall(ArrayRef<BasicBlock *> Region, const Unit &Source) {
  CallBase *Indirect = nullptr;
  for (BasicBlock *Block : Region)
    for (Instruction &I : *Block)
      if (auto *Call = dyn_cast<CallBase>(&I)) {
        if (Source.kernelOf(Call->getCalledOperand()))
          return Call;
        if (Call->isIndirectCall() && Call->getType()->isVoidTy())
          Indirect = Call;
      }
  return Indirect;
}

bool isDead(Instruction &I) {
  return !DominatorTree(*I.getFunction()).isReachableFromEntry(I.getParent());
}

} // namespace

SetVector<Function *> functionsThatLaunch(Module &M) {
  SetVector<Function *> Found;
  if (Function *Configure = configureFunction(M))
    for (Instruction *Configuration : instructionsUsing(*Configure))
      Found.insert(Configuration->getFunction());
  return Found;
}

SmallVector<Launch> launchesIn(Function &F, const Unit &Source) {
  SmallVector<Launch> Found;
  DominatorTree Dominators(F);
  const Function *Configure = configureFunction(*F.getParent());
  for (Instruction &I : instructions(F)) {
    auto *Configuration = dyn_cast<CallBase>(&I);
    BasicBlock *Success =
        Configuration && Configuration->getCalledOperand() == Configure
            ? blockOnSuccess(*Configuration)
            : nullptr;
    if (!Success || !Dominators.isReachableFromEntry(Success))
      continue;
    SmallVector<BasicBlock *> Region;
    Dominators.getDescendants(Success, Region);
    Found.push_back({Configuration, findLaunchedCall(Region, Source)});
  }
  return Found;
}

void checkLaunches(Module &M, const Unit &Source) {
  SmallPtrSet<const User *, 16> Launched;
  for (Function *F : functionsThatLaunch(M))
    for (auto [Configuration, Call] : launchesIn(*F, Source)) {
      Launched.insert(Call);
      if (!Call)
        reportError(*Configuration,
                    "only a __global__ function can be launched");
    }
  for (Function &Kernel : M) {
    if (!Source.kernelOf(&Kernel))
      continue;
    for (Use &U : Kernel.uses())
      if (auto *Call = dyn_cast<CallBase>(U.getUser());
          Call && Call->isCallee(&U) && !Launched.contains(Call) &&
          !isDead(*Call))
        reportError(*Call, "a call of the __global__ function " +
                               quotedName(Kernel) +
                               " must be configured with <<<...>>>");
  }
}

Value *packArguments(IRBuilderBase &B, const KernelInfo &Kernel,
                     ArrayRef<Value *> Arguments) {
  // The ABI may pass a small structure in a register wider than it is.
  constexpr uint32_t Slack = 16;
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  IRBuilder<> AtEntry(&Entry, Entry.begin());
  AllocaInst *Buffer = AtEntry.CreateAlloca(
      ArrayType::get(B.getInt8Ty(), Kernel.ArgumentBytes + Slack));
  Buffer->setAlignment(Align(Kernel.ArgumentAlignment));
  Value *Pointers = AtEntry.CreateAlloca(
      ArrayType::get(B.getPtrTy(), Kernel.Parameters.size()));
  auto At = [&](uint32_t Offset) {
    return B.CreateInBoundsPtrAdd(Buffer, B.getInt64(Offset));
  };

  for (auto [Piece, Argument] : zip_equal(Kernel.Pieces, Arguments)) {
    if (Piece.Kind != ArgumentPiece::Value) {
      B.CreateMemCpy(At(Piece.Offset), Align(), Argument, Align(), Piece.Size);
      continue;
    }
    bool IsBool = Argument->getType()->isIntegerTy(1);
    B.CreateAlignedStore(IsBool ? B.CreateZExt(Argument, B.getInt8Ty())
                                : Argument,
                         At(Piece.Offset), Align());
  }
  for (auto [Index, Parameter] : enumerate(Kernel.Parameters))
    B.CreateStore(At(Parameter.Offset),
                  B.CreateConstGEP1_64(B.getPtrTy(), Pointers, Index));
  return Pointers;
}

} // namespace gpucc
