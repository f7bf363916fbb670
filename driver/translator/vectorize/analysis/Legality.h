// What keeps a kernel from running with its lanes in lockstep.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LEGALITY_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LEGALITY_H

#include "lowering/CallReach.h"
#include "llvm/IR/Function.h"

#include <optional>

namespace gpucc {

struct Obstacle {
  const llvm::Instruction *At;
  llvm::StringRef Reason;

  /// The reason, and its place in the source.
  std::string str() const;
};

/// What rules out any gang.
std::optional<Obstacle> findObstacle(llvm::Function &Kernel,
                                     const CallReach &Reach);

/// A loop without an exit, in a normalised kernel.
std::optional<Obstacle> findEndlessLoop(llvm::Function &F);

} // namespace gpucc

#endif
