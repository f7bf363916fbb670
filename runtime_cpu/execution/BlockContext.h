// A block as the code inside it sees it: its grid, its fiber, and the ways to
// hand the worker back, by waiting or by failing.
#ifndef GPUCC_RUNTIME_EXECUTION_BLOCKCONTEXT_H
#define GPUCC_RUNTIME_EXECUTION_BLOCKCONTEXT_H

#include "execution/Fiber.h"
#include "execution/Grid.h"
#include "execution/Observer.h"

#include <memory>
#include <optional>
#include <utility>

namespace gpucc::runtime {

struct BlockFault {
  Fault Cause = Fault::None;
  const char *Explanation = nullptr;
  std::optional<const void *> Address = std::nullopt;
};

class BlockContext {
public:
  enum class Pause { Ended, Polling, GridBarrier };

  Grid &grid() const { return *Work; }
  const Version &version() const { return *Running; }
  const abi::Block &block() const { return Block; }
  Fiber &fiber() { return Main; }
  StackPool &stacks() const { return *Stacks; }
  BlockObserver *observer() const { return Observer.get(); }

  /// Counts polls that found nothing, and now and then lets other blocks run.
  void poll(unsigned Count) {
    Polls += Count;
    if (Polls >= PollsPerSlice || HasPeers)
      pause(Pause::Polling);
  }
  /// Says that the block's threads, for all their polling, are at work.
  void noteProgress() { HasProgressed = true; }
  bool hasProgressed() const { return HasProgressed; }
  /// The first half of syncGrid, if the block does that early.
  void arriveAtGrid();
  void syncGrid();

  /// Drops the block. The run loop then fails the grid, saying why on stderr.
  [[noreturn]] void fail(Fault Cause, const char *Explanation = nullptr);
  /// The two halves of fail, for a signal handler.
  void noteFault(const BlockFault &Found) { Failure = Found; }
  [[noreturn]] void leaveKernel();

  // For the run loop.
  uint64_t takePolls() { return std::exchange(Polls, 0); }
  bool takeProgress() { return std::exchange(HasProgressed, false); }
  const BlockFault &fault() const { return Failure; }

protected:
  ~BlockContext() = default;

  /// Starts afresh. The block goes to ReturnTo when it waits or ends.
  void enter(Grid &Of, const Version &Code, StackPool &From, Fiber &ReturnTo);
  /// On the block's fiber, each time before it is set aside.
  virtual void beforePause() = 0;

  abi::Block Block = {};
  Fiber Main;
  Fiber *Scheduler = nullptr;
  Pause Paused = Pause::Ended;
  std::unique_ptr<BlockObserver> Observer;

private:
  static constexpr unsigned PollsPerSlice = 32;

  void pause(Pause Why);

  Grid *Work = nullptr;
  const Version *Running = nullptr;
  StackPool *Stacks = nullptr;
  uint64_t Polls = 0;
  bool HasPeers = false, HasProgressed = false;
  /// Zero unless the block has arrived at a grid barrier and not yet waited.
  uint64_t GridTicket = 0;
  BlockFault Failure;
};

} // namespace gpucc::runtime

#endif
