// What an operating-system thread keeps between kernels, so that a launch
// allocates nothing.
#ifndef GPUCC_RUNTIME_EXECUTION_WORKER_H
#define GPUCC_RUNTIME_EXECUTION_WORKER_H

#include "execution/ResidentBlock.h"
#include "execution/Signals.h"

#include <memory>
#include <vector>

namespace gpucc::runtime {

class Worker {
public:
  /// A pool for stacks that hold at least Bytes of a kernel's own frames.
  StackPool &stacks(size_t Bytes, bool GuardEach);

  std::unique_ptr<ResidentBlock> takeBlock();
  void returnBlock(std::unique_ptr<ResidentBlock> Unused);

  /// One that no block is in.
  std::shared_ptr<Cluster> idleCluster();

  /// Gives back what only an unusual kernel needed. No stack may be in use.
  void trim();

  SignalStack &signalStack() { return ForSignals; }

private:
  SignalStack ForSignals;
  std::vector<std::unique_ptr<StackPool>> Pools;
  std::vector<std::unique_ptr<ResidentBlock>> IdleBlocks;
  std::shared_ptr<Cluster> LastCluster;
};

} // namespace gpucc::runtime

#endif
