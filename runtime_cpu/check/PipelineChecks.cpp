// What bulk copies and warpgroup products do to shared memory behind the
// threads' backs, and what the blocks of a cluster do to each other's.
#include "check/BlockChecker.h"
#include "gpucc/entry_points.h"

namespace gpucc::runtime::check {

static constexpr uint32_t GroupWarps = 4;
static constexpr size_t KeptWaits = 64;

PipelineState &BlockChecker::pipeline() {
  if (!Pipeline) {
    Pipeline = std::make_unique<PipelineState>();
    Pipeline->Threads.resize(ThreadCount);
    Pipeline->Sums.resize(ThreadCount);
  }
  return *Pipeline;
}

void BlockChecker::watchSharedMemory() {
  SharedMemory.demandCloserLook();
  SharedFlags |= NeedsRuntime;
}

std::optional<unsigned> BlockChecker::rankHolding(const void *Address) const {
  const uint64_t Offset = SharedMemory.offsetOf(Address) +
                          Block.rankInCluster() * abi::ClusterStride;
  if (Offset / abi::ClusterStride >= Block.cluster().size() ||
      Offset % abi::ClusterStride >= SharedMemory.Bytes)
    return std::nullopt;
  return Offset / abi::ClusterStride;
}

BlockChecker *BlockChecker::member(unsigned Rank) const {
  const ResidentBlock *Peer = Block.cluster().member(Rank);
  return Peer ? static_cast<BlockChecker *>(Peer->observer()) : nullptr;
}

BlockChecker *BlockChecker::ownerOf(const void *Address) const {
  const std::optional<unsigned> Rank = rankHolding(Address);
  return Rank ? member(*Rank) : nullptr;
}

BlockChecker *BlockChecker::reachPeer(const Request &Asked, bool Writes,
                                      unsigned Rank) {
  BlockChecker *Owner = member(Rank);
  if (!Owner) {
    if (claimReport(Defect::UseAfterFree, Asked.Site.Id))
      reportAt(Asked.Rank, Defect::UseAfterFree, Asked.Site.Id,
               describeAccess(Writes, Asked.Bytes) +
                   " in the shared memory of the cluster's block " +
                   std::to_string(Rank) + ", which has ended,");
    return nullptr;
  }
  if (Owner->SharedMemory.holds(Asked.Address, Asked.Bytes))
    return Owner;
  reportAccess(Asked, Writes, Defect::OutOfBounds, Owner->SharedMemory);
  return nullptr;
}

/// By the writer, or by a thread that has synchronised with it since.
bool BlockChecker::isFencedForProxy(Access Write) {
  PipelineState &State = pipeline();
  for (const uint32_t Rank : {Write.rank(), State.LikelyFencer})
    if (auto Fence = State.ProxyFences.find(Rank);
        Fence != State.ProxyFences.end() && Clock.knew(Fence->second, Write))
      return true;
  for (const auto &[Rank, Fence] : State.ProxyFences)
    if (Clock.knew(Fence, Write)) {
      State.LikelyFencer = Rank;
      return true;
    }
  return false;
}

void BlockChecker::checkProxy(uint32_t Rank, SiteId Site, const void *Begin,
                              size_t Bytes) {
  const PipelineState &State = pipeline();
  forEachWord(SharedMemory.offsetOf(Begin), Bytes, [&](size_t Word, unsigned) {
    const Access Write = Access::load(SharedMemory.Writes[Word]);
    if (Write.time() != 0 && Write.block() == number() &&
        !State.CopySites.contains(Write.site()) && !isFencedForProxy(Write) &&
        claimReport(Defect::MissingSync, Site))
      reportAt(Rank, Defect::MissingSync, Site,
               "asynchronous read at " + SharedMemory.describeAddress(
                                             SharedMemory.addressOf(Word), 0),
               {{Write.site(),
                 "may miss this write: no fence.proxy.async has followed it"}});
  });
}

void BlockChecker::markBulkRead(const CopiedRange &Range, SiteId Mark) {
  std::vector<SiteId> &Reads = pipeline().BulkReads;
  Reads.resize(SharedMemory.Bytes / GranuleBytes + 1);
  std::fill_n(&Reads[SharedMemory.offsetOf(Range.From) / GranuleBytes],
              Range.Bytes / GranuleBytes, Mark);
  watchSharedMemory();
}

bool BlockChecker::issuesBulkCopy(BulkCopy &Copy) {
  Copy.Site = LastCalls[Copy.Thread];
  bool IsAllowed = true;
  Copy.forEachRange([&](const CopiedRange &Range) {
    IsAllowed =
        IsAllowed && issueCopy(Copy.Thread, Range.To, Range.From, Range.Bytes,
                               Range.SourceBytes,
                               Copy.Form.Reduction != abi::BulkReduction::None);
    if (IsAllowed && SharedMemory.holds(Range.From, Range.Bytes)) {
      checkProxy(Copy.Thread, Copy.Site, Range.From, Range.Bytes);
      markBulkRead(Range, Copy.Site + 1);
    }
  });
  ++pipeline().Changes;
  if (Copy.Barrier) {
    fence(Copy.Thread, /*BeyondBlock=*/true);
    signal(Copy.Thread, channelsOf(Copy.Barrier, sizeof *Copy.Barrier));
  }
  return IsAllowed;
}

void BlockChecker::completesBulkCopy(const BulkCopy &Copy, bool ByOwnWait) {
  Copy.forEachRange([&](const CopiedRange &Range) {
    completeCopy(Copy.Thread, Range.To, Range.Bytes, /*ByOwnWait=*/false);
    BlockChecker *Source = ownerOf(Range.From);
    if (!Source)
      return;
    Source->markBulkRead(Range, 0);
    // The read moves to the present, so that others need a barrier after it.
    const Access Now = plainAccessNow(Copy.Thread, Copy.Site);
    if (ByOwnWait)
      forEachWord(SharedMemory.offsetOf(Range.From), Range.Bytes,
                  [&](size_t Word, unsigned Bytes) {
                    Now.withBytes(Bytes).store(SharedMemory.Reads[Word]);
                  });
  });
  ++pipeline().Changes;
}

void BlockChecker::reportEarlyProduct(uint32_t Rank,
                                      const PipelineState::ProductRead &Read,
                                      const void *Address, SiteId Copy) const {
  const Remark Unawaited = {Copy, UnawaitedCopy};
  const std::string What =
      "wgmma reads " + SharedMemory.describeAddress(Address, 0);
  if (!claimReport(Defect::MissingSync,
                   Read.SuspectWait ? Read.SuspectWait : Read.Site))
    return;
  if (Read.SuspectWait)
    reportAt(Rank, Defect::MissingSync, Read.SuspectWait,
             "this wait ends at once, since its parity names the phase before "
             "the barrier's first,",
             {{Read.Site, "then " + What}, Unawaited});
  else
    reportAt(Rank, Defect::MissingSync, Read.Site, What, {Unawaited});
}

void BlockChecker::readsFactor(uint32_t Rank, const char *Granule) {
  if (!SharedMemory.holds(Granule, GranuleBytes))
    return;
  PipelineState &State = pipeline();
  const uint32_t Warp = Clock.warpOf(Rank);
  const PipelineState::ProductRead Read = {LastCalls[Rank],
                                           State.Threads[Rank].SuspectWait,
                                           Block.productGroups()[Warp] + 1};
  PipelineState::Warp &Own = State.Warps[Warp];
  Own.Last = Read;
  if (!std::exchange(Own.HasFenced, true) &&
      claimReport(Defect::MissingSync, Read.Site))
    reportAt(Rank, Defect::MissingSync, Read.Site,
             "no wgmma.fence comes before this wgmma");

  const size_t Offset = SharedMemory.offsetOf(Granule);
  if (!CopiesInFlight.empty() && CopiesInFlight[Offset] != 0)
    return reportEarlyProduct(Rank, Read, Granule, CopiesInFlight[Offset] - 1);
  const Access Now = plainAccessNow(Rank, Read.Site);
  const size_t Word = Offset / WordBytes;
  if (const Access Write = Access::load(SharedMemory.Writes[Word]);
      !isKnownOrdered(Write, Now))
    examine(SharedMemory, Word, Write, true, Now.withBytes(WholeWord), false);
  checkProxy(Rank, Read.Site, Granule, GranuleBytes);

  std::vector<PipelineState::ProductRead> &Reads =
      State.ProductReads[Warp / GroupWarps];
  Reads.resize(SharedMemory.Bytes / GranuleBytes + 1);
  Reads[Offset / GranuleBytes] = Read;
  watchSharedMemory();
}

void BlockChecker::productsHaveEnded(uint32_t Rank, uint64_t Groups) {
  const uint32_t Warp = Clock.warpOf(Rank);
  auto &Waits = pipeline().Warps[Warp].Waits;
  if (!Waits.empty() && Waits.back().Groups >= Groups)
    return;
  if (Waits.size() == KeptWaits)
    Waits.pop_front();
  Waits.push_back({Groups, Clock.lastOfWarp(Warp)});
}

bool BlockChecker::followsProducts(uint32_t Rank, const BlockChecker &Owner,
                                   uint32_t Warpgroup, uint64_t Groups) const {
  return std::ranges::any_of(Owner.Pipeline->Warps, [&](const auto &Each) {
    const auto &Waits = Each.second.Waits;
    const auto First = std::ranges::lower_bound(
        Waits, Groups, {}, &PipelineState::ProductWait::Groups);
    if (Each.first / GroupWarps != Warpgroup || First == Waits.end())
      return false;
    const uint32_t Leader = firstRankOf(Each.first);
    return (First == Waits.begin() && Waits.size() == KeptWaits) ||
           follows(Rank, Access(Owner.FirstActor | Leader, First->Time, 0,
                                abi::AccessOrder::Plain));
  });
}

void BlockChecker::checkReaders(const Request &Asked,
                                const BlockChecker &Owner) const {
  const Region &Memory = Owner.SharedMemory;
  const PipelineState &State = *Owner.Pipeline;
  const size_t Offset = Memory.offsetOf(Asked.Address);
  for (size_t At = Offset / GranuleBytes;
       At * GranuleBytes < Offset + Asked.Bytes; ++At) {
    if (!State.BulkReads.empty() && State.BulkReads[At] != 0)
      return reportInFlight(
          Asked, /*Writes=*/true, Memory, State.BulkReads[At] - 1,
          "this bulk copy still reads it: nothing has waited for it");
    for (const auto &[Warpgroup, Reads] : State.ProductReads) {
      const PipelineState::ProductRead &Read = Reads[At];
      if (Read.Groups == 0 ||
          followsProducts(Asked.Rank, Owner, Warpgroup, Read.Groups))
        continue;
      // With nothing there before, the product was meant for this copy.
      if (IsIssuingCopy && !Memory.isKnownSet(At * GranuleBytes, WordBytes))
        return Owner.reportEarlyProduct(firstRankOf(Warpgroup * GroupWarps),
                                        Read, Asked.Address, Asked.Site.Id);
      return reportInFlight(Asked, /*Writes=*/true, Memory, Read.Site,
                            "this wgmma may still read it: the write does not "
                            "come after its wgmma.wait_group");
    }
  }
}

void BlockChecker::blockEnds() {
  if (!Pipeline)
    return;
  for (const auto &[Warp, Own] : Pipeline->Warps)
    if (Own.Last.Groups > Own.endedGroups() && !Own.HasTouchedSums &&
        claimReport(Defect::MissingSync, Own.Last.Site))
      reportAt(firstRankOf(Warp), Defect::MissingSync, Own.Last.Site,
               "no wgmma.wait_group waits for the sums of this wgmma");
}

void BlockChecker::fencePipeline(uint32_t Rank, bool IsProxyFence) {
  PipelineState &State = pipeline();
  if (IsProxyFence) {
    State.ProxyFences[Rank] = Clock.horizonOf(Rank);
    return;
  }
  State.Warps[Clock.warpOf(Rank)].HasFenced = true;
  ++State.Sums[Rank].Fences;
}

extern "C" void __gpucc_rt_pipeline_fence(const abi::Thread *Thread,
                                          uint32_t IsProxyFence) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->fencePipeline(Thread->Rank, IsProxyFence != 0);
}

} // namespace gpucc::runtime::check
