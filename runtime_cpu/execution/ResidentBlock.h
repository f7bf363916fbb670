// The memory and the fiber on which claimed blocks run, one after another.
#ifndef GPUCC_RUNTIME_EXECUTION_RESIDENTBLOCK_H
#define GPUCC_RUNTIME_EXECUTION_RESIDENTBLOCK_H

#include "execution/AsyncCopies.h"
#include "execution/EjectedThreads.h"
#include "execution/Fiber.h"
#include "execution/Grid.h"
#include "execution/Index3.h"
#include "execution/Observer.h"
#include "execution/ThreadScheduler.h"
#include "execution/WarpSlots.h"

#include <memory>
#include <span>

namespace gpucc::runtime {

class RunLoop;

/// The stack that printf and the other services may need.
inline constexpr size_t ServiceStackBytes = 48 << 10;

class ResidentBlock {
public:
  enum class Pause { Ended, Polling, GridBarrier };

  static ResidentBlock &of(const abi::Block &Block) {
    return *static_cast<ResidentBlock *>(Block.Owner);
  }
  static ResidentBlock &of(const abi::Thread &Thread) {
    return of(*Thread.InBlock);
  }

  // For the run loop.
  void start(RunLoop &In, BlockRange First, WarpSlots Reserved);
  Pause resume();
  /// Gives back all stacks, whether or not the block has ended.
  void release();
  uint64_t takePolls() { return std::exchange(Polls, 0); }
  /// ", block [..], thread [..]", as far as that is known.
  std::string describePosition() const;
  bool isPastSharedMemory(const void *Pointer) const;
  /// Where the threads of a block that is set aside are.
  std::string describeWait() const;

  // For the running block.
  RunLoop &runLoop() const { return *In; }
  Grid &grid() const;
  const abi::Block &block() const { return Block; }
  Fiber &fiber() { return Main; }
  ThreadScheduler &threads() { return Threads; }
  EjectedThreads &ejected() { return Ejected; }
  AsyncCopies &copies() { return Copies; }
  const Stack &runningStack() const;
  BlockObserver *observer() const { return Observer.get(); }
  /// Empty unless the kernel has abi::ReadsWarpSlots.
  const WarpSlots &slots() const { return Slots; }
  bool isLocal(const void *Pointer) const;
  /// Local memory, or memory that we keep for the block's threads.
  bool isOwnMemory(const void *Pointer) const;
  /// Counts polls that found nothing, and now and then lets other blocks run.
  void poll(unsigned Count) {
    Polls += Count;
    if (Polls >= PollsPerTurn)
      pause(Pause::Polling);
  }
  /// Vector code polls at this place in the source, which may be null.
  void pollAt(const char *Where) {
    LastWait = Where;
    poll(1);
  }
  /// The first half of syncGrid, if the block does that early.
  void arriveAtGrid();
  void syncGrid();

  std::unique_ptr<ResidentBlock> Next;

private:
  static constexpr unsigned PollsPerTurn = 32;

  void layOutMemory();
  std::span<char> sharedCanary() const;
  void checkSharedCanary();
  void runClaims();
  void runRange(BlockRange Range);
  void pause(Pause Why);

  abi::Block Block = {};
  RunLoop *In = nullptr;
  BlockRange First = {};
  uint32_t BlocksInRun = 1;
  uint64_t Polls = 0;
  const char *LastWait = nullptr;
  Pause Paused = Pause::Ended;
  Fiber Main;
  Mapping Memory;
  const char *OwnMemoryEnd = nullptr;
  WarpSlots Slots;
  /// Zero unless the block has arrived at a grid barrier and not yet waited.
  uint64_t GridTicket = 0;
  AsyncCopies Copies{*this};
  std::unique_ptr<BlockObserver> Observer;
  ThreadScheduler Threads{*this};
  EjectedThreads Ejected{Threads};
};

} // namespace gpucc::runtime

#endif
