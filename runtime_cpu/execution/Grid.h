// One kernel launch while it runs. Streams decide when it starts and which
// threads work on it; this decides how its blocks run.
#ifndef GPUCC_RUNTIME_EXECUTION_GRID_H
#define GPUCC_RUNTIME_EXECUTION_GRID_H

#include "gpucc/abi.h"
#include "support/CacheLine.h"
#include "versions/VersionChoice.h"

#include <algorithm>
#include <atomic>

namespace gpucc::runtime {

class LaunchObserver;
struct ChildWork;

/// A launch that has passed validation.
struct Launch {
  const abi::Kernel *Kernel;
  abi::Index3 GridDim, BlockDim;
  uint32_t DynamicSharedBytes;
  /// 64-byte aligned, and alive until the grid is destroyed.
  const void *Arguments;
  bool Cooperative;
  unsigned Device = 0;
  /// Zeros unless the launch has clusters.
  abi::Index3 ClusterDim = {};
  /// What the device's properties say.
  unsigned Multiprocessors = 1, ThreadsPerMultiprocessor = 0;
  /// These are alive until the grid is destroyed.
  VersionChoice *Versions = nullptr;
  LaunchObserver *Observer = nullptr;
  ChildWork *Children = nullptr;
};

enum class Fault {
  None,
  IllegalAddress,
  MisalignedAddress,
  IllegalInstruction,
  Assert,
  Trap,
  StackOverflow,
  Deadlock
};

/// Positions in the order in which blocks start.
struct BlockRange {
  uint64_t Begin, End;

  bool empty() const { return Begin == End; }
};

struct GridEffects;

class Grid {
public:
  /// Cheap: it is on the path of every launch.
  Grid(const Launch &ToRun, unsigned Workers);
  ~Grid();

  /// Before it starts: fits the claims to the nanoseconds that one worker is
  /// expected to need. Returns how many workers would speed it up.
  unsigned planFor(float Expected);

  /// Once the grid is done: publishes its printf output and says how it ended.
  Fault finish();

  /// Starts no more blocks, and drops those that wait. Any thread may call it.
  void cancel() { Stopped.store(true, std::memory_order_relaxed); }

  // The rest is for the workers.

  const Launch &launch() const { return ToRun; }
  const abi::KernelCode &code() const { return *ToRun.Kernel->Code; }
  uint64_t blockCount() const { return BlockCount; }
  unsigned clusterSize() const { return ClusterSize; }
  abi::Index3 blockOfCluster(uint64_t Number, unsigned Rank) const;
  unsigned workers() const { return Workers; }
  bool stopped() const { return Stopped.load(std::memory_order_relaxed); }

  /// Returns whether there is anything for one more worker to do.
  bool join();
  /// The code for a worker's next blocks. It may wait for the compiler.
  const Version &chooseVersion(bool HasJustJoined);
  /// Null unless versions take turns, each for one claim.
  Trial *trial() const {
    return claimsSingly() ? nullptr : ToRun.Versions->trial();
  }
  /// Whether a worker that runs this code should choose again.
  bool isOutdated(const Version &Running) const;
  /// After a worker's last block: compiles for later runs if that is worth it.
  void leave(const Version &Ran);
  bool hasUnclaimedBlocks() const;
  uint64_t claimedBlocks() const {
    return std::min(NextBlock.Value.load(std::memory_order_relaxed),
                    BlockCount);
  }
  /// Whether the blocks of a claim must all be resident at once.
  bool holdsAllBlocks() const;
  /// The next blocks to run, or an empty range. Clusters go one at a time.
  BlockRange claim();
  /// Stops the grid. Returns whether this is its first fault.
  bool fail(Fault Cause);
  /// Returns whether this is the first time.
  bool noteStall() { return !Stalled.exchange(true); }

  /// Returns a ticket to pass to hasPassedBarrier.
  uint64_t arriveAtBarrier();
  bool hasPassedBarrier(uint64_t Ticket) const;
  /// Whether a block that the grid barrier waits for has ended instead.
  bool barrierIsBroken(uint64_t Ticket) const;
  void noteBlockEnded() { BlockEnded.store(true, std::memory_order_release); }

  /// What the grid leaves behind besides memory, made on first use.
  GridEffects &effects();

private:
  /// Whether a claim is one block or cluster, unless it holds all blocks.
  bool claimsSingly() const;
  Nanoseconds runningTime() const;

  Launch ToRun;
  uint64_t BlockCount;
  unsigned ClusterSize;
  uint64_t SmallestClaim = ClusterSize, LargestClaim = ClusterSize;
  unsigned Workers;
  /// For the profile, or for choosing a version.
  bool IsTimed;
  std::atomic<bool> Stopped{false};
  std::atomic<bool> BlockEnded{false};
  std::atomic<bool> Stalled{false};
  std::atomic<Fault> FirstFault{Fault::None};
  std::atomic<GridEffects *> Effects{nullptr};
  /// Moves on by the time that goes into compiling.
  std::atomic<Nanoseconds> StartTime{0};
  /// For the profile.
  std::atomic<const Version *> FirstVersion{nullptr}, LastVersion{nullptr};
  PaddedAtomic<uint64_t> NextBlock, BarrierArrivals;
};

} // namespace gpucc::runtime

#endif
