#include "execution/Grid.h"

#include "execution/DeviceState.h"
#include "execution/GridEffects.h"
#include "execution/Index3.h"
#include "execution/Profile.h"
#include "execution/Shuffle.h"
#include "support/Time.h"

#include <algorithm>
#include <cmath>

namespace gpucc::runtime {

bool Grid::claimsSingly() const {
  return ClusterSize > 1 ||
         (code().Flags & (abi::BlocksYield | abi::ReadsWarpSlots)) ||
         shuffleSeed();
}

Grid::Grid(const Launch &ToRun, unsigned Workers)
    : ToRun(ToRun), BlockCount(volumeOf(ToRun.GridDim)),
      ClusterSize(std::max<unsigned>(volumeOf(ToRun.ClusterDim), 1)),
      Workers(shuffleSeed() ? 1 : std::max(Workers, 1U)),
      IsTimed(ToRun.Versions->addLaunch(float(BlockCount) *
                                        volumeOf(ToRun.BlockDim)) ||
              isProfiling()) {
  if (ClusterSize > 1)
    return;
  // Neighbouring blocks share cache lines, so they go to one worker.
  if (holdsAllBlocks())
    SmallestClaim = LargestClaim = (BlockCount - 1) / this->Workers + 1;
  if (claimsSingly())
    return;
  if (this->Workers == 1) {
    SmallestClaim = LargestClaim = BlockCount;
    return;
  }
  // The largest claim bounds the harm of a costly stretch of blocks, and the
  // smallest the time that workers idle at the end.
  uint64_t Share = BlockCount / Workers;
  LargestClaim = std::max<uint64_t>(Share / 8, 1);
  SmallestClaim = std::max<uint64_t>(Share / 128, 1);
}

Grid::~Grid() { delete Effects.load(std::memory_order_relaxed); }

bool Grid::holdsAllBlocks() const {
  return ClusterSize > 1 ||
         (ToRun.Cooperative && !shuffleSeed() &&
          (code().Flags & (abi::BlocksYield | abi::ReadsWarpSlots)) ==
              abi::BlocksYield);
}

unsigned Grid::planFor(float Expected) {
  // Workers pass the counter's cache line around one at a time.
  constexpr float ClaimCost = 100, WorkerCost = 3 * ClaimCost;
  // This many minimise Expected / Useful + WorkerCost * Useful.
  float Useful = std::min(std::sqrt(Expected / WorkerCost), float(Workers));
  if (!claimsSingly()) {
    // The counter should be idle half of the time. Two claims for each worker
    // bound the harm of a wrong estimate.
    float Claims =
        std::max(Expected / Useful / (2 * ClaimCost), 2.0F * Workers);
    SmallestClaim = std::max(SmallestClaim, uint64_t(BlockCount / Claims));
    LargestClaim = std::max(LargestClaim, SmallestClaim);
  }
  return std::max(unsigned(Useful), 1U);
}

bool Grid::join() {
  if (!hasUnclaimedBlocks())
    return false;
  if (!IsTimed && !shuffleSeed())
    return true;
  Nanoseconds NotStarted = 0;
  bool IsFirst = StartTime.compare_exchange_strong(NotStarted, monotonicTime());
  // A seed names one schedule, so only one worker may take part.
  return IsFirst || !shuffleSeed();
}

Nanoseconds Grid::runningTime() const {
  return IsTimed ? monotonicTime() - StartTime.load() : 0;
}

const Version &Grid::chooseVersion(bool HasJustJoined) {
  if (ToRun.Versions->isDue(HasJustJoined ? 0 : runningTime()))
    ToRun.Versions->improve(StartTime);
  const Version &Chosen = ToRun.Versions->best();
  if (isProfiling()) {
    const Version *None = nullptr;
    FirstVersion.compare_exchange_strong(None, &Chosen);
    LastVersion = &Chosen;
  }
  return Chosen;
}

bool Grid::isOutdated(const Version &Running) const {
  const VersionChoice &Choice = *ToRun.Versions;
  return hasUnclaimedBlocks() &&
         (Running.RunBlocks != Choice.best().RunBlocks || trial() ||
          (!Choice.isFinal() && Choice.isDue(runningTime())));
}

void Grid::leave(const Version &Ran) {
  if (Ran.isVector() || ToRun.Versions->isFinal() || stopped())
    return;
  if (ToRun.Versions->wasCostly(runningTime()))
    ToRun.Versions->improve(StartTime);
}

Fault Grid::finish() {
  if (IsTimed && StartTime.load() != 0) {
    const Nanoseconds Spent = runningTime();
    ToRun.Versions->addTime(Spent);
    if (isProfiling())
      recordLaunch(*ToRun.Kernel, ToRun.BlockDim, *FirstVersion, *LastVersion,
                   Spent);
  }
  if (GridEffects *Left = Effects.load(std::memory_order_acquire)) {
    publishDeviceOutput(Left->Printed);
    Left->FailedAssertions.writeTo(stderr);
  }
  return FirstFault.load(std::memory_order_relaxed);
}

bool Grid::hasUnclaimedBlocks() const {
  return NextBlock.Value.load(std::memory_order_relaxed) < BlockCount &&
         !stopped();
}

BlockRange Grid::claim() {
  uint64_t Seen = NextBlock.Value.load(std::memory_order_relaxed);
  if (Seen >= BlockCount || stopped())
    return {0, 0};
  uint64_t Count = SmallestClaim;
  if (SmallestClaim != LargestClaim)
    Count = std::clamp((BlockCount - Seen) / (2 * uint64_t{Workers}),
                       SmallestClaim, LargestClaim);
  // Claims grow from one block while better code than fibers may yet come.
  if (ClusterSize == 1 && !ToRun.Versions->isFinal() &&
      !ToRun.Versions->best().isVector())
    Count = std::min(Count, Seen / (2 * uint64_t{Workers}) + 1);
  // A trial needs some dozens of claims.
  if (trial())
    Count = std::min(Count, BlockCount / (32 * uint64_t{Workers}) + 1);
  if (Workers == 1) {
    NextBlock.Value.store(Seen + Count, std::memory_order_relaxed);
    return {Seen, std::min(Seen + Count, BlockCount)};
  }
  uint64_t Begin = NextBlock.Value.fetch_add(Count, std::memory_order_relaxed);
  return {std::min(Begin, BlockCount), std::min(Begin + Count, BlockCount)};
}

abi::Index3 Grid::blockOfCluster(uint64_t Number, unsigned Rank) const {
  const auto [X, Y, Z] = ToRun.ClusterDim;
  const abi::Index3 All = ToRun.GridDim,
                    Within = unflatten(Rank, ToRun.ClusterDim),
                    At = unflatten(Number, {All.X / X, All.Y / Y, All.Z / Z});
  return {At.X * X + Within.X, At.Y * Y + Within.Y, At.Z * Z + Within.Z};
}

bool Grid::fail(Fault Cause) {
  cancel();
  Fault None = Fault::None;
  return FirstFault.compare_exchange_strong(None, Cause);
}

uint64_t Grid::arriveAtBarrier() {
  uint64_t Earlier =
      BarrierArrivals.Value.fetch_add(1, std::memory_order_acq_rel);
  return (Earlier / BlockCount + 1) * BlockCount;
}

bool Grid::hasPassedBarrier(uint64_t Ticket) const {
  return BarrierArrivals.Value.load(std::memory_order_acquire) >= Ticket;
}

bool Grid::barrierIsBroken(uint64_t Ticket) const {
  // In this order: a block may end right after passing this very barrier.
  return BlockEnded.load(std::memory_order_acquire) &&
         !hasPassedBarrier(Ticket);
}

GridEffects &Grid::effects() {
  GridEffects *Existing = Effects.load(std::memory_order_acquire);
  if (Existing)
    return *Existing;
  auto *Made = new GridEffects(deviceLimits(ToRun.Device).PrintfBytes);
  if (Effects.compare_exchange_strong(Existing, Made))
    return *Made;
  delete Made;
  return *Existing;
}

} // namespace gpucc::runtime
