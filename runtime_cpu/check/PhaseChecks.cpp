// Barrier objects whose phases end too soon or never, and the cluster's
// barrier.
#include "check/BlockChecker.h"
#include "execution/BarrierObject.h"
#include "gpucc/entry_points.h"

namespace gpucc::runtime::check {

/// No flag lies at so low an address.
static constexpr uint64_t ClusterFlag = 2;

void BlockChecker::arrivesAtCluster(uint32_t Rank) {
  fence(Rank, /*BeyondBlock=*/true);
  signal(Rank, Whole.channels().channelOf(ClusterFlag));
  ++pipeline().Changes;
}

void BlockChecker::testsCluster(uint32_t Rank, bool HasPassed) {
  PipelineState::Thread &Own = pipeline().Threads[Rank];
  Own.IsWaiting = !HasPassed;
  Own.Barrier = nullptr;
  if (HasPassed)
    Clock.acquire(
        Rank, {currentTick(), Whole.channels().carriedBy(
                                  Whole.channels().channelOf(ClusterFlag))});
}

void BlockChecker::updatesBarrier(uint32_t Rank, const uint64_t *Barrier,
                                  int32_t Bytes) {
  BlockChecker *Owner = ownerOf(Barrier);
  if (!Owner)
    return;
  PipelineState &State = Owner->pipeline();
  ++State.Changes;
  State.Barriers[Barrier].HasTurned |= BarrierState::unpack(*Barrier).Parity;
  if (Bytes > 0)
    State.Barriers[Barrier].BytesExpectedAt = LastCalls[Rank];
}

void BlockChecker::outlastsPhase(const BulkCopy &Copy) {
  const SiteId Site = pipeline().Barriers[Copy.Barrier].BytesExpectedAt;
  if (claimReport(Defect::Barrier, Site))
    reportAt(Copy.Thread, Defect::Barrier, Site,
             "the barrier at " + SharedMemory.describeAddress(Copy.Barrier, 0) +
                 " expects fewer bytes than its copies bring",
             {{Copy.Site, "its phase ends before this copy of " +
                              countOf(Copy.Bytes, "byte")}});
}

void BlockChecker::testsBarrier(uint32_t Rank, const uint64_t *Barrier,
                                bool HasEnded) {
  PipelineState &State = pipeline();
  if (HasEnded) {
    bool &HasTurned = State.Barriers[Barrier].HasTurned;
    HasTurned |= BarrierState::unpack(*Barrier).Parity;
    State.Threads[Rank] = {.SuspectWait = HasTurned ? 0 : LastCalls[Rank]};
    ++State.Changes;
    return;
  }
  State.Threads[Rank] = {true, Barrier, LastCalls[Rank]};
  if (constexpr unsigned TestsPerLook = 1024;
      ++State.FailedTests % TestsPerLook == 0)
    failIfStuck();
}

/// A thread may give up a wait, so all must keep at theirs for a while.
void BlockChecker::failIfStuck() {
  uint64_t Changes = 0;
  bool AllWait = true;
  for (unsigned Rank = 0; Rank < Block.cluster().size(); ++Rank)
    if (BlockChecker *Peer = member(Rank)) {
      const PipelineState &Theirs = Peer->pipeline();
      Changes += Theirs.Changes;
      AllWait =
          AllWait && Peer->Block.threads().allThatCanRun([&](uint32_t Thread) {
            return Theirs.Threads[Thread].IsWaiting;
          });
    }
  PipelineState &State = pipeline();
  const Nanoseconds Now = monotonicTime();
  if (std::exchange(State.ChangesSeen, Changes) != Changes || !AllWait ||
      State.StuckSince == 0)
    State.StuckSince = Now;
  if (Now - State.StuckSince < 500 * Millisecond)
    return;
  // One stuck barrier stops all others, so the likeliest cause is named alone.
  for (Suspicion Wanted :
       {Suspicion::WrongBytes, Suspicion::SomeArrivals, Suspicion::None})
    for (unsigned Rank = 0; Rank < Block.cluster().size(); ++Rank)
      if (BlockChecker *Peer = member(Rank);
          Peer && Peer->reportStuckWait(Wanted))
        Block.fail(Fault::Deadlock, "all its threads wait for each other");
}

bool BlockChecker::reportStuckWait(Suspicion Wanted) {
  for (uint32_t Rank = 0; Rank < ThreadCount; ++Rank) {
    const PipelineState::Thread &Waiter = pipeline().Threads[Rank];
    if (!Waiter.IsWaiting || !Waiter.Barrier)
      continue;
    const BarrierState State = BarrierState::unpack(*Waiter.Barrier);
    if (Wanted != (State.Pending == 0               ? Suspicion::WrongBytes
                   : State.Pending < State.Expected ? Suspicion::SomeArrivals
                                                    : Suspicion::None))
      continue;
    const std::string Name =
        "the barrier at " + SharedMemory.describeAddress(Waiter.Barrier, 0);
    const SiteId Expects = pipeline().Barriers[Waiter.Barrier].BytesExpectedAt,
                 Site = Wanted == Suspicion::WrongBytes && Expects
                            ? Expects
                            : Waiter.WaitsAt;
    if (!claimReport(Defect::Barrier, Site))
      return true;
    if (const int32_t Bytes = State.signedBytes();
        Wanted == Suspicion::WrongBytes)
      reportAt(Rank, Defect::Barrier, Site,
               Name + " expects " + countOf(std::abs(Bytes), "byte") +
                   (Bytes > 0 ? " more" : " less") + " than its copies bring",
               {{Waiter.WaitsAt, "so this wait never ends"}});
    else
      reportAt(Rank, Defect::Barrier, Site,
               "this wait never ends: " + Name + " gets " +
                   std::to_string(State.Expected - State.Pending) + " of " +
                   countOf(State.Expected, "arrival"));
    return true;
  }
  return false;
}

extern "C" {

void __gpucc_rt_pipeline_update(const abi::Thread *Thread,
                                const uint64_t *Barrier, int32_t Bytes) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->updatesBarrier(Thread->Rank, Barrier, Bytes);
}

void __gpucc_rt_pipeline_test(const abi::Thread *Thread,
                              const uint64_t *Barrier, uint32_t HasEnded) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->testsBarrier(Thread->Rank, Barrier, HasEnded != 0);
}
}

} // namespace gpucc::runtime::check
