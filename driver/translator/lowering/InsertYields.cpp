// Fibers are not preempted, so a thread that waits in a loop must give way on
// the back edge. And in a loop where a warp keeps in step, the lanes meet on
// the back edge, lest some run ahead into the next iteration.
#include "lowering/Lowering.h"
#include "lowering/PollingLoops.h"
#include "lowering/Primitives.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

void callOnBackEdges(Loop &L, Primitive P) {
  SmallVector<BasicBlock *> Latches;
  L.getLoopLatches(Latches);
  for (BasicBlock *Latch : Latches) {
    IRBuilder<> B(Latch->getTerminator());
    createPrimitive(B, P, B.getVoidTy());
  }
}

bool keepsInStep(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    Primitive P = calledPrimitive(&I);
    return P == Primitive::StepWarp || P == Primitive::ActiveMask;
  });
}

} // namespace

void insertYields(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    if (Loops.empty())
      continue;
    for (Loop *L : findPollingLoops(F, Dominators, Loops))
      callOnBackEdges(*L, Primitive::Yield);
    for (Loop *L : Loops.getLoopsInPreorder())
      if (any_of(L->blocks(), keepsInStep))
        callOnBackEdges(*L, Primitive::StepWarp);
  }
}

} // namespace gpucc
