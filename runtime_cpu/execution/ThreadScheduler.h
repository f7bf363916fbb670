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
#include "gpucc/gang_abi.h"
#include "support/FunctionRef.h"

#include <array>
#include <string>
#include <vector>

namespace gpucc::runtime {

class BlockContext;

using abi::NamedBarriers;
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
  /// Whether it holds for each rank that no barrier or warp operation stops.
  bool allThatCanRun(FunctionRef<bool(uint32_t)> Holds) const;
  /// How many threads wait where, between rounds.
  std::string describeThreads() const;

  // The running thread calls these. The first two end in the switch, which is
  // quickest if their callers do too.
  uint64_t joinWarp(const WarpRequest &Request) {
    Running->AtWarp = Request;
    RunningWarp->AtOperation |= runningLane();
    return suspend();
  }
  void joinBarrier(const BarrierRequest &Request) {
    Running->AtBarrier = Request;
    RunningWarp->AtBarrier |= runningLane();
    suspend();
  }
  /// Returns how many threads came with a true predicate.
  uint32_t countAtBarrier(const BarrierRequest &Request, bool Predicate) {
    RunningWarp->Predicates |= Predicate ? runningLane() : 0;
    joinBarrier(Request);
    return RunningWarp->BarrierResult;
  }
  void poll(const char *Where);
  [[noreturn]] void exitThread();

private:
  /// One bit for each warp of the block.
  using WarpMask = uint32_t;

  /// The stacks of a block outgrow the first cache, so they are fetched early.
  static constexpr unsigned ThreadsAhead = 2;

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

  LaneMask runningLane() const { return Running->Lane; }
  WarpMask bitOf(const Warp &One) const {
    return WarpMask{1} << (&One - Warps.data());
  }
  bool hasStarted(const GpuThread &Thread) const;
  Fiber &makeRunning(GpuThread *Next);
  /// Whether that lane is the lowest that is ready, and among those.
  static bool comesNext(LaneMask Lane, const Warp &Of, LaneMask Among) {
    return Lane & Of.Ready & -Of.Ready & Among;
  }
  uint64_t suspend() {
    // Mostly the neighbouring lane is ready to go on.
    Warp &Own = *RunningWarp;
    GpuThread *Self = Running;
    LaneMask Next = Self->Lane << 1;
    if (!comesNext(Next, Own, Own.Started)) [[unlikely]]
      return suspendInGeneral();
    Own.Ready ^= Next;
    Running = Self + 1;
    Running[ThreadsAhead].Flow.prefetch();
    return Self->Flow.switchLightlyTo(Self[1].Flow);
  }
  uint64_t suspendInGeneral();
  Fiber &runThreads();
  static Fiber &runThreadsOf(void *Self);

  BlockContext &Block;
  void (*RunThread)(const abi::Thread *) = nullptr;
  StackPool *Stacks = nullptr;
  abi::Index3 BlockDim = {};
  uint32_t LaneIndexMask = 0;
  uint32_t BlockIdxX = 0;
  /// With ThreadsAhead more at the end, which never run.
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
