// The checks of accesses that host code makes, and that copies make for it.
#include "check/Conflict.h"
#include "check/Regions.h"
#include "state/Device.h"
#include "support/CheckHooks.h"
#include <algorithm>

namespace gpucc::runtime::check {
namespace {

/// For recordAccess: the view of the host, or of one copy.
struct OuterChecker {
  /// Null for the host.
  const Run *In;
  bool Acquired;

  RunNumber orderedBelow() const { return In ? In->OrderedBelow : 1; }
  bool isKnownOrdered(Access Earlier, Access Now) const {
    return Earlier.run() < orderedBelow() || Earlier.run() == Now.run();
  }
  void examine(Region &Memory, size_t Word, Access Earlier, bool EarlierWrites,
               Access Now, bool Writes) const {
    checkAcrossRuns(Memory, Word, Earlier, EarlierWrites, {Now, Writes, In},
                    Acquired);
  }

  void record(Region &Memory, const void *Address, size_t Bytes, Access Now,
              bool Writes) const {
    raiseTo(Writes ? Memory.LastWriteRun : Memory.LastReadRun, Now.run());
    (Writes ? recordRange<true, const OuterChecker>
            : recordRange<false, const OuterChecker>)(Memory,
                                                      Memory.offsetOf(Address),
                                                      Bytes, Now, *this);
  }
};

} // namespace

/// The host's time, plus one, when it last read a flag that a kernel may set.
static std::atomic<uint32_t> LastHostAcquire;

static Region *cachedRegionOf(const void *Address) {
  // Never destroyed, because host code runs after the thread's destructors.
  static thread_local auto *const Recent = new std::array<RegionRef, 4>;
  for (const RegionRef &Known : *Recent)
    if (Known && Known->holds(Address, 1))
      return Known.get();
  RegionRef Found = findRegion(Address);
  if (!Found)
    return nullptr;
  std::shift_right(Recent->begin(), Recent->end(), 1);
  return (Recent->front() = std::move(Found)).get();
}

static bool checkHostAccess(const abi::CheckSite &Site, const void *Address,
                            size_t Bytes, bool Writes) {
  SiteId Id = Site.Flags & abi::InLibrary && currentHostCall() != 0
                  ? currentHostCall()
                  : Site.Id;
  Region *Memory = cachedRegionOf(Address);
  bool IsStray = !Memory && isNearAllocations(Address);
  if (IsStray ||
      (Memory && !(Memory->hostMayAccess() && Memory->holds(Address, Bytes)))) {
    RegionRef Near = findNearestRegion(Address, SIZE_MAX / 2);
    if (!Near)
      return true;
    Defect Kind = !Near->hostMayAccess()        ? Defect::HostAccess
                  : Memory && Memory->isFreed() ? Defect::UseAfterFree
                                                : Defect::OutOfBounds;
    if (claimReport(Kind, Id))
      report({Kind,
              {Id, describeAccess(Writes, Bytes) + " at " +
                       Near->describeAddress(Address, 0) + " by host code"},
              Near->history()});
    return Kind == Defect::HostAccess && !isReported(Kind);
  }
  // With nothing outstanding, all earlier work is behind and all later ahead.
  if (!Memory || hostIsInSync() || thisThread().IsInHostFunction)
    return true;
  uint32_t Time = hostTime();
  OuterChecker{nullptr, LastHostAcquire == Time + 1}.record(
      *Memory, Address, Bytes,
      Access(Access::actor(Access::HostRun, 0, 0), Time, Id, Site.Order),
      Writes);
  if (Site.Order != abi::AccessOrder::Plain && !Writes)
    LastHostAcquire = Time + 1;
  return true;
}

TransferChecker::TransferChecker(bool HostWaits)
    : Self(std::make_shared<Run>()) {
  Self->Submitted = startingOperation();
  startRun(Self);
  // This keeps the usual copy, before or after all else, out of the shadow.
  MayConflict = !HostWaits || !followsAllSubmitted(*Self->Submitted);
}

void TransferChecker::movesRow(void *To, const void *From, size_t Bytes) {
  auto Touch = [&](const void *Address, bool Writes) -> RegionRef {
    RegionRef Memory = mayBeInRegion(Address) ? findRegion(Address) : nullptr;
    if (!Memory || !Memory->holds(Address, Bytes))
      return nullptr;
    if (MayConflict)
      OuterChecker{Self.get(), false}.record(
          *Memory, Address, Bytes,
          Access(Access::actor(Self->Number, 0, 0), 0, Self->Submitted->Site,
                 abi::AccessOrder::Plain),
          Writes);
    return Memory;
  };
  if (Bytes == 0)
    return;
  RegionRef Source = From ? Touch(From, false) : nullptr;
  RegionRef Target = Touch(To, true);
  if (Target && Source)
    Target->copySetMarks(Target->offsetOf(To), *Source, Source->offsetOf(From),
                         Bytes);
  else if (Target)
    Target->markSet(Target->offsetOf(To), Bytes);
}

extern "C" {

uint32_t __gpucc_check_host_access(const abi::CheckSite *Site,
                                   const void *Address, uint64_t Bytes,
                                   uint32_t Writes) {
  return !mayBeInRegion(Address) || Bytes == 0 ||
         checkHostAccess(*Site, Address, Bytes, Writes != 0);
}

void __gpucc_check_host_call(const abi::CheckSite *Site) {
  currentHostCall() = Site ? Site->Id : 0;
}
}

} // namespace gpucc::runtime::check
