// LLVM's scalar evolution of a function, with the analyses that it stands on.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LOOPEVOLUTION_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LOOPEVOLUTION_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace gpucc {

struct LoopEvolution {
  explicit LoopEvolution(llvm::Function &F)
      : Dominators(F), Loops(Dominators),
        Library(F.getParent()->getTargetTriple()), Functions(Library),
        Assumptions(F),
        Evolution(F, Functions, Assumptions, Dominators, Loops) {}

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::TargetLibraryInfoImpl Library;
  llvm::TargetLibraryInfo Functions;
  llvm::AssumptionCache Assumptions;
  llvm::ScalarEvolution Evolution;
};

} // namespace gpucc

#endif
