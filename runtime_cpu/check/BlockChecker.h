// Checks the threads of a running block. MemoryChecks.cpp has the part for
// accesses, and BlockChecker.cpp the part for barriers, warps and fences.
#ifndef GPUCC_RUNTIME_CHECK_BLOCKCHECKER_H
#define GPUCC_RUNTIME_CHECK_BLOCKCHECKER_H

#include "check/BlockClock.h"
#include "check/Conflict.h"
#include "check/LaunchChecker.h"
#include "check/Regions.h"
#include "execution/ResidentBlock.h"

namespace gpucc::runtime::check {

class BlockChecker final : public BlockObserver {
public:
  BlockChecker(LaunchChecker &Whole, ResidentBlock &Block);

  /// Null if checked code was called from a kernel that is not.
  static BlockChecker *of(const abi::Thread &Thread) {
    return static_cast<BlockChecker *>(ResidentBlock::of(Thread).observer());
  }

  void blockStarts() override;
  void lanesMeet(const Warp &Of, uint64_t Group) override;
  void warpsMeet(std::span<const Warp> Warps, uint32_t Arrived,
                 bool AreAll) override;
  void arrivesAtGridBarrier() override;
  void leavesGridBarrier() override;
  void allocated(void *Begin, size_t Bytes) override;
  bool frees(void *Begin) override;

  void noteCall(uint32_t Rank, SiteId Site) { LastCalls[Rank] = Site; }
  void release(uint32_t Rank, bool BeyondBlock);
  void acquire(uint32_t Rank) { Clock.acquire(Rank); }

  /// Returns whether the access may take place.
  template <bool Writes>
  bool access(uint32_t Rank, const abi::CheckSite &Site, const void *Address,
              size_t Bytes, uint32_t Fingerprint);

  /// Ends the text with the kernel, block and thread.
  void reportAt(uint32_t Rank, Defect Kind, SiteId Site,
                const std::string &Text, std::vector<Remark> Notes = {}) const;

  // For recordAccess.
  RunNumber orderedBelow() const { return OrderedBelow; }
  bool isKnownOrdered(Access Earlier, Access Now) const {
    return Earlier.run() < OrderedBelow || Earlier.actor() == Now.actor() ||
           (Earlier.isInBlockOf(Now) && Earlier.time() <= Clock.lastBarrier());
  }
  void examine(Region &Memory, size_t Word, Access Earlier, bool EarlierWrites,
               Access Now, bool Writes);

private:
  template <bool Writes>
  bool accessInGeneral(uint32_t Rank, const abi::CheckSite &Site,
                       const void *Address, size_t Bytes, uint32_t Fingerprint);
  /// Where the access would be allowed with no region.
  bool needsNoRegion(const void *Address) const;
  Region *regionHolding(const void *Address, size_t Bytes);
  void reportInvalid(uint32_t Rank, SiteId Site, const void *Address,
                     size_t Bytes, bool Writes) const;
  void checkMasks(const Warp &Of, uint64_t Group) const;
  void checkBarrierSites(std::span<const Warp> Warps) const;
  void publish(const Release &New, Tick At);

  LaunchChecker &Whole;
  ResidentBlock &Block;
  const RunNumber OrderedBelow;
  /// The actor of the block's first thread.
  uint64_t FirstActor = 0;
  BlockClock Clock;
  uint64_t GridBarriers = 0;
  std::vector<SiteId> LastCalls;
  Region SharedMemory;

  /// The region that a site accessed last, for reading and for writing.
  static constexpr size_t CachedSites = 256;
  std::array<std::array<Region *, CachedSites>, 2> RegionsBySite;
  /// Keeps those alive.
  std::vector<RegionRef> Accessed;
};

} // namespace gpucc::runtime::check

#endif
