// Finds the loops that may not end unless another thread acts.
#ifndef GPUCC_TRANSLATOR_LOWERING_WAITINGLOOPS_H
#define GPUCC_TRANSLATOR_LOWERING_WAITINGLOOPS_H

#include "lowering/CallReach.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Whether it is an atomic or volatile read of memory that others may write.
bool observesOtherThreads(const llvm::Instruction &I);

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

/// Lets other threads run. The runtime names the observer's place in the source
/// if the wait never ends.
llvm::Value *createYield(llvm::IRBuilderBase &B,
                         const llvm::Instruction &Observer);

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
