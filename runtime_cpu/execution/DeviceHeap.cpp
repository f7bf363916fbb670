#include "execution/DeviceHeap.h"

#include "support/Mapping.h"

#include <algorithm>

namespace gpucc::runtime {

DeviceHeap::DeviceHeap(size_t Bytes)
    : Memory(roundUp(std::max<size_t>(Bytes, 1), PageBytes)) {
  Gaps.add(Memory.begin(), Memory.size());
}

void *DeviceHeap::allocate(size_t Bytes) {
  if (Bytes > Memory.size())
    return nullptr;
  constexpr size_t Alignment = 16;
  Bytes = roundUp(std::max<size_t>(Bytes, 1), Alignment);
  std::scoped_lock Guard(Lock);
  char *Begin = Gaps.take(Bytes);
  if (Begin)
    Allocations.emplace(Begin, Bytes);
  return Begin;
}

bool DeviceHeap::free(void *Pointer) {
  std::scoped_lock Guard(Lock);
  auto Freed = Allocations.extract(Pointer);
  if (!Freed)
    return false;
  Gaps.add(static_cast<char *>(Pointer), Freed.mapped());
  return true;
}

} // namespace gpucc::runtime
