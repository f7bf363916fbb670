// In a loop where a warp keeps in lockstep, the lanes reconverge on the back
// edge, lest some run ahead into the next iteration.
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

static bool keepsLockstep(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    Primitive P = calledPrimitive(&I);
    return P == Primitive::StepWarp || P == Primitive::ActiveMask;
  });
}

void reconvergeLoops(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    LoopInfo Loops{DominatorTree(F)};
    for (Loop *L : Loops.getLoopsInPreorder()) {
      if (none_of(L->blocks(), keepsLockstep))
        continue;
      SmallVector<BasicBlock *> Latches;
      L->getLoopLatches(Latches);
      for (BasicBlock *Latch : Latches) {
        IRBuilder<> B(Latch->getTerminator());
        createPrimitive(B, Primitive::StepWarp, B.getVoidTy());
      }
    }
  }
}

} // namespace gpucc
