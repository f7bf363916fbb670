#include "vectorize/analysis/Legality.h"

#include "lowering/Primitives.h"
#include "support/Diagnostics.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

bool needsOwnFiber(const Instruction &I) {
  Primitive P = calledPrimitive(&I);
  return kindOf(P) == PrimitiveKind::Barrier ||
         kindOf(P) == PrimitiveKind::WarpOperation || P == Primitive::Yield ||
         P == Primitive::ExitThread;
}

} // namespace

std::string Obstacle::str() const {
  return (Reason + " (" + sourcePosition(*At) + ")").str();
}

std::optional<Obstacle> findObstacle(Function &Kernel, const CallReach &Reach) {
  for (Function *F : Reach.from(Kernel))
    for (Instruction &I : instructions(*F)) {
      if (F != &Kernel && needsOwnFiber(I))
        return Obstacle{&I, "threads wait, print or exit in a function that is "
                            "recursive, called indirectly or not inlined"};
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && F == &Kernel && !Variable->isStaticAlloca())
        return Obstacle{&I, "it calls alloca"};
      if (isa<IndirectBrInst>(I) && F == &Kernel)
        return Obstacle{&I, "it has a computed goto"};
    }
  return std::nullopt;
}

std::optional<Obstacle> findEndlessLoop(Function &F) {
  LoopInfo Loops{DominatorTree(F)};
  for (Loop *L : Loops.getLoopsInPreorder())
    if (!L->getUniqueExitBlock())
      return Obstacle{L->getHeader()->getTerminator(), "a loop never ends"};
  return std::nullopt;
}

} // namespace gpucc
