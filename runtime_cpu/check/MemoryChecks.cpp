// The checks of each access that a kernel makes, and that an asynchronous copy
// makes for it.
#include "check/BlockChecker.h"
#include "gpucc/entry_points.h"
#include "support/Mapping.h"
#include "support/Message.h"

#include <algorithm>
#include <string_view>

namespace gpucc::runtime::check {

static bool isMisaligned(const Request &Asked) {
  return reinterpret_cast<uintptr_t>(Asked.Address) & Asked.Site.AlignmentMask;
}

template <bool Writes>
[[gnu::always_inline]] inline void BlockChecker::record(Region &Memory,
                                                        const Request &Asked) {
  const abi::CheckSite &Site = Asked.Site;
  size_t Offset = Memory.offsetOf(Asked.Address);
  Access Now(FirstActor | Asked.Rank, Clock.now(), Site.Id, Site.Order,
             Asked.Fingerprint);
  if (Asked.Bytes == WordBytes && Offset % WordBytes == 0) [[likely]]
    recordAccess<Writes>(Memory, Offset / WordBytes, Now.withBytes(WholeWord),
                         *this);
  else
    recordRange<Writes>(Memory, Offset, Asked.Bytes, Now, *this);
  if (Site.Order == abi::AccessOrder::Plain) [[likely]]
    return;
  if (SharedMemory.HasAtomics.load(std::memory_order_relaxed))
    SharedFlags |= HasAtomics;
  touchFlag(Asked.Rank, Site, Asked.Address, Asked.Bytes, Writes);
}

template <bool Writes>
[[gnu::always_inline]] inline uint64_t
BlockChecker::access(const Request &Asked) {
  // Most accesses are to set words of the region that the site used last.
  auto &Memory =
      static_cast<Region &>(*Accessed[Writes][Asked.Site.Id % CachedSites]);
  bool Reads = !Writes || (Asked.Site.Flags & abi::ReadsFirst);
  if (!Memory.holds(Asked.Address, Asked.Bytes) || isMisaligned(Asked) ||
      Asked.Taint != 0 || Memory.needsCloserLook() ||
      (Reads && !Memory.isKnownSet(Memory.offsetOf(Asked.Address),
                                   Asked.Bytes))) [[unlikely]]
    return accessInGeneral<Writes>(Asked);
  record<Writes>(Memory, Asked);
  return abi::LoadIsAllowed;
}

template <bool Writes>
[[gnu::noinline]] uint64_t BlockChecker::accessInGeneral(Request Asked) {
  if (Asked.Bytes == 0)
    return abi::LoadIsAllowed;
  if (needsNoRegion(Asked.Address)) {
    if (Asked.Taint != 0 && !(Asked.Site.Flags & abi::InLibrary))
      use(Asked.Rank, Asked.Site.Id, Asked.Taint, /*Escapes=*/true);
    return accessLocal(Asked, Writes);
  }
  if (auto Rank = rankHolding(Asked.Address);
      Rank && *Rank != Block.rankInCluster()) {
    BlockChecker *Owner = reachPeer(Asked, Writes, *Rank);
    if (Owner && isClearOfCopies(Asked, Writes, *Owner))
      record<Writes>(Owner->SharedMemory, Asked);
    return Owner ? abi::LoadIsAllowed : 0;
  }
  Region *Memory = regionHolding(Asked.Address, Asked.Bytes);
  if (!Memory) {
    reportInvalid(Asked, Writes);
    return 0;
  }
  bool IsShared = Memory == &SharedMemory;
  if (IsShared ? !isInOwnVariable(Asked, Writes, SharedVariables)
               : !isFromOwnAllocation(Asked, Writes, *Memory))
    return 0;
  if (isMisaligned(Asked)) {
    reportAccess(Asked, Writes, Defect::Misaligned, *Memory,
                 ", which is not aligned to " +
                     countOf(Asked.Site.AlignmentMask + 1, "byte") + ",");
    return 0;
  }
  if (IsShared && !isClearOfCopies(Asked, Writes, *this))
    return abi::LoadIsAllowed;

  abi::Taint Read = !Writes || (Asked.Site.Flags & abi::ReadsFirst)
                        ? readUnset(Asked, *Memory, Writes)
                        : 0;
  if (Asked.Taint != 0 && !IsShared && !storeUndefined(Asked, *Memory))
    return 0;
  raiseTo(Writes ? Memory->LastWriteRun : Memory->LastReadRun,
          Whole.run().Number);
  Accessed[Writes][Asked.Site.Id % CachedSites] = Memory;
  if (!Writes)
    noteRead(Asked.Site.Id, *Memory);
  record<Writes>(*Memory, Asked);
  if (Asked.Taint != 0 && IsShared)
    keepTaint(Asked);
  // Zero in place of the pattern, lest the program run wild before it ends.
  bool GivesZero =
      Read != 0 && !(Read & abi::DefinedBytes) && Memory->IsPatterned;
  return Read | (GivesZero ? 0 : abi::LoadIsAllowed);
}

bool BlockChecker::needsNoRegion(const void *Address) const {
  const Launch &Launched = Block.grid().launch();
  return Block.isOwnMemory(Address) ||
         static_cast<size_t>(static_cast<const char *>(Address) -
                             static_cast<const char *>(Launched.Arguments)) <
             Launched.Kernel->ArgumentBytes;
}

Region *BlockChecker::regionHolding(const void *Address, size_t Bytes) {
  if (SharedMemory.holds(Address, Bytes))
    return &SharedMemory;
  for (const RegionRef &Known : KnownRegions)
    if (Known->holds(Address, Bytes))
      return Known.get();
  RegionRef Found = findOrAdoptRegion(Address);
  if (!Found || !Found->holds(Address, Bytes) ||
      Found->Kind == RegionKind::HostShadow)
    return nullptr;
  if (constexpr size_t MostKept = 32; KnownRegions.size() == MostKept)
    forgetAccessedRegions();
  return KnownRegions.emplace_back(std::move(Found)).get();
}

void BlockChecker::forgetAccessedRegions() {
  for (auto &BySite : Accessed)
    std::ranges::fill(BySite, &SharedMemory);
  std::ranges::fill(OnlyRead, abi::Unwritten{});
  KnownRegions.clear();
}

void BlockChecker::reportAccess(const Request &Asked, bool Writes, Defect Kind,
                                const Region &Memory,
                                const std::string &Why) const {
  // An access that is out of bounds needs its offset, and not a variable's
  // name.
  SiteId Site = Asked.Site.Id, Named = Kind == Defect::OutOfBounds ? 0 : Site;
  if (claimReport(Kind, Site))
    reportAt(Asked.Rank, Kind, Site,
             describeAccess(Writes, Asked.Bytes) + " at " +
                 Memory.describeAddress(Asked.Address, Named) + Why,
             Memory.history());
}

void BlockChecker::reportInFlight(const Request &Asked, bool Writes,
                                  const Region &Memory, SiteId Other,
                                  const char *Why) const {
  if (claimReport(Defect::MissingSync, Asked.Site.Id))
    reportAt(Asked.Rank, Defect::MissingSync, Asked.Site.Id,
             describeAccess(Writes, Asked.Bytes) + " at " +
                 Memory.describeAddress(Asked.Address, Asked.Site.Id),
             {{Other, Why}});
}

bool BlockChecker::isFromOwnAllocation(const Request &Asked, bool Writes,
                                       const Region &Memory) const {
  if (Memory.mayBeMeantBy(Asked.Base))
    return true;
  RegionRef Home = homeOf(Asked.Base);
  // Mappings of virtual memory are joined on purpose.
  if (!Home || Home->IsMapping)
    return true;
  reportAccess(Asked, Writes, Defect::OutOfBounds, *Home,
               ", which lands in " + Memory.describe() + ",");
  return false;
}

void BlockChecker::reportInvalid(const Request &Asked, bool Writes) const {
  constexpr size_t NearShared = 16 * PageBytes;
  const void *Address = Asked.Address;
  if (SharedMemory.offsetOf(Address) + NearShared <
      SharedMemory.Bytes + 2 * NearShared)
    return reportAccess(Asked, Writes, Defect::OutOfBounds, SharedMemory);
  if (isForeignLocal(Asked, Writes))
    return;
  bool IsManagedByUs = isNearAllocations(Address);
  RegionRef Memory = homeOf(Asked.Base);
  if (!Memory)
    Memory = findNearestRegion(Address, IsManagedByUs ? SIZE_MAX / 2 : 0);

  Defect Kind = Defect::OutOfBounds;
  if (Memory && Memory->isFreed() && Memory->offsetOf(Address) < Memory->Bytes)
    Kind = Defect::UseAfterFree;
  else if (Memory ? Memory->Kind == RegionKind::HostShadow
                  : !IsManagedByUs && isMapped(Address))
    Kind = Defect::HostPointer;
  if (Memory)
    return reportAccess(Asked, Writes, Kind, *Memory);
  if (claimReport(Kind, Asked.Site.Id))
    reportAt(Asked.Rank, Kind, Asked.Site.Id,
             describeAccess(Writes, Asked.Bytes) + " at " +
                 hexadecimal(reinterpret_cast<uintptr_t>(Address)) +
                 (Kind == Defect::HostPointer
                      ? ", which is host memory that a GPU cannot reach,"
                      : ", which is in no allocation,"));
}

bool BlockChecker::isClearOfCopies(const Request &Asked, bool Writes,
                                   const BlockChecker &Owner) const {
  if (Writes && Owner.Pipeline)
    checkReaders(Asked, Owner);
  // Reductions may overlap.
  if (Owner.CopiesInFlight.empty() ||
      (IsIssuingCopy && Asked.Site.Order != abi::AccessOrder::Plain))
    return true;
  const Region &Memory = Owner.SharedMemory;
  auto Copies = std::span(Owner.CopiesInFlight)
                    .subspan(Memory.offsetOf(Asked.Address), Asked.Bytes);
  SiteId Marked = std::ranges::max(Copies);
  if (Marked != 0)
    reportInFlight(Asked, Writes, Memory, Marked - 1, UnawaitedCopy);
  return Marked == 0;
}

static abi::CheckSite siteOfCopy(SiteId Id) {
  return {"", "", 0, Id, 0, abi::AccessOrder::Plain, abi::CopiesAggregate};
}

/// Never zero. A whole warp may issue one store, as in CUTLASS, and the lanes
/// then write the same values.
static uint32_t fingerprintOf(const void *Begin, size_t Bytes) {
  const std::string_view Content(static_cast<const char *>(Begin), Bytes);
  return std::hash<std::string_view>()(Content) %
             ((1U << Access::FingerprintBits) - 1) +
         1;
}

bool BlockChecker::issueCopy(uint32_t Rank, void *To, const void *From,
                             size_t Bytes, size_t SourceBytes, bool Reduces) {
  abi::CheckSite Site = siteOfCopy(LastCalls[Rank]);
  uint64_t Read = access<false>({Rank, Site, From, SourceBytes});
  abi::Taint Taint = Read & ~abi::LoadIsAllowed;
  if (Read == 0)
    return false;
  if (Reduces)
    Site.Order = abi::AccessOrder::Atomic;
  const uint32_t Fingerprint = !Reduces && SharedMemory.holds(From, Bytes)
                                   ? fingerprintOf(From, Bytes)
                                   : 0;
  IsIssuingCopy = true;
  uint64_t Written =
      access<true>({Rank, Site, To, Bytes, nullptr,
                    SourceBytes == Bytes ? Taint : 0, Fingerprint});
  IsIssuingCopy = false;
  if (Written == 0)
    return false;
  if (BlockChecker *Owner = ownerOf(To)) {
    Owner->watchSharedMemory();
    Owner->pipeline().CopySites.insert(Site.Id);
    Owner->CopiesInFlight.resize(SharedMemory.Bytes);
    std::fill_n(&Owner->CopiesInFlight[Owner->SharedMemory.offsetOf(To)], Bytes,
                Site.Id + 1);
  }
  return true;
}

void BlockChecker::completeCopy(uint32_t Rank, void *To, size_t Bytes,
                                bool ByOwnWait) {
  if (CopiesInFlight.empty() || !SharedMemory.holds(To, Bytes))
    return;
  size_t Offset = SharedMemory.offsetOf(To);
  SiteId Marked = CopiesInFlight[Offset];
  std::fill_n(&CopiesInFlight[Offset], Bytes, 0);
  if (!ByOwnWait || Marked == 0)
    return;
  // The write moves to the present, so that others need a barrier after it.
  const Access Now = plainAccessNow(Rank, Marked - 1);
  for (size_t Word = Offset / WordBytes; Word * WordBytes < Offset + Bytes;
       ++Word)
    if (Access Issued = Access::load(SharedMemory.Writes[Word]);
        Issued.actor() == Now.actor())
      Now.withBytes(Issued.bytes()).store(SharedMemory.Writes[Word]);
}

extern "C" {

uint64_t __gpucc_rt_check_load(const abi::Thread *Thread,
                               const abi::CheckSite *Site, const void *Address,
                               uint64_t Bytes, const void *Base) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  if (!Checker)
    return abi::LoadIsAllowed;
  Request Asked = {Thread->Rank, *Site, Address, Bytes, Base};
  Asked.StackTop = __builtin_dwarf_cfa();
  return Checker->access<false>(Asked);
}

uint32_t __gpucc_rt_check_store(const abi::Thread *Thread,
                                const abi::CheckSite *Site, const void *Address,
                                uint64_t Bytes, const void *Base,
                                uint64_t TaintAndFingerprint) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  uint16_t Fingerprint = TaintAndFingerprint >> abi::FingerprintShift;
  abi::Taint Taint =
      TaintAndFingerprint ^ (uint64_t{Fingerprint} << abi::FingerprintShift);
  Request Asked = {Thread->Rank, *Site, Address,    Bytes,
                   Base,         Taint, Fingerprint};
  Asked.StackTop = __builtin_dwarf_cfa();
  return !Checker || Checker->access<true>(Asked) != 0;
}

// Only stored objects call these two.

uint32_t __gpucc_rt_check_read(const abi::Thread *Thread,
                               const abi::CheckSite *Site, const void *Address,
                               uint64_t Bytes) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  Request Asked = {Thread->Rank, *Site, Address, Bytes};
  Asked.FollowsTaint = false;
  return !Checker || Checker->access<false>(Asked) != 0;
}

uint32_t __gpucc_rt_check_write(const abi::Thread *Thread,
                                const abi::CheckSite *Site, const void *Address,
                                uint64_t Bytes, uint32_t Fingerprint) {
  return __gpucc_rt_check_store(Thread, Site, Address, Bytes, nullptr,
                                uint64_t{Fingerprint} << abi::FingerprintShift);
}

uint32_t __gpucc_rt_check_copy_issued(const abi::Thread *Thread, void *To,
                                      const void *From, uint64_t Bytes,
                                      uint64_t SourceBytes) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  return !Checker ||
         Checker->issueCopy(Thread->Rank, To, From, Bytes, SourceBytes);
}

void __gpucc_rt_check_copy_completed(const abi::Thread *Thread, void *To,
                                     uint64_t Bytes, uint32_t ByOwnWait) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->completeCopy(Thread->Rank, To, Bytes, ByOwnWait != 0);
}
}

} // namespace gpucc::runtime::check
