// The ranges of addresses that the device knows. All else is pageable host
// memory.
#ifndef GPUCC_RUNTIME_MEMORY_ALLOCATIONS_H
#define GPUCC_RUNTIME_MEMORY_ALLOCATIONS_H

#include "driver_types.h"
#include "memory/Storage.h"
#include "support/Context.h"

#include <memory>

namespace gpucc::runtime {

enum class AllocationKind {
  Device,
  Pooled,
  /// Of a graph's allocation node.
  Graph,
  /// Mapped by the driver API's virtual memory calls.
  Mapped,
  Variable,
  Managed,
  ManagedVariable,
  Pinned,
  Registered
};

class MemoryAdvice;

struct Allocation {
  char *Start;
  size_t Size;
  AllocationKind Kind;
  int Device;
  unsigned Flags = 0;
  /// Keeps the bytes, unless someone else owns them.
  std::shared_ptr<void> Owner = nullptr;
  std::shared_ptr<CUmemPoolHandle_st> Pool = nullptr;
  std::shared_ptr<MemoryAdvice> Advice = nullptr;
  /// Of a variable: whether cudaGetSymbolAddress has given it out.
  bool HostHasAddress = false;
  /// Whether all copies and fills of it are synchronous.
  bool SynchronizesTransfers = false;
  /// Unlike an address, it is never reused.
  uint64_t Id = 0;
  /// Null for the primary context.
  Context *MadeIn = createdContext();

  cudaMemoryType type() const;
  bool isVariable() const {
    return Kind == AllocationKind::Variable ||
           Kind == AllocationKind::ManagedVariable;
  }
  /// Whether that many bytes from an address inside it still lie inside.
  bool holds(const void *Address, size_t Bytes) const {
    return Bytes <= size_t(Start + Size - static_cast<const char *>(Address));
  }
};

Allocation &addAllocation(Allocation New);
/// Allocates storage and records it. Zero bytes give null.
void *allocate(AllocationKind Kind, int Device, size_t Bytes,
               unsigned Flags = 0);
void removeAllocation(const void *Start);
/// Removes what the end of a context frees.
void removeAllocationsOf(int Device, const Context *Owner);
/// Pools outlive contexts.
void removePooledAllocationsOf(int Device);

/// The allocation that holds an address, or null.
Allocation *findAllocation(const void *Address);
/// The first that starts after an address, or null.
const Allocation *nextAllocation(const void *Address);
bool overlapsAllocation(const void *Start, size_t Bytes);

} // namespace gpucc::runtime

#endif
