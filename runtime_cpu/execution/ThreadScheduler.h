// Runs the threads of one block in fiber mode, or those that have left their
// gangs in vector mode.
//
// A warp runs, lane by lane, until each lane has exited, polls or waits at a
// barrier; its warp operations complete on the way. Then the next warp runs. A
// thread that suspends switches straight to its successor, and one that ends
// leaves its stack to the next to start. Between such rounds the block's own
// fiber deals with polling, grid barriers and deadlock.
#ifndef GPUCC_RUNTIME_EXECUTION_THREADSCHEDULER_H
#define GPUCC_RUNTIME_EXECUTION_THREADSCHEDULER_H

#include "execution/Warp.h"

#include <array>
#include <string>
#include <vector>

namespace gpucc::runtime {

class BlockContext;

/// The 16 of PTX, and 32 for cooperative groups that span warps.
inline constexpr uint32_t NamedBarriers = 48;
inline constexpr uint32_t GridBarrierId = NamedBarriers;

/// "the loop at FILE:LINE:COLUMN", as far as that is known.
std::string describeLoop(const char *Where);

class ThreadScheduler {
public:
  explicit ThreadScheduler(BlockContext &Block) : Block(Block) {}

  /// Once for each launch.
  void prepare();
  /// Returns when all threads have ended.
  void runBlock();
  /// Gives back the stacks of threads that will never end.
  void abandon();

  // In vector mode threads join one by one, and vector code decides when a
  // barrier opens.
  void startEmpty(void (*Body)(const abi::Thread *), uint32_t BlockIdxX);
  void addThread(uint32_t Rank);
  /// Runs all threads that can, and returns the abi::StopReasons of the living.
  uint32_t runRound(bool OpensBarrier);

  const GpuThread *running() const { return Running; }
  bool hasThreads() const { return LivingWarps != 0; }
  /// How many threads wait where, between rounds.
  std::string describeThreads() const;

  // The running thread calls these.
  uint64_t joinWarp(const WarpRequest &Request);
  /// Returns how many threads came with a true predicate.
  uint32_t joinBarrier(const BarrierRequest &Request);
  void poll(const char *Where);
  [[noreturn]] void exitThread();

private:
  /// One bit for each warp of the block.
  using WarpMask = uint32_t;

  /// Warps arrive whole, as on a GPU.
  struct Barrier {
    WarpMask Arrived;
    WarpMask Waiting;
    uint32_t ArrivedWarps;
    uint32_t ExpectedWarps;
    uint32_t TruePredicates;
  };

  void resetWarps();
  void betweenRounds();
  bool countPolls();
  void wake(Warp &Of, LaneMask &Suspended);
  std::string describeBarrier(uint32_t Id) const;

  GpuThread *pickThread();
  GpuThread *pickFromOtherWarp();
  bool unblock(Warp &Blocked);
  void arrive(Warp &Whole);
  bool isForWholeBlock(const Barrier &At) const;
  bool isComplete(const Barrier &At) const;
  void releaseIfComplete(uint32_t Id);
  void release(uint32_t Id);

  LaneMask runningLane() const {
    return laneBit(Running->Rank & LaneIndexMask);
  }
  WarpMask bitOf(const Warp &One) const {
    return WarpMask{1} << (&One - Warps.data());
  }
  bool hasStarted(const GpuThread &Thread) const;
  Fiber &makeRunning(GpuThread *Next);
  void suspend();
  GpuThread *endThread();
  Fiber &runThreads();

  BlockContext &Block;
  void (*RunThread)(const abi::Thread *) = nullptr;
  StackPool *Stacks = nullptr;
  abi::Index3 BlockDim = {};
  uint32_t LaneIndexMask = 0;
  uint32_t BlockIdxX = 0;
  std::vector<GpuThread> Threads;
  std::vector<Warp> Warps;
  std::array<Barrier, NamedBarriers + 1> Barriers = {};

  GpuThread *Running = nullptr;
  Warp *RunningWarp = nullptr;
  WarpMask LivingWarps = 0;
  WarpMask ReadyWarps = 0;
  /// One bit for each named barrier at which some warp has arrived.
  uint64_t OpenBarriers = 0;
  /// How many threads polled in the last round.
  unsigned Pollers = 0;
  uint64_t ShuffleState = 0;
  std::string Deadlock;
};

} // namespace gpucc::runtime

#endif
