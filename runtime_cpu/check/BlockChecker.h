// Checks the threads of a running block. Its parts are in:
//
//   BlockChecker.cpp      barriers, warp operations and the device heap
//   MemoryChecks.cpp      accesses and asynchronous copies
//   PhaseChecks.cpp       barrier objects and the cluster's barrier
//   PipelineChecks.cpp    bulk copies, wgmma and other blocks' shared memory
//   RaceChecks.cpp        fences, flags and conflicts
//   SumChecks.cpp         the variables in which a wgmma keeps its sums
//   UndefinedValues.cpp   values that are unset or otherwise undefined
//   UnwrittenMemory.cpp   reads that need not be remembered
//   VariableChecks.cpp    local and shared variables behind unknown pointers
//
// Instrumented code settles the usual cases by itself, in abi::BlockChecks.
#ifndef GPUCC_RUNTIME_CHECK_BLOCKCHECKER_H
#define GPUCC_RUNTIME_CHECK_BLOCKCHECKER_H

#include "check/BlockClock.h"
#include "check/Conflict.h"
#include "check/LaunchChecker.h"
#include "check/PipelineState.h"
#include "check/Regions.h"
#include "execution/ResidentBlock.h"

#include <bitset>
#include <optional>

namespace gpucc::runtime::check {

/// An access that a thread is about to make.
struct Request {
  uint32_t Rank;
  const abi::CheckSite &Site;
  const void *Address;
  size_t Bytes;
  /// The pointer that Address was computed from, or null.
  const void *Base = nullptr;
  /// Of the value that is stored.
  abi::Taint Taint = 0;
  uint32_t Fingerprint = 0;
  /// Whether the code follows an unset value to its use.
  bool FollowsTaint = true;
  /// The thread's stack pointer.
  const void *StackTop = nullptr;
};

class BlockChecker final : public BlockObserver, public abi::BlockChecks {
public:
  BlockChecker(LaunchChecker &Whole, ResidentBlock &Block);

  /// Null if checked code was called from a kernel that is not.
  static BlockChecker *of(const abi::Thread &Thread) {
    return static_cast<BlockChecker *>(ResidentBlock::of(Thread).observer());
  }

  void blockStarts() override;
  void lanesSynchronize(const Warp &Of, uint64_t Group) override;
  void warpsSynchronize(std::span<const Warp> Warps, uint32_t Arrived,
                        bool AreAll) override;
  void arrivesAtGridBarrier() override;
  void leavesGridBarrier() override;
  void allocated(void *Begin, size_t Bytes) override;
  bool frees(void *Begin) override;
  void blockEnds() override;
  bool issuesBulkCopy(BulkCopy &Copy) override;
  void completesBulkCopy(const BulkCopy &Copy, bool ByOwnWait) override;
  void outlastsPhase(const BulkCopy &Copy) override;
  void readsFactor(uint32_t Rank, const char *Granule) override;
  void productsHaveEnded(uint32_t Rank, uint64_t Groups) override;
  void arrivesAtCluster(uint32_t Rank) override;
  void testsCluster(uint32_t Rank, bool HasPassed) override;

  void updatesBarrier(uint32_t Rank, const uint64_t *Barrier, int32_t Bytes);
  void testsBarrier(uint32_t Rank, const uint64_t *Barrier, bool HasEnded);
  void fencePipeline(uint32_t Rank, bool IsProxyFence);
  /// The last wgmma of the thread's warp keeps a sum there.
  void holdsSum(uint32_t Rank, const void *Variable);

  void noteWritten(const abi::WrittenArguments &Known) { Written = &Known; }
  void noteLoop(uint32_t Rank, SiteId Loop, bool Leaves);

  /// Returns abi::LoadIsAllowed if the access may take place, and the taint of
  /// what it reads.
  template <bool Writes> uint64_t access(const Request &Asked);
  void readsAsConstant(const Request &Asked);
  bool issueCopy(uint32_t Rank, void *To, const void *From, size_t Bytes,
                 size_t SourceBytes, bool Reduces = false);
  void completeCopy(uint32_t Rank, void *To, size_t Bytes, bool ByOwnWait);

  void fence(uint32_t Rank, bool BeyondBlock);
  /// From the flag that the thread has just read.
  void acquire(uint32_t Rank);

  void use(uint32_t Rank, SiteId Site, abi::Taint Value, bool Escapes) const;

  void noteVariable(uint32_t Rank, SiteId Site, void *Begin, size_t Bytes,
                    abi::Lifetime Event);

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
  bool repeatsStore(Region &Memory, size_t Word, Access Earlier, Access Now);

private:
  static constexpr const char *UnawaitedCopy =
      "conflicts with this asynchronous copy: nothing has waited for it";

  using ThreadSet = std::bitset<abi::MaxThreadsPerBlock>;

  /// The threads that stored what another had stored, in no order with it.
  struct RepeatedStore {
    Access Original, FirstRepeat;
    ThreadSet Threads = {};
  };
  struct UnsetRead {
    uint32_t Rank;
    SiteId Site;
    const void *Address;
    size_t Bytes;
    /// What announced the local variable that it reads, or zero.
    SiteId Local = 0;
  };
  struct Variable {
    SiteId Site;
    uintptr_t Begin;
    size_t Bytes;
    bool HasEnded = false;

    size_t offsetOf(const void *Address) const {
      return reinterpret_cast<uintptr_t>(Address) - Begin;
    }
  };
  struct Flag {
    const void *Address = nullptr;
    size_t Bytes = 0;
    bool IsActedOn = false;
  };

  bool isFlawless(const Warp &Of, uint64_t Group) const;
  void checkMasks(const Warp &Of, uint64_t Group) const;
  void checkBarrierSites(std::span<const Warp> Warps) const;
  void checkLoops();
  void forgetLoops();

  template <bool Writes> uint64_t accessInGeneral(Request Asked);
  template <bool Writes> void record(Region &Memory, const Request &Asked);
  uint64_t accessLocal(const Request &Asked, bool Writes);
  void forgetAccessedRegions();
  Region *regionHolding(const void *Address, size_t Bytes);
  /// Whether it is the thread's own, or a kernel's argument.
  bool needsNoRegion(const void *Address) const;
  void reportInvalid(const Request &Asked, bool Writes) const;
  void reportAccess(const Request &Asked, bool Writes, Defect Kind,
                    const Region &Memory, const std::string &Why = "") const;
  /// For shared memory that the copy or product at that site may still use.
  void reportInFlight(const Request &Asked, bool Writes, const Region &Memory,
                      SiteId Other, const char *Why) const;
  /// These report an access that is not, and return whether it is.
  bool isFromOwnAllocation(const Request &Asked, bool Writes,
                           const Region &Memory) const;
  bool isClearOfCopies(const Request &Asked, bool Writes,
                       const BlockChecker &Owner) const;
  bool isInOwnVariable(const Request &Asked, bool Writes,
                       std::span<const Variable> Known) const;
  /// Reports an access to a local that some other thread has shown.
  bool isForeignLocal(const Request &Asked, bool Writes) const;

  void lookAhead();
  bool mayWrite(const Region &Memory);
  /// Lets the site's next reads go by, if nothing can conflict with them.
  void noteRead(SiteId Site, const Region &Memory);

  void touchFlag(uint32_t Rank, const abi::CheckSite &Site, const void *Address,
                 size_t Bytes, bool Writes);
  void signal(uint32_t Rank, ChannelSet On);
  ChannelSet channelsOf(const void *Address, size_t Bytes) const;
  /// No flag lies at so low an address.
  ChannelSet gridBarrierChannel() const {
    return Whole.channels().channelOf(1);
  }
  bool follows(uint32_t Rank, Access Earlier) const;
  uint32_t number() const { return Access(FirstActor, 0).block(); }
  uint32_t firstRankOf(uint32_t Warp) const {
    return Warp * Block.grid().code().WarpSize;
  }
  Access plainAccessNow(uint32_t Rank, SiteId Site) const {
    return {FirstActor | Rank, Clock.now(), Site, abi::AccessOrder::Plain};
  }

  PipelineState &pipeline();
  /// From now on, every access to it comes to the runtime.
  void watchSharedMemory();
  /// The block of the cluster in whose shared memory it lies.
  std::optional<unsigned> rankHolding(const void *Address) const;
  /// These give null for a block that has ended.
  BlockChecker *member(unsigned Rank) const;
  BlockChecker *ownerOf(const void *Address) const;
  /// Null for an access that it has reported.
  BlockChecker *reachPeer(const Request &Asked, bool Writes, unsigned Rank);
  bool isFencedForProxy(Access Write);
  void checkProxy(uint32_t Rank, SiteId Site, const void *Begin, size_t Bytes);
  void markBulkRead(const CopiedRange &Range, SiteId Mark);
  /// For a write to the shared memory of a block that has a pipeline.
  void checkReaders(const Request &Asked, const BlockChecker &Owner) const;
  bool followsProducts(uint32_t Rank, const BlockChecker &Owner,
                       uint32_t Warpgroup, uint64_t Groups) const;
  void reportEarlyProduct(uint32_t Rank, const PipelineState::ProductRead &Read,
                          const void *Address, SiteId Copy) const;
  /// These are for local memory in a block that has a pipeline.
  void checkSums(const Request &Asked, bool Writes);
  void forgetSums(uint32_t Rank, const Variable &Reused);

  enum class Suspicion { WrongBytes, SomeArrivals, None };
  void failIfStuck();
  /// Returns whether a thread waits at a barrier of that kind.
  bool reportStuckWait(Suspicion Wanted);

  abi::Taint taintOf(const UnsetRead &Read);
  abi::Taint readUnset(const Request &Asked, Region &Memory, bool Updates);
  /// Returns whether the store is to take place.
  bool storeUndefined(const Request &Asked, Region &Memory);
  void keepTaint(const Request &Asked);
  void passTaints(const Warp &Of, uint64_t Group);

  LaunchChecker &Whole;
  ResidentBlock &Block;
  const uint32_t ThreadCount;
  Region SharedMemory;

  std::vector<abi::LoopVisit> LoopVisits;
  uint64_t GridBarriers = 0;

  BlockClock Clock;
  Flag LastFlag;
  bool HasFencedBeyondBlock = false;
  std::unordered_map<const Access::Cell *, RepeatedStore> RepeatedStores;

  /// Keeps those in Accessed alive.
  std::vector<RegionRef> KnownRegions;
  /// Null if the kernel may write anywhere.
  const abi::WrittenArguments *Written = nullptr;
  /// The values of those arguments, once they are needed.
  std::optional<std::vector<const void *>> WrittenPointers;
  bool WritesAnywhere = false, PrecedesAllElse = false;
  /// For each byte of shared memory, one more than the site of the copy that is
  /// on its way there. Empty until there is one.
  std::vector<SiteId> CopiesInFlight;
  bool IsIssuingCopy = false;
  /// Null until the block uses any of it.
  std::unique_ptr<PipelineState> Pipeline;

  /// The last for each site and thread. An origin is a position in it.
  std::vector<UnsetRead> UnsetReads;
  std::unordered_map<uint64_t, uint32_t> UnsetReadPositions;
  /// For each word of shared memory, if an undefined value was stored there.
  std::vector<uint32_t> SharedOrigins;

  std::vector<Variable> SharedVariables;
  /// For each thread. Empty until there is one.
  std::vector<std::vector<Variable>> Locals;
};

} // namespace gpucc::runtime::check

#endif
