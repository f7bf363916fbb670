#include "check/Region.h"

#include "memory/HostAccessGuard.h"
#include "support/Mapping.h"

#include <algorithm>
#include <sys/mman.h>

namespace gpucc::runtime::check {

static size_t wordsUpTo(size_t End) {
  return (End + WordBytes - 1) / WordBytes;
}

Region::Region(RegionKind Kind, const void *Begin, size_t Bytes,
               SiteId AllocatedAt, std::string Name)
    : Bytes(Bytes), Kind(Kind), AllocatedAt(AllocatedAt), LiveBytes(Bytes),
      Name(std::move(Name)) {
  this->Begin = reinterpret_cast<uintptr_t>(Begin);
  if (this->Begin % WordBytes == 0)
    QuickBytes = Bytes - Bytes % WordBytes;
  // Host code that we do not see may fill the other kinds.
  MayBeUnset = Kind == RegionKind::Device || Kind == RegionKind::Heap ||
               Kind == RegionKind::Shared;
  size_t Words = wordsUpTo(Bytes);
  size_t MarkCells = Words * WordBytes / sizeof(Access::Cell) + 1;
  size_t ShadowCells = 4 * Words + MarkCells;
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
  Atomics = Reads + Words + MarkCells;
  ReadOnlyLoads = Atomics + Words;
}

bool Region::hostMayAccess() const {
  return Kind != RegionKind::Device && Kind != RegionKind::Heap &&
         Kind != RegionKind::Variable && Kind != RegionKind::HostShadow;
}

void Region::markFreed(SiteId Site) {
  FreedAt = Site;
  LiveBytes = QuickBytes = 0;
  // A kernel that races with the free may still look, so the pages stay mapped.
  if (LargeShadow.begin())
    madvise(LargeShadow.begin(), LargeShadow.size(), MADV_DONTNEED);
}

void Region::fillWithPattern() {
  // Storage is aligned and padded, so that the last word is whole.
  DeviceAccess WhileFilling;
  std::fill_n(reinterpret_cast<uint32_t *>(addressOf(0)), wordsUpTo(Bytes),
              abi::UnsetWord);
  MayBeUnset = IsPatterned = true;
}

void Region::erasePattern(size_t Offset, size_t Count) {
  if (!IsPatterned)
    return;
  forEachWord(Offset, Count, [&](size_t Word, unsigned Touched) {
    uint32_t Expected = abi::UnsetWord;
    if (Touched == WholeWord)
      std::atomic_ref(*reinterpret_cast<uint32_t *>(addressOf(Word)))
          .compare_exchange_strong(Expected, 0);
  });
}

unsigned Region::unsetInWord(size_t Word) {
  unsigned Unset = 0;
  for (size_t Byte = 0; Byte < WordBytes; ++Byte) {
    if (IsSet[Word * WordBytes + Byte])
      continue;
    if (IsPatterned && addressOf(Word)[Byte] !=
                           static_cast<char>(abi::UnsetWord >> 8 * Byte)) {
      markSetInWord(Word, WholeWord);
      return 0;
    }
    Unset |= 1U << Byte;
  }
  return Unset;
}

size_t Region::countUnset(size_t Offset, size_t Count) {
  size_t Unset = 0;
  if (!isKnownSet(Offset, Count))
    forEachWord(Offset, Count, [&](size_t Word, unsigned Touched) {
      Unset += std::popcount(unsetInWord(Word) & Touched);
    });
  return Unset;
}

uint32_t Region::unsetBytes(size_t Offset, size_t Count) {
  if (isKnownSet(Offset, Count))
    return 0;
  if (Count > TaintedBytes)
    return countUnset(Offset, Count) == Count ? abi::DefinedBytes : 0;
  uint32_t Unset = 0;
  forEachWord(Offset, Count, [&](size_t Word, unsigned Touched) {
    Unset |= (unsetInWord(Word) & Touched)
             << (Word - Offset / WordBytes) * WordBytes;
  });
  return Unset >> Offset % WordBytes;
}

void Region::markSet(size_t Offset, size_t Count) {
  if (Count == Bytes)
    MayBeUnset = false;
  else if (MayBeUnset)
    std::fill_n(IsSet + Offset, Count, 1);
}

void Region::copySetMarks(size_t Offset, const Region &From, size_t FromOffset,
                          size_t Count) {
  // The marks of patterned memory mean something only along with the pattern.
  if (!From.MayBeUnset || (From.IsPatterned && !IsPatterned))
    return markSet(Offset, Count);
  if (MayBeUnset)
    std::memmove(IsSet + Offset, From.IsSet + FromOffset, Count);
}

void Region::clearShadow() {
  std::fill(Writes, HasAtomics.exchange(false) ? ReadOnlyLoads : Atomics,
            Access::Cell{});
}

std::string Region::describe(SiteId AccessedAt) const {
  std::string Size = " of " + countOf(Bytes, "byte");
  if (const std::string &Allocated = placeOf(AllocatedAt).Variable;
      !Allocated.empty())
    return "variable '" + Allocated + "'" + Size;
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

std::vector<Remark> Region::historyOfUnset() const {
  std::vector<Remark> Notes = history();
  if (SiteId Site = UnsetCopiedAt)
    Notes.push_back(
        {Site, "unset bytes that were read here were copied to it"});
  return Notes;
}

} // namespace gpucc::runtime::check
