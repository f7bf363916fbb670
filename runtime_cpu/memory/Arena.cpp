#include "memory/Arena.h"

#include "support/Mapping.h"
#include "support/Settings.h"

#include <algorithm>
#include <cstdint>
#include <sys/mman.h>

namespace gpucc::runtime {

static constexpr size_t HugePage = size_t(2) << 20;
/// A GPU tolerates reads a little outside an allocation, and programs that pass
/// there make them.
static constexpr size_t Slack = size_t(64) << 10;

static char *nextHugePage(char *Address) {
  return reinterpret_cast<char *>(
      roundUp(reinterpret_cast<uintptr_t>(Address), HugePage));
}

static char *hugePageOf(char *Address) {
  return nextHugePage(Address + 1) - HugePage;
}

/// The system puts each new mapping next to the others, so with a limit on
/// their total it never comes this far.
static char *distantRange(size_t Bytes) {
  static auto Lowest = reinterpret_cast<uintptr_t>(Mapping(PageBytes).begin());
  // Some AArch64 systems have addresses of only 39 bits.
  const uintptr_t Distance = std::min(uintptr_t(1) << 42, Lowest / 4);
  Lowest -= Distance + Bytes;
  return reinterpret_cast<char *>(Lowest);
}

static char *reserveRange(size_t Bytes) {
  void *Range = mmap(nullptr, Bytes, PROT_NONE, UnbackedFlags, -1, 0);
  return Range == MAP_FAILED ? nullptr : static_cast<char *>(Range);
}

Arena::Arena(size_t Capacity, int ProtectionKey)
    : Key(ProtectionKey), IsReserved(!settings().LimitsAddressSpace) {
  // Twice the capacity absorbs fragmentation, and a margin lies on each side.
  for (size_t Wanted = std::max(4 * Capacity, 8 * HugePage);
       Wanted >= 8 * HugePage; Wanted /= 2) {
    char *Found = IsReserved ? reserveRange(Wanted) : distantRange(Wanted);
    if (!Found)
      continue;
    Range = nextHugePage(Found);
    RangeBytes = Wanted - HugePage;
    IsCommitted.resize(Wanted / HugePage);
    Free.add(nextHugePage(Range + Wanted / 4) + Slack,
             roundUp(Wanted / 2, HugePage) - 2 * Slack);
    return;
  }
}

std::vector<bool>::iterator Arena::flagOf(const char *Page) {
  return IsCommitted.begin() + size_t(Page - Range) / HugePage;
}

bool Arena::open(char *Start, size_t Bytes) const {
  if (!IsReserved && mmap(Start, Bytes, PROT_NONE,
                          UnbackedFlags | MAP_FIXED_NOREPLACE, -1, 0) != Start)
    return false;
  madvise(Start, Bytes, MADV_HUGEPAGE);
  if (pkey_mprotect(Start, Bytes, PROT_READ | PROT_WRITE, Key) == 0)
    return true;
  if (!IsReserved)
    munmap(Start, Bytes);
  return false;
}

bool Arena::commit(char *Start, char *End) {
  auto Last = flagOf(nextHugePage(End));
  for (auto From = std::find(flagOf(Start), Last, false); From != Last;
       From = std::find(From, Last, false)) {
    auto To = std::find(From, Last, true);
    if (!open(Range + (From - IsCommitted.begin()) * HugePage,
              (To - From) * HugePage))
      return false;
    std::fill(From, To, true);
  }
  return true;
}

char *Arena::allocate(size_t Bytes) {
  char *Start = Free.take(Bytes);
  if (!Start)
    return nullptr;
  if (!commit(Start - Slack, Start + Bytes + Slack)) {
    Free.add(Start, Bytes);
    return nullptr;
  }
  Idle -= std::min(Idle, Bytes);
  return Start;
}

void Arena::release(char *Start, size_t Bytes) {
  Idle += Bytes;
  Free.add(Start, Bytes);
}

void Arena::trim() {
  for (auto [Start, Bytes] : Free.byAddress()) {
    if (Bytes < HugePage)
      continue;
    char *First = nextHugePage(Start + Slack);
    char *End = hugePageOf(Start + Bytes - Slack);
    if (First >= End)
      continue;
    if (IsReserved) {
      madvise(First, End - First, MADV_DONTNEED);
      continue;
    }
    munmap(First, End - First);
    std::fill(flagOf(First), flagOf(End), false);
  }
  Idle = 0;
}

} // namespace gpucc::runtime
