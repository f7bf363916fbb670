#include "execution/StackPool.h"

#include "support/CacheLine.h"

#include <algorithm>
#include <atomic>
#include <sys/mman.h>

namespace gpucc::runtime {

/// Each protected page costs two of the 65,530 mappings that Linux grants a
/// process by default.
static std::atomic<long> ProtectablePages{12'288};

StackPool::~StackPool() { ProtectablePages += ProtectedPages; }

void StackPool::guard(char *Page, bool Essential) {
  // Since Linux 6.13 a guard page need not cost a mapping.
  constexpr int InstallGuard = 102;
  if (madvise(Page, systemPageBytes(), InstallGuard) == 0)
    return;
  if (!Essential && ProtectablePages <= 0)
    return;
  --ProtectablePages;
  ++ProtectedPages;
  mprotect(Page, systemPageBytes(), PROT_NONE);
}

void StackPool::addSlab() {
  constexpr size_t LargestSlab = 128;
  size_t Count = std::clamp<size_t>(Capacity, 1, LargestSlab);
  // Tops are staggered so that the frames of a warp share no cache set.
  const size_t GuardBytes = systemPageBytes();
  size_t Stride = GuardBytes + roundUp(StackBytes + 2 * PageBytes, GuardBytes);
  char *Slab = Slabs.emplace_back(Count * Stride).begin();
  Free.reserve(Capacity + Count);
  for (size_t I = 0; I < Count; ++I, ++Capacity) {
    char *Guard = Slab + I * Stride;
    if (I == 0 || GuardEach)
      guard(Guard, /*Essential=*/I == 0);
    size_t Stagger = Capacity * 5 % 56 * CacheLineBytes;
    Free.push_back({Guard + GuardBytes, Guard + Stride - Stagger});
  }
}

} // namespace gpucc::runtime
