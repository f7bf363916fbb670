// How the checker follows a launch in fiber mode.
#ifndef GPUCC_RUNTIME_EXECUTION_OBSERVER_H
#define GPUCC_RUNTIME_EXECUTION_OBSERVER_H

#include <cstdint>
#include <memory>
#include <span>

namespace gpucc::runtime {

class ResidentBlock;
struct BulkCopy;
struct Warp;

/// Follows the blocks that run, one after another, in one ResidentBlock.
class BlockObserver {
public:
  virtual ~BlockObserver() = default;

  virtual void blockStarts() = 0;
  virtual void blockEnds() = 0;
  virtual void lanesSynchronize(const Warp &Of, uint64_t Group) = 0;
  /// Arrived has a bit for each of the block's warps that took part.
  /// AreAll: it waited for the whole block, and not for a number of threads.
  virtual void warpsSynchronize(std::span<const Warp> Warps, uint32_t Arrived,
                                bool AreAll) = 0;
  virtual void arrivesAtGridBarrier() = 0;
  virtual void leavesGridBarrier() = 0;
  virtual void allocated(void *Begin, size_t Bytes) = 0;
  /// Returns false if the pointer must not be freed, having reported why.
  virtual bool frees(void *Begin) = 0;

  /// Sets the copy's site. Returns false if the copy must not take place.
  virtual bool issuesBulkCopy(BulkCopy &Copy) = 0;
  /// These two are for the block that has the copy's barrier or group.
  virtual void completesBulkCopy(const BulkCopy &Copy, bool ByOwnWait) = 0;
  virtual void outlastsPhase(const BulkCopy &Copy) = 0;
  /// A wgmma reads 16 bytes.
  virtual void readsFactor(uint32_t Rank, const char *Granule) = 0;
  /// The thread has waited for that many groups of wgmma in all.
  virtual void productsHaveEnded(uint32_t Rank, uint64_t Groups) = 0;
  virtual void arrivesAtCluster(uint32_t Rank) = 0;
  virtual void testsCluster(uint32_t Rank, bool HasPassed) = 0;
};

class LaunchObserver {
public:
  virtual ~LaunchObserver() = default;

  virtual std::unique_ptr<BlockObserver> observe(ResidentBlock &Block) = 0;
};

} // namespace gpucc::runtime

#endif
