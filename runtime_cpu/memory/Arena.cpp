#include "memory/Arena.h"

#include "support/Mapping.h"

#include <algorithm>
#include <cstdint>
#include <sys/mman.h>
#include <sys/resource.h>

namespace gpucc::runtime {

static constexpr size_t HugePage = size_t(2) << 20;
/// A GPU tolerates reads a little outside an allocation, and programs that pass
/// there make them.
static constexpr size_t Slack = size_t(64) << 10;

static char *nextHugePage(char *Address) {
  return reinterpret_cast<char *>(
      roundUp(reinterpret_cast<uintptr_t>(Address), HugePage));
}

Arena::Arena(size_t Capacity, int ProtectionKey) : Key(ProtectionKey) {
  // Twice the capacity absorbs fragmentation, and a margin lies on each side.
  size_t Wanted = 4 * Capacity;
  if (rlimit Limit; getrlimit(RLIMIT_AS, &Limit) == 0)
    Wanted = std::min<size_t>(Wanted, Limit.rlim_cur / 4);
  for (; Wanted >= 8 * HugePage; Wanted /= 2) {
    void *Range = mmap(nullptr, Wanted, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Range == MAP_FAILED)
      continue;
    Reserved = static_cast<char *>(Range);
    ReservedBytes = Wanted;
    Committed = nextHugePage(Reserved + Wanted / 4);
    size_t Usable = roundUp(Wanted / 2, HugePage);
    madvise(Committed, Usable, MADV_HUGEPAGE);
    Free.add(Committed + Slack, Usable - 2 * Slack);
    return;
  }
}

bool Arena::commit(char *End) {
  if (End <= Committed)
    return true;
  size_t Bytes = nextHugePage(End) - Committed;
  if (pkey_mprotect(Committed, Bytes, PROT_READ | PROT_WRITE, Key) != 0)
    return false;
  Committed += Bytes;
  return true;
}

char *Arena::allocate(size_t Bytes) {
  char *Start = Free.take(Bytes);
  if (!Start)
    return nullptr;
  if (!commit(Start + Bytes + Slack)) {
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
    char *First = nextHugePage(Start);
    char *End = std::min(nextHugePage(Start + Bytes + 1) - HugePage, Committed);
    if (First < End)
      madvise(First, End - First, MADV_DONTNEED);
  }
  Idle = 0;
}

} // namespace gpucc::runtime
