#ifndef GPUCC_RUNTIME_MEMORY_STORAGE_H
#define GPUCC_RUNTIME_MEMORY_STORAGE_H

#include <stddef.h>

namespace gpucc::runtime {

inline constexpr size_t StorageAlignment = 512;

enum class MemorySpace {
  /// Host code must not touch it.
  Device,
  /// Managed and pinned memory.
  Host
};

/// Bytes from one of the runtime's arenas. Every allocation and array is one.
/// It must be created and destroyed under the runtime's lock.
class Storage {
public:
  /// Fails if the device, or the machine, has not that much left.
  Storage(MemorySpace InSpace, int OnDevice, size_t Bytes);
  Storage(const Storage &) = delete;
  ~Storage();

  char *data() const { return Data; }
  size_t size() const { return Size; }
  MemorySpace space() const { return Space; }
  int device() const { return Device; }

private:
  MemorySpace Space;
  int Device;
  size_t Size;
  size_t Footprint;
  char *Data;
};

/// Whether an address lies in, or near, the arena of a space, allocated or not.
bool isInArena(MemorySpace Space, const void *Address);

size_t totalDeviceMemory();
size_t freeDeviceMemory(int Device);

} // namespace gpucc::runtime

#endif
