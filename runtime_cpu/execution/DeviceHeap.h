// The memory behind malloc and new in kernels. As on a GPU it has a fixed size.
// The bookkeeping lives outside it, where a stray write cannot reach.
#ifndef GPUCC_RUNTIME_EXECUTION_DEVICEHEAP_H
#define GPUCC_RUNTIME_EXECUTION_DEVICEHEAP_H

#include "Mapping.h"

#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

namespace gpucc::runtime {

class DeviceHeap {
public:
  explicit DeviceHeap(size_t Bytes);

  /// Null if no gap is large enough.
  void *allocate(size_t Bytes);
  /// Returns false if allocate did not give this pointer, or it is free.
  bool free(void *Pointer);
  bool contains(const void *Pointer) const { return Memory.contains(Pointer); }

private:
  void addGap(char *Begin, size_t Bytes);
  void removeGap(char *Begin, size_t Bytes);

  Mapping Memory;
  std::mutex Lock;
  std::unordered_map<void *, size_t> Allocations;
  std::map<char *, size_t> GapsByAddress;
  std::set<std::pair<size_t, char *>> GapsBySize;
};

} // namespace gpucc::runtime

#endif
