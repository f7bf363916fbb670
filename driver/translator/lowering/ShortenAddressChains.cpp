// Where a pointer is advanced hundreds of times, every so often it becomes an
// offset from where it started. LLVM's alias analysis would otherwise walk the
// whole chain for each pair of accesses.
#include "lowering/Lowering.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned LongestChain = 160;

/// Returns Last's address as one step from the start of its chain.
Value *stepFromStart(GetElementPtrInst &Last) {
  IRBuilder<> B(&Last);
  SmallVector<GetElementPtrInst *> Chain;
  Value *Start = &Last;
  while (auto *Step = dyn_cast<GetElementPtrInst>(Start)) {
    Chain.push_back(Step);
    Start = Step->getPointerOperand();
  }
  Value *Sum = nullptr;
  GEPNoWrapFlags Flags = Last.getNoWrapFlags();
  for (GetElementPtrInst *Step : reverse(Chain)) {
    Value *Offset = emitGEPOffset(&B, Last.getDataLayout(), Step);
    Sum = Sum ? B.CreateAdd(Sum, Offset) : Offset;
    Flags = Flags.intersectForOffsetAdd(Step->getNoWrapFlags());
  }
  return B.CreatePtrAdd(Start, Sum, "", Flags);
}

void shortenChains(Function &F) {
  DenseMap<const Value *, unsigned> Lengths;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    for (Instruction &I : make_early_inc_range(*Block)) {
      auto *Step = dyn_cast<GetElementPtrInst>(&I);
      if (!Step || Step->getType()->isVectorTy())
        continue;
      const unsigned Length = Lengths.lookup(Step->getPointerOperand()) + 1;
      if (Length <= LongestChain) {
        Lengths[Step] = Length;
        continue;
      }
      Step->replaceAllUsesWith(stepFromStart(*Step));
      Step->eraseFromParent();
    }
}

} // namespace

void shortenAddressChains(Module &M, const DeviceOptions &) {
  for (Function &F : M)
    if (!F.isDeclaration())
      shortenChains(F);
}

} // namespace gpucc
