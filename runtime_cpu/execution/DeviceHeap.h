// The memory behind malloc and new in kernels. As on a GPU it has a fixed size.
#ifndef GPUCC_RUNTIME_EXECUTION_DEVICEHEAP_H
#define GPUCC_RUNTIME_EXECUTION_DEVICEHEAP_H

#include "support/FreeRanges.h"
#include "support/Mapping.h"

#include <mutex>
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
  Mapping Memory;
  std::mutex Lock;
  std::unordered_map<void *, size_t> Allocations;
  FreeRanges Gaps;
};

} // namespace gpucc::runtime

#endif
