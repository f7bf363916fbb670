// One worker's part in one grid.
//
// The worker runs one block at a time. When that block waits for another, the
// worker sets it aside and takes turns between the blocks it holds; when all of
// them wait, it starts more. So one worker alone can finish any grid whose
// waiting blocks a GPU could hold at once.
#ifndef GPUCC_RUNTIME_EXECUTION_RUNLOOP_H
#define GPUCC_RUNTIME_EXECUTION_RUNLOOP_H

#include "execution/Fiber.h"
#include "execution/Grid.h"
#include "support/Time.h"

#include <memory>
#include <optional>

namespace gpucc::runtime {

class ResidentBlock;
class Worker;

class RunLoop {
public:
  explicit RunLoop(Grid &Work);
  RunLoop(const RunLoop &) = delete;
  ~RunLoop();

  void run();

  /// The run loop that this thread is in, or null. Safe in a signal handler.
  static RunLoop *current();

  Grid &grid() const { return Work; }
  Worker &worker() const { return Self; }
  StackPool &stacks() const { return Stacks; }
  ResidentBlock *runningBlock() const { return Running; }
  bool holdsOneBlock() const { return HeldCount == 1; }
  /// Where a block goes when it waits or ends.
  Fiber &scheduler() { return Scheduler; }

  /// Fails the grid and drops the running block, saying why on stderr.
  [[noreturn]] void fail(Fault Cause, const char *Explanation = nullptr);
  /// The two halves of fail, for a signal handler.
  void noteFault(Fault Cause, std::optional<const void *> Address);
  [[noreturn]] void leaveKernel();

private:
  /// Returns whether it started a block.
  bool admit();
  void runEachBlock();
  void admitIfStalled();
  size_t mostBlocks(Nanoseconds Stalled) const;
  void reportIfStuck(Nanoseconds Now);
  void reportFault(const ResidentBlock &At) const;

  Grid &Work;
  Worker &Self;
  StackPool &Stacks;
  RunLoop *Outer;
  Fiber Scheduler;
  /// A list through ResidentBlock::Next, oldest first.
  std::unique_ptr<ResidentBlock> Held;
  size_t HeldCount = 0;
  ResidentBlock *Running = nullptr;
  uint64_t PollsWithoutProgress = 0;
  /// Since when no block of this worker has ended, or 0.
  Nanoseconds StalledSince = 0;
  Nanoseconds LastPatienceEnd = 0;
  /// When the number of blocks that any worker has claimed last changed.
  Nanoseconds LastClaim = 0;
  uint64_t ClaimsSeen = 0;
  bool WaitsAtGridBarrier = false;

  Fault Cause = Fault::None;
  const char *Explanation = nullptr;
  std::optional<const void *> FaultAddress;
};

} // namespace gpucc::runtime

#endif
