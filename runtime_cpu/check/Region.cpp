#include "check/Region.h"

#include "support/Mapping.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace gpucc::runtime::check {

static size_t wordsUpTo(size_t End) {
  return (End + WordBytes - 1) / WordBytes;
}

Region::Region(RegionKind Kind, const void *Begin, size_t Bytes,
               SiteId AllocatedAt, std::string Name)
    : Begin(reinterpret_cast<uintptr_t>(Begin)), Bytes(Bytes), Kind(Kind),
      AllocatedAt(AllocatedAt),
      // Host code that we do not see may fill the other kinds.
      MayBeUnset(Kind == RegionKind::Device || Kind == RegionKind::Heap ||
                 Kind == RegionKind::Shared),
      LiveBytes(Bytes), Name(std::move(Name)) {
  size_t Words = wordsUpTo(Bytes);
  ShadowCells = 2 * Words + Words / sizeof(Access::Cell) + 1;
  constexpr size_t LargestSmallShadow = 4 * PageBytes;
  if (size_t ShadowBytes = ShadowCells * sizeof(Access::Cell);
      ShadowBytes <= LargestSmallShadow || Kind == RegionKind::Shared) {
    SmallShadow.resize(ShadowCells);
    Writes = SmallShadow.data();
  } else {
    LargeShadow = Mapping(ShadowBytes);
    madvise(LargeShadow.begin(), ShadowBytes, MADV_HUGEPAGE);
    Writes = reinterpret_cast<Access::Cell *>(LargeShadow.begin());
  }
  Reads = Writes + Words;
  IsSet = reinterpret_cast<uint8_t *>(Reads + Words);
}

bool Region::hostMayAccess() const {
  return Kind != RegionKind::Device && Kind != RegionKind::Heap &&
         Kind != RegionKind::Variable && Kind != RegionKind::HostShadow;
}

void Region::markFreed(SiteId Site) {
  FreedAt = Site;
  LiveBytes = 0;
  // A kernel that races with the free may still look, so the pages stay mapped.
  if (LargeShadow.begin())
    madvise(LargeShadow.begin(), LargeShadow.size(), MADV_DONTNEED);
}

bool Region::isUnset(size_t Offset, size_t Count) const {
  return MayBeUnset && std::all_of(IsSet + Offset / WordBytes,
                                   IsSet + wordsUpTo(Offset + Count),
                                   [](uint8_t Mark) { return Mark == 0; });
}

void Region::markSet(size_t Offset, size_t Count) {
  if (Count == Bytes)
    MayBeUnset = false;
  else if (MayBeUnset)
    std::fill(IsSet + Offset / WordBytes, IsSet + wordsUpTo(Offset + Count), 1);
}

void Region::copySetMarks(size_t Offset, const Region &From, size_t FromOffset,
                          size_t Count) {
  if (!From.MayBeUnset || (Offset | FromOffset | Count) % WordBytes != 0)
    return markSet(Offset, Count);
  if (MayBeUnset)
    std::memmove(IsSet + Offset / WordBytes,
                 From.IsSet + FromOffset / WordBytes, Count / WordBytes);
}

void Region::clearShadow() { std::fill_n(Writes, ShadowCells, Access::Cell{}); }

std::string Region::describe(SiteId AccessedAt) const {
  std::string Size = " of " + countOf(Bytes, "byte");
  switch (Kind) {
  case RegionKind::Device:
    return "a device allocation" + Size;
  case RegionKind::Managed:
    return "a managed allocation" + Size;
  case RegionKind::Pinned:
    return "a pinned allocation" + Size;
  case RegionKind::Registered:
    return "registered host memory" + Size;
  case RegionKind::Variable:
  case RegionKind::ManagedVariable:
    return "variable '" + Name + "'" + Size;
  case RegionKind::HostShadow:
    return "the host's stand-in for device variable '" + Name + "'";
  case RegionKind::Data:
    return "static data" + Size;
  case RegionKind::Heap:
    return "a device heap allocation" + Size;
  case RegionKind::Shared:
    break;
  }
  const std::string &Variable = placeOf(AccessedAt).Variable;
  return Variable.empty() ? "shared memory" + Size
                          : "shared variable '" + Variable + "'";
}

std::string Region::describeAddress(const void *Address,
                                    SiteId AccessedAt) const {
  // The offset would count from the start of all shared memory.
  if (Kind == RegionKind::Shared && !placeOf(AccessedAt).Variable.empty())
    return describe(AccessedAt);
  return "offset " + std::to_string(static_cast<ptrdiff_t>(offsetOf(Address))) +
         " of " + describe();
}

std::vector<Remark> Region::history() const {
  std::vector<Remark> Notes;
  if (AllocatedAt != 0)
    Notes.push_back({AllocatedAt, "allocated here"});
  if (FreedAt != 0)
    Notes.push_back({FreedAt, "freed here"});
  return Notes;
}

} // namespace gpucc::runtime::check
