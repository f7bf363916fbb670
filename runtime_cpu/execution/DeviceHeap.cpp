#include "DeviceHeap.h"

#include "memory/Storage.h"

#include <algorithm>

namespace gpucc::runtime {

DeviceHeap::DeviceHeap(size_t Bytes)
    : Memory(roundUp(std::max<size_t>(Bytes, 1), PageBytes)) {
  addGap(Memory.begin(), Memory.size());
}

void DeviceHeap::addGap(char *Begin, size_t Bytes) {
  GapsByAddress.emplace(Begin, Bytes);
  GapsBySize.emplace(Bytes, Begin);
}

void DeviceHeap::removeGap(char *Begin, size_t Bytes) {
  GapsByAddress.erase(Begin);
  GapsBySize.erase({Bytes, Begin});
}

void *DeviceHeap::allocate(size_t Bytes) {
  if (Bytes > Memory.size())
    return nullptr;
  constexpr size_t Alignment = 16;
  Bytes = roundUp(std::max<size_t>(Bytes, 1), Alignment);
  std::scoped_lock Guard(Lock);
  auto BestFit = GapsBySize.lower_bound({Bytes, nullptr});
  if (BestFit == GapsBySize.end())
    return nullptr;
  auto [GapBytes, Begin] = *BestFit;
  removeGap(Begin, GapBytes);
  if (GapBytes != Bytes)
    addGap(Begin + Bytes, GapBytes - Bytes);
  Allocations.emplace(Begin, Bytes);
  return Begin;
}

bool DeviceHeap::free(void *Pointer) {
  std::scoped_lock Guard(Lock);
  auto Freed = Allocations.extract(Pointer);
  if (!Freed)
    return false;
  char *Begin = static_cast<char *>(Pointer);
  char *End = Begin + Freed.mapped();
  if (auto After = GapsByAddress.find(End); After != GapsByAddress.end()) {
    End += After->second;
    removeGap(After->first, After->second);
  }
  if (auto Next = GapsByAddress.lower_bound(Begin);
      Next != GapsByAddress.begin()) {
    auto [Before, Bytes] = *std::prev(Next);
    if (Before + Bytes == Begin) {
      removeGap(Before, Bytes);
      Begin = Before;
    }
  }
  addGap(Begin, End - Begin);
  return true;
}

} // namespace gpucc::runtime
