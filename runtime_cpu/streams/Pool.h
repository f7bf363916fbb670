// Stream-ordered allocation. A pool keeps the books; the memory comes from the
// arenas, which reuse it anyway.
#ifndef GPUCC_RUNTIME_STREAMS_POOL_H
#define GPUCC_RUNTIME_STREAMS_POOL_H

#include "memory/Allocations.h"
#include "streams/Stream.h"

namespace gpucc::runtime {

/// Bytes in use, bytes held back for reuse, and the peaks of both.
struct Usage {
  uint64_t Used = 0, UsedPeak = 0, Reserved = 0, ReservedPeak = 0;

  void add(size_t Bytes);
  /// Gives up what is unused beyond Keep.
  void trim(uint64_t Keep);
};

} // namespace gpucc::runtime

struct CUmemPoolHandle_st {
  bool isAccessibleFrom(int Other) const {
    return !isOnDevice() || Other == Device || Peers & (1U << Other);
  }
  bool isOnDevice() const {
    return Properties.allocType == cudaMemAllocationTypePinned &&
           Properties.location.type == cudaMemLocationTypeDevice;
  }

  cudaMemPoolProps Properties;
  int Device;
  bool IsDefault = false;
  /// A bit for each other device that has been given access.
  unsigned Peers = 0;
  gpucc::runtime::Usage Bytes = {};
  uint64_t ReleaseThreshold = 0;
  /// The three cudaMemPoolReuse attributes, in their order.
  int ReusePolicies[3] = {1, 1, 1};
};

namespace gpucc::runtime {

using Pool = CUmemPoolHandle_st;
using Pools = HandleTable<Pool, cudaErrorInvalidValue>;

Pool *createPool(const cudaMemPoolProps &Properties);

/// The pools that serve one location and type of allocation.
struct PoolChoice {
  Pool *Default = nullptr, *Chosen = nullptr;

  Pool *current() const { return Pools::contains(Chosen) ? Chosen : Default; }
};
PoolChoice &poolsAt(cudaMemLocation Location, cudaMemAllocationType Type);
PoolChoice &poolsOfDevice(int Device);
void resetPools(int Device);

void *allocateInOrder(Pool *From, size_t Bytes, Stream &In);
/// Forgets the allocation now, and releases its bytes in the stream's order.
void freeInOrder(const Allocation &Freed, Stream &In);
/// Forgets the allocation, and returns what keeps its bytes.
std::shared_ptr<void> retireAllocation(const Allocation &Freed,
                                       const Queue *In = nullptr);

/// After a wait for a stream, or with null for all: the pools that it has freed
/// into give up what lies beyond their release threshold.
void trimPools(const Queue *Awaited = nullptr);

} // namespace gpucc::runtime

#endif
