#include "check/Regions.h"

#include "check/Mutex.h"
#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "support/CheckHooks.h"
#include "support/Immortal.h"
#include "support/Lock.h"

#include <deque>
#include <map>
#include <mutex>

namespace gpucc::runtime::check {
namespace {

struct RegionMap {
  Mutex Lock;
  std::map<uintptr_t, RegionRef> ByAddress;
  std::deque<std::weak_ptr<Region>> Freed;
};

} // namespace

/// For each stretch of addresses, folded together: whether it ever held one.
static constexpr size_t StretchBytes = 16 << 10, Stretches = 1 << 22;
static std::atomic<bool> StretchIsUsed[Stretches];

static std::atomic<bool> &stretchOf(uintptr_t Address) {
  return StretchIsUsed[Address / StretchBytes % Stretches];
}

bool mayBeInRegion(const void *Address) {
  return stretchOf(reinterpret_cast<uintptr_t>(Address))
      .load(std::memory_order_relaxed);
}

static RegionKind kindOf(const Allocation &Known) {
  switch (Known.Kind) {
  case AllocationKind::Variable:
    return RegionKind::Variable;
  case AllocationKind::ManagedVariable:
    return RegionKind::ManagedVariable;
  case AllocationKind::Managed:
    return RegionKind::Managed;
  case AllocationKind::Pinned:
    return RegionKind::Pinned;
  case AllocationKind::Registered:
    return RegionKind::Registered;
  default:
    return RegionKind::Device;
  }
}

RegionRef regionFor(const Allocation &Known, SiteId AllocatedAt) {
  auto New = std::make_shared<Region>(kindOf(Known), Known.Start, Known.Size,
                                      AllocatedAt);
  New->IsMapping = Known.Kind == AllocationKind::Mapped;
  return New;
}

void addRegion(RegionRef New) {
  uintptr_t Begin = New->Begin, End = Begin + std::max<size_t>(New->Bytes, 1);
  for (uintptr_t At = Begin - Begin % StretchBytes; At < End;
       At += StretchBytes)
    stretchOf(At).store(true, std::memory_order_relaxed);
  auto &All = immortal<RegionMap>();
  std::scoped_lock Guard(All.Lock);
  auto First = All.ByAddress.lower_bound(Begin);
  if (First != All.ByAddress.begin() &&
      std::prev(First)->first + std::prev(First)->second->Bytes > Begin)
    --First;
  All.ByAddress.erase(First, All.ByAddress.lower_bound(End));
  All.ByAddress.emplace(Begin, std::move(New));
}

void freeRegion(const void *Begin, SiteId Site) {
  auto &All = immortal<RegionMap>();
  std::scoped_lock Guard(All.Lock);
  auto Found = All.ByAddress.find(reinterpret_cast<uintptr_t>(Begin));
  if (Found == All.ByAddress.end() || Found->second->isFreed())
    return;
  Found->second->markFreed(Site);
  // Other memory may come to lie where these were.
  if (RegionKind Kind = Found->second->Kind;
      Kind == RegionKind::Registered || Kind == RegionKind::Variable ||
      Kind == RegionKind::ManagedVariable) {
    All.ByAddress.erase(Found);
    return;
  }
  All.Freed.push_back(Found->second);
  if (All.Freed.size() > RememberedFrees) {
    if (RegionRef Oldest = All.Freed.front().lock())
      if (auto Same = All.ByAddress.find(Oldest->Begin);
          Same != All.ByAddress.end() && Same->second == Oldest)
        All.ByAddress.erase(Same);
    All.Freed.pop_front();
  }
}

RegionRef findNearestRegion(const void *Pointer, size_t Reach) {
  auto Address = reinterpret_cast<uintptr_t>(Pointer);
  auto &All = immortal<RegionMap>();
  std::scoped_lock Guard(All.Lock);
  auto After = All.ByAddress.upper_bound(Address);
  RegionRef Nearest;
  if (After != All.ByAddress.end() && After->first - Address <= Reach) {
    Nearest = After->second;
    Reach = After->first - Address;
  }
  if (After != All.ByAddress.begin()) {
    const RegionRef &Before = std::prev(After)->second;
    if (Address - Before->Begin < Before->Bytes + Reach)
      return Before;
  }
  return Nearest;
}

RegionRef findRegion(const void *Address) {
  return findNearestRegion(Address, 0);
}

RegionRef homeOf(const void *Base) {
  RegionRef Home = Base ? findRegion(Base) : nullptr;
  return Home && !Home->isFreed() && Home->Kind != RegionKind::HostShadow &&
                 Home->Kind != RegionKind::Data
             ? Home
             : nullptr;
}

RegionRef findOrAdoptRegion(const void *Address) {
  if (RegionRef Found = findRegion(Address))
    return Found;
  Locked Guard;
  const Allocation *Known = findAllocation(Address);
  if (Known && !findRegion(Address)) {
    RegionRef Adopted = regionFor(*Known, 0);
    Adopted->markSet(0, Adopted->Bytes);
    addRegion(std::move(Adopted));
  }
  return findRegion(Address);
}

bool isNearAllocations(const void *Address) {
  return isInArena(MemorySpace::Device, Address) ||
         isInArena(MemorySpace::Host, Address) || isDeviceHeap(Address);
}

std::vector<RegionRef> liveRegions() {
  auto &All = immortal<RegionMap>();
  std::scoped_lock Guard(All.Lock);
  std::vector<RegionRef> Live;
  for (const auto &[Begin, Each] : All.ByAddress)
    if (!Each->isFreed())
      Live.push_back(Each);
  return Live;
}

} // namespace gpucc::runtime::check
