#include "execution/ThreadScheduler.h"

#include "execution/BlockContext.h"
#include "execution/Index3.h"
#include "execution/Shuffle.h"
#include "support/Inline.h"

#include <algorithm>
#include <map>

namespace gpucc::runtime {

void ThreadScheduler::prepare() {
  const abi::KernelCode &Code = Block.grid().code();
  RunThread = Code.RunThread;
  Stacks = &Block.stacks();
  abi::Index3 Wanted = Block.block().BlockDim;
  if (BlockDim == Wanted && LaneIndexMask == Code.WarpSize - 1)
    return;
  BlockDim = Wanted;
  LaneIndexMask = Code.WarpSize - 1;
  const uint32_t Count = threadCount(BlockDim);
  Threads.resize(Count + ThreadsAhead);
  Warps.clear();
  for (uint32_t Rank = 0; Rank < Count; ++Rank) {
    static_cast<abi::Thread &>(Threads[Rank]) = {
        &Block.block(), unflatten(Rank, BlockDim), Rank, 0};
    Threads[Rank].Lane = laneBit(Rank & LaneIndexMask);
    if (Rank % Code.WarpSize == 0)
      Warps.emplace_back().Lanes = &Threads[Rank];
  }
}

void ThreadScheduler::resetWarps() {
  size_t Left = Threads.size() - ThreadsAhead;
  for (Warp &Each : Warps) {
    size_t Count = std::min<size_t>(Left, LaneIndexMask + 1);
    LaneMask All = ~LaneMask{0} >> (64 - Count);
    Each = {Each.Lanes, /*Alive=*/All, 0, /*Ready=*/All, 0, 0, 0, 0, 0};
    Left -= Count;
  }
  LivingWarps = ReadyWarps = ~WarpMask{0} >> (32 - Warps.size());
  forEachBit(std::exchange(OpenBarriers, 0),
             [&](unsigned Id) { Barriers[Id] = {}; });
  Barriers[GridBarrierId] = {};
}

void ThreadScheduler::runBlock() {
  resetWarps();
  BlockIdxX = Block.block().BlockIdx.X;
  if (BlockObserver *Observer = Block.observer())
    Observer->blockStarts();
  if (std::optional<uint64_t> Seed = shuffleSeed())
    ShuffleState = scramble(*Seed) +
                   flatten(Block.block().BlockIdx, Block.block().GridDim);
  for (;;) {
    Block.fiber().switchLightlyTo(makeRunning(pickFromOtherWarp()));
    if (LivingWarps == 0)
      return;
    betweenRounds();
  }
}

void ThreadScheduler::betweenRounds() {
  if (isComplete(Barriers[GridBarrierId])) {
    Block.syncGrid();
    return release(GridBarrierId);
  }
  if (!countPolls()) {
    Deadlock = "no barrier can complete; " + describeThreads();
    Block.fail(Fault::Deadlock, Deadlock.c_str());
  }
  for (Warp &Each : Warps)
    wake(Each, Each.Polling);
}

/// Returns whether any thread polls. While fewer do with each round, they are
/// getting on by themselves, and the block is not set aside.
bool ThreadScheduler::countPolls() {
  unsigned Before = std::exchange(Pollers, 0);
  for (const Warp &Each : Warps)
    Pollers += std::popcount(Each.Polling);
  if (Pollers != 0 && Pollers >= Before)
    Block.poll(Pollers);
  return Pollers != 0;
}

void ThreadScheduler::wake(Warp &Of, LaneMask &Suspended) {
  if (Suspended == 0)
    return;
  Of.Ready |= std::exchange(Suspended, 0);
  ReadyWarps |= bitOf(Of);
}

void ThreadScheduler::startEmpty(void (*Body)(const abi::Thread *),
                                 uint32_t BlockIdxX) {
  prepare();
  RunThread = Body;
  this->BlockIdxX = BlockIdxX;
  for (Warp &Each : Warps)
    Each = {Each.Lanes, 0, 0, 0, 0, 0, 0, 0, 0};
  ReadyWarps = 0;
  OpenBarriers = 0;
  Barriers = {};
}

void ThreadScheduler::addThread(uint32_t Rank) {
  Warp &Own = Warps[Rank / (LaneIndexMask + 1)];
  LaneMask Lane = laneBit(Rank & LaneIndexMask);
  Own.Alive |= Lane;
  LivingWarps |= bitOf(Own);
  wake(Own, Lane);
}

uint32_t ThreadScheduler::runRound(bool OpensBarrier) {
  if (!hasThreads())
    return 0;
  for (Warp &Each : Warps) {
    wake(Each, Each.Polling);
    if (OpensBarrier)
      wake(Each, Each.AtBarrier);
  }
  if (GpuThread *First = pickFromOtherWarp())
    Block.fiber().switchLightlyTo(makeRunning(First));
  uint32_t Reasons = 0;
  for (const Warp &Each : Warps) {
    if (Each.AtBarrier != 0)
      Reasons |= Each.Lanes[std::countr_zero(Each.AtBarrier)].AtBarrier.Id ==
                         GridBarrierId
                     ? abi::AtGridBarrier
                     : abi::AtBarrier;
  }
  return countPolls() ? Reasons | abi::ForPolling : Reasons;
}

std::string describeLoop(const char *Where) {
  return Where ? std::string("the loop at ") + Where : "a loop";
}

std::string ThreadScheduler::describeBarrier(uint32_t Id) const {
  std::string Text = Id == GridBarrierId ? "the grid barrier"
                                         : "barrier " + std::to_string(Id);
  if (uint32_t Expected = Barriers[Id].ExpectedWarps)
    Text += " for " + std::to_string(Expected * (LaneIndexMask + 1));
  return Text;
}

bool ThreadScheduler::allThatCanRun(FunctionRef<bool(uint32_t)> Holds) const {
  bool All = true;
  for (const Warp &Each : Warps)
    forEachBit(
        Each.Alive & ~Each.AtBarrier & ~Each.AtOperation,
        [&](unsigned Lane) { All = All && Holds(Each.Lanes[Lane].Rank); });
  return All;
}

std::string ThreadScheduler::describeThreads() const {
  std::map<std::string, unsigned> Places;
  for (const Warp &Each : Warps) {
    forEachBit(Each.AtBarrier, [&](unsigned Lane) {
      ++Places["at " + describeBarrier(Each.Lanes[Lane].AtBarrier.Id)];
    });
    forEachBit(Each.AtOperation,
               [&](unsigned) { ++Places["at a warp operation"]; });
    forEachBit(Each.Polling, [&](unsigned Lane) {
      ++Places["in " + describeLoop(Each.Lanes[Lane].PollsAt)];
    });
  }
  std::string Text;
  for (const auto &[Place, Count] : Places)
    Text += (Text.empty() ? "" : "; ") + std::to_string(Count) +
            (Count == 1 ? " thread waits " : " threads wait ") + Place;
  return Text;
}

void ThreadScheduler::abandon() {
  if (LivingWarps == 0)
    return;
  for (Warp &Each : Warps)
    forEachBit(Each.Alive & Each.Started, [&](unsigned Lane) {
      Stacks->release(Each.Lanes[Lane].Flow.stack());
    });
  LivingWarps = 0;
  Running = nullptr;
}

static GpuThread *takeReadyLane(Warp &From) {
  GpuThread *Taken = &From.Lanes[std::countr_zero(From.Ready)];
  From.Ready &= From.Ready - 1;
  return Taken;
}

/// Null ends the round.
inline GpuThread *ThreadScheduler::pickThread() {
  if (RunningWarp->Ready != 0 || unblock(*RunningWarp))
    return takeReadyLane(*RunningWarp);
  return pickFromOtherWarp();
}

GpuThread *ThreadScheduler::pickFromOtherWarp() {
  if (ReadyWarps == 0)
    return nullptr;
  WarpMask Candidates = ReadyWarps;
  if (shuffleSeed())
    for (auto Skip = scramble(++ShuffleState) % std::popcount(ReadyWarps);
         Skip != 0; --Skip)
      Candidates &= Candidates - 1;
  RunningWarp = &Warps[std::countr_zero(Candidates)];
  ReadyWarps &= ~bitOf(*RunningWarp);
  return takeReadyLane(*RunningWarp);
}

/// Returns whether the warp can go on at once.
bool ThreadScheduler::unblock(Warp &Blocked) {
  if (Blocked.AtOperation != 0) {
    LaneMask Group = chooseGroup(Blocked);
    if (Group == 0)
      return false;
    completeOperation(Blocked, Group);
    if (BlockObserver *Observer = Block.observer())
      Observer->lanesSynchronize(Blocked, Group);
    Blocked.AtOperation &= ~Group;
    Blocked.Ready = Group;
    return true;
  }
  if (Blocked.Alive == 0) {
    LivingWarps &= ~bitOf(Blocked);
    forEachBit(OpenBarriers, [&](unsigned Id) { releaseIfComplete(Id); });
  } else if (Blocked.AtBarrier == Blocked.Alive &&
             !Block.version().isVector()) {
    arrive(Blocked);
  }
  return false;
}

void ThreadScheduler::arrive(Warp &Whole) {
  const BarrierRequest &Request =
      Whole.Lanes[std::countr_zero(Whole.Alive)].AtBarrier;
  Barrier &At = Barriers[Request.Id];
  ++At.ArrivedWarps;
  At.Arrived |= bitOf(Whole);
  At.ExpectedWarps = (Request.Threads + LaneIndexMask) / (LaneIndexMask + 1);
  At.TruePredicates += std::popcount(std::exchange(Whole.Predicates, 0));
  if (Request.Waits) {
    At.Waiting |= bitOf(Whole);
  } else {
    Whole.Ready = std::exchange(Whole.AtBarrier, 0);
    ReadyWarps |= bitOf(Whole);
  }
  if (Request.Id == GridBarrierId)
    return;
  OpenBarriers |= uint64_t{1} << Request.Id;
  releaseIfComplete(Request.Id);
}

bool ThreadScheduler::isForWholeBlock(const Barrier &At) const {
  return At.ExpectedWarps == 0 || At.ExpectedWarps == Warps.size();
}

bool ThreadScheduler::isComplete(const Barrier &At) const {
  if (At.ArrivedWarps == 0)
    return false;
  // A warp that has arrived and then ended must not count twice.
  return (isForWholeBlock(At) && (LivingWarps & ~At.Arrived) == 0) ||
         (At.ExpectedWarps != 0 && At.ArrivedWarps >= At.ExpectedWarps);
}

void ThreadScheduler::releaseIfComplete(uint32_t Id) {
  if (isComplete(Barriers[Id]))
    release(Id);
}

void ThreadScheduler::release(uint32_t Id) {
  Barrier Passed = std::exchange(Barriers[Id], {});
  if (BlockObserver *Observer = Block.observer())
    Observer->warpsSynchronize(Warps, Passed.Arrived, isForWholeBlock(Passed));
  OpenBarriers &= ~(uint64_t{1} << Id);
  ReadyWarps |= Passed.Waiting;
  forEachBit(Passed.Waiting, [&](unsigned Index) {
    Warp &Freed = Warps[Index];
    Freed.Ready = std::exchange(Freed.AtBarrier, 0);
    Freed.BarrierResult = Passed.TruePredicates;
  });
}

bool ThreadScheduler::hasStarted(const GpuThread &Thread) const {
  return RunningWarp->Started & Thread.Lane;
}

/// Returns the fiber to switch to.
inline Fiber &ThreadScheduler::makeRunning(GpuThread *Next) {
  if (!Next) {
    Running = nullptr;
    return Block.fiber();
  }
  if (!hasStarted(*Next))
    Next->Flow.startLightly<runThreadsOf>(Stacks->acquire(), this);
  Running = Next;
  Next[ThreadsAhead].Flow.prefetch();
  return Next->Flow;
}

uint64_t ThreadScheduler::suspendInGeneral() {
  GpuThread &Self = *Running;
  GpuThread *Next = pickThread();
  return Next == &Self ? Self.Flow.Result
                       : Self.Flow.switchLightlyTo(makeRunning(Next));
}

GPUCC_ABOVE_FIBER inline Fiber &ThreadScheduler::runThreads() {
  const Stack Mine = Running->Flow.stack();
  for (;;) {
    Warp &Own = *RunningWarp;
    GpuThread *Self = Running;
    for (LaneMask Lane = runningLane();;) {
      Own.Started |= Lane;
      Self->BlockIdxX = BlockIdxX;
      RunThread(Self);
      Own.Alive &= ~Lane;
      // Without barriers, each lane leaves the stack to its neighbour.
      Lane <<= 1;
      if (!comesNext(Lane, Own, ~Own.Started))
        break;
      Own.Ready ^= Lane;
      Running = ++Self;
      Self->Flow.adopt(Mine);
    }
    GpuThread *Next = pickThread();
    if (!Next || hasStarted(*Next)) {
      Stacks->release(Mine);
      return makeRunning(Next);
    }
    Next->Flow.adopt(Mine);
    Running = Next;
  }
}

GPUCC_ABOVE_FIBER inline Fiber &ThreadScheduler::runThreadsOf(void *Self) {
  return static_cast<ThreadScheduler *>(Self)->runThreads();
}

void ThreadScheduler::exitThread() {
  // Released last, because the next thread must not start on it while we run.
  const Stack Mine = Running->Flow.stack();
  RunningWarp->Alive &= ~runningLane();
  Fiber &Next = makeRunning(pickThread());
  Stacks->release(Mine);
  Fiber::abandonLightlyFor(Next);
}

void ThreadScheduler::poll(const char *Where) {
  Running->PollsAt = Where;
  RunningWarp->Polling |= runningLane();
  suspend();
}

} // namespace gpucc::runtime
