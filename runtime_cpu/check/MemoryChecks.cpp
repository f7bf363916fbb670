// The checks of each access that a kernel makes.
#include "check/BlockChecker.h"
#include "support/Mapping.h"
#include "support/Message.h"

namespace gpucc::runtime::check {

static bool isMisaligned(const abi::CheckSite &Site, const void *Address) {
  return reinterpret_cast<uintptr_t>(Address) & Site.AlignmentMask;
}

template <bool Writes>
[[gnu::always_inline]] inline bool
BlockChecker::access(uint32_t Rank, const abi::CheckSite &Site,
                     const void *Address, size_t Bytes, uint32_t Fingerprint) {
  // Nearly all accesses are to set words of the region that the site used last.
  Region &Memory = *RegionsBySite[Writes][Site.Id % CachedSites];
  size_t Offset = Memory.offsetOf(Address), Word = Offset / WordBytes;
  bool Reads = !Writes || (Site.Flags & abi::ReadsFirst);
  if (!Memory.holds(Address, Bytes) || isMisaligned(Site, Address) ||
      (Reads && Memory.mayStartUnset(Offset))) [[unlikely]]
    return accessInGeneral<Writes>(Rank, Site, Address, Bytes, Fingerprint);
  Access Now(FirstActor | Rank, Clock.now(), Site.Id, Site.Order, Fingerprint);
  if (Bytes == WordBytes && Offset % WordBytes == 0) [[likely]]
    recordAccess<Writes>(Memory, Word, Now.withBytes(WholeWord), *this);
  else
    recordRange<Writes>(Memory, Offset, Bytes, Now, *this);
  return true;
}

template <bool Writes>
[[gnu::noinline]] bool
BlockChecker::accessInGeneral(uint32_t Rank, const abi::CheckSite &Site,
                              const void *Address, size_t Bytes,
                              uint32_t Fingerprint) {
  if (Bytes == 0 || needsNoRegion(Address))
    return true;
  Region *Memory = regionHolding(Address, Bytes);
  if (!Memory) {
    reportInvalid(Rank, Site.Id, Address, Bytes, Writes);
    return false;
  }
  auto Complain = [&](Defect Kind, const std::string &Why) {
    reportAt(Rank, Kind, Site.Id,
             describeAccess(Writes && Kind != Defect::Uninitialized, Bytes) +
                 " at " + Memory->describeAddress(Address, Site.Id) + Why,
             Memory->history());
  };
  if (isMisaligned(Site, Address)) {
    if (claimReport(Defect::Misaligned, Site.Id))
      Complain(Defect::Misaligned, ", which is not aligned to " +
                                       countOf(Site.AlignmentMask + 1, "byte") +
                                       ",");
    return false;
  }
  size_t Offset = Memory->offsetOf(Address);
  bool Reads = !Writes || (Site.Flags & abi::ReadsFirst);
  // Libraries move whole tiles through shared memory, unused parts included.
  bool Excused = Memory == &SharedMemory && (Site.Flags & abi::InLibrary);
  if (Reads && !Excused && Memory->isUnset(Offset, Bytes) &&
      claimReport(Defect::Uninitialized, Site.Id))
    Complain(Defect::Uninitialized, ", which nothing has set,");

  raiseTo(Writes ? Memory->LastWriteRun : Memory->LastReadRun,
          Whole.run().Number);
  RegionsBySite[Writes][Site.Id % CachedSites] = Memory;
  recordRange<Writes>(
      *Memory, Offset, Bytes,
      Access(FirstActor | Rank, Clock.now(), Site.Id, Site.Order, Fingerprint),
      *this);
  return true;
}

bool BlockChecker::needsNoRegion(const void *Address) const {
  const Launch &Shape = Block.grid().launch();
  return Block.isOwnMemory(Address) ||
         static_cast<size_t>(static_cast<const char *>(Address) -
                             static_cast<const char *>(Shape.Arguments)) <
             Shape.Kernel->ArgumentBytes;
}

Region *BlockChecker::regionHolding(const void *Address, size_t Bytes) {
  if (SharedMemory.holds(Address, Bytes))
    return &SharedMemory;
  for (const RegionRef &Known : Accessed)
    if (Known->holds(Address, Bytes))
      return Known.get();
  RegionRef Found = findOrAdoptRegion(Address);
  if (!Found || !Found->holds(Address, Bytes) ||
      Found->Kind == RegionKind::HostShadow)
    return nullptr;
  if (constexpr size_t MostKept = 32; Accessed.size() == MostKept) {
    for (auto &Cache : RegionsBySite)
      Cache.fill(&SharedMemory);
    Accessed.clear();
  }
  return Accessed.emplace_back(std::move(Found)).get();
}

void BlockChecker::reportInvalid(uint32_t Rank, SiteId Site,
                                 const void *Address, size_t Bytes,
                                 bool Writes) const {
  constexpr size_t NearShared = 16 * PageBytes;
  bool IsManagedByUs = isNearAllocations(Address);
  RegionRef Near = findNearestRegion(Address, IsManagedByUs ? SIZE_MAX / 2 : 0);
  const Region *Memory = Near.get();
  if (SharedMemory.offsetOf(Address) + NearShared <
      SharedMemory.Bytes + 2 * NearShared)
    Memory = &SharedMemory;

  Defect Kind = Defect::OutOfBounds;
  if (Memory && Memory->isFreed() && Memory->offsetOf(Address) < Memory->Bytes)
    Kind = Defect::UseAfterFree;
  else if (Memory ? Memory->Kind == RegionKind::HostShadow
                  : !IsManagedByUs && isMapped(Address))
    Kind = Defect::HostPointer;
  if (!claimReport(Kind, Site))
    return;
  std::string Text = describeAccess(Writes, Bytes) + " at ";
  if (Memory)
    return reportAt(Rank, Kind, Site,
                    Text + Memory->describeAddress(Address, 0),
                    Memory->history());
  reportAt(Rank, Kind, Site,
           Text + hexadecimal(reinterpret_cast<uintptr_t>(Address)) +
               (Kind == Defect::HostPointer
                    ? ", which is host memory that a GPU cannot reach,"
                    : ", which is in no allocation,"));
}

void BlockChecker::examine(Region &Memory, size_t Word, Access Earlier,
                           bool EarlierWrites, Access Now, bool Writes) {
  Party Later = {Now, Writes, &Whole.run()};
  Tick Acquired = Clock.acquired(Now.rank());
  if (Earlier.run() != Now.run())
    return checkAcrossRuns(Memory, Word, Earlier, EarlierWrites, Later,
                           Acquired != 0);

  auto EitherIs = [&](abi::AccessOrder Order) {
    return Earlier.order() == Order || Now.order() == Order;
  };
  uint32_t OtherWarp = Clock.warpOf(Earlier.rank());
  bool InBlock = Earlier.isInBlockOf(Now);
  bool InWarp = InBlock && OtherWarp == Clock.warpOf(Now.rank());
  // The translator counts volatile reads of flags as atomic. Between two other
  // volatile accesses, the program has left out a barrier or a fence.
  if (EitherIs(abi::AccessOrder::Atomic) && !EitherIs(abi::AccessOrder::Plain))
    return;
  if (InBlock
          ? Clock.knows(Now.rank(), Earlier)
          : Acquired != 0 && Whole.wasPublished(Earlier, OtherWarp, Acquired))
    return;
  reportConflict(InWarp && EitherIs(abi::AccessOrder::Volatile)
                     ? Defect::Lockstep
                     : Defect::Race,
                 Memory, Word, {Earlier, EarlierWrites, &Whole.run()}, Later);
}

static std::string describeVariable(abi::ObjectKind Kind,
                                    const abi::CheckSite &Site) {
  static constexpr const char *Spaces[] = {"local", "shared", "global"};
  std::string Space = Spaces[static_cast<int>(Kind)];
  return *Site.Variable == '\0' ? "a " + Space + " variable"
                                : Space + " variable '" + Site.Variable + "'";
}

extern "C" {

uint32_t __gpucc_rt_check_read(const abi::Thread *Thread,
                               const abi::CheckSite *Site, const void *Address,
                               uint64_t Bytes) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  return !Checker ||
         Checker->access<false>(Thread->Rank, *Site, Address, Bytes, 0);
}

uint32_t __gpucc_rt_check_write(const abi::Thread *Thread,
                                const abi::CheckSite *Site, const void *Address,
                                uint64_t Bytes, uint32_t Fingerprint) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  return !Checker || Checker->access<true>(Thread->Rank, *Site, Address, Bytes,
                                           Fingerprint);
}

void __gpucc_rt_check_out_of_bounds(const abi::Thread *Thread,
                                    const abi::CheckSite *Site,
                                    abi::ObjectKind Kind, uint32_t Writes,
                                    int64_t Offset, uint64_t Bytes,
                                    uint64_t ObjectBytes) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  if (Checker && claimReport(Defect::OutOfBounds, Site->Id))
    Checker->reportAt(Thread->Rank, Defect::OutOfBounds, Site->Id,
                      describeAccess(Writes != 0, Bytes) + " at offset " +
                          std::to_string(Offset) + " of " +
                          describeVariable(Kind, *Site) + " of " +
                          countOf(ObjectBytes, "byte"));
}

void __gpucc_rt_check_unset_local(const abi::Thread *Thread,
                                  const abi::CheckSite *Site) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  if (Checker && claimReport(Defect::Uninitialized, Site->Id))
    Checker->reportAt(Thread->Rank, Defect::Uninitialized, Site->Id,
                      "use of " +
                          describeVariable(abi::ObjectKind::Local, *Site) +
                          ", which nothing has set,");
}
}

} // namespace gpucc::runtime::check
