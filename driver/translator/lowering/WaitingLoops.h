// Finds the loops that may not end unless another thread acts.
#ifndef GPUCC_TRANSLATOR_LOWERING_WAITINGLOOPS_H
#define GPUCC_TRANSLATOR_LOWERING_WAITINGLOOPS_H

#include "lowering/CallReach.h"

#include "llvm/Analysis/LoopInfo.h"

namespace gpucc {

/// Which instructions are meant to see what other threads do meanwhile.
class Observers {
public:
  explicit Observers(llvm::Module &M);

  /// Volatile and atomic reads, fences, sleeps, and calls that reach one.
  bool contains(const llvm::Instruction &I) const;

private:
  CallTargets Functions;
};

/// Whether plain loads around the instruction see other threads' writes.
bool refreshesLoads(const llvm::Instruction &I);

struct WaitingLoop {
  llvm::Loop *L;
  /// An instruction through which it may wait.
  const llvm::Instruction *Observer;
};

/// All loops but those that are proved to end without another thread's help.
llvm::SmallVector<WaitingLoop> findWaitingLoops(llvm::Function &F,
                                                const Observers &Observing,
                                                llvm::DominatorTree &Dominators,
                                                llvm::LoopInfo &Loops);

/// Whether the expected value is what the thread last saw at that address.
bool expectsLastSeen(const llvm::AtomicCmpXchgInst &Swap, const llvm::Loop &L);

} // namespace gpucc

#endif
