#include "memory/Storage.h"

#include "memory/Arena.h"
#include "memory/HostAccessGuard.h"
#include "support/Error.h"
#include "support/Lock.h"
#include "support/Settings.h"

#include <algorithm>

namespace gpucc::runtime {
namespace {

struct Arenas {
  Arena OfDevices{settings().MemoryBytes, deviceProtectionKey()};
  Arena OfHost{settings().MemoryBytes, -1};
  size_t UsedByDevice[MaxDevices] = {};
  size_t Used = 0;

  Arena &of(MemorySpace Space) {
    return Space == MemorySpace::Device ? OfDevices : OfHost;
  }

  /// Keeps freed memory for reuse, unless it crowds the machine.
  void trimIfCrowded() {
    size_t Idle = OfDevices.idleBytes() + OfHost.idleBytes();
    if (Idle >
        std::min(settings().MemoryBytes / 4, settings().MemoryBytes - Used)) {
      OfDevices.trim();
      OfHost.trim();
    }
  }
};

} // namespace

static size_t footprint(size_t Bytes) {
  // Arrays of a power-of-two size, laid end to end, would compete for the same
  // cache sets when a kernel streams through them together.
  constexpr size_t Page = 4096, Stagger = Page + 3 * StorageAlignment;
  return roundUp(Bytes, StorageAlignment) + (Bytes >= 16 * Page ? Stagger : 0);
}

size_t totalDeviceMemory() {
  return settings().MemoryBytes / settings().Devices;
}

size_t freeDeviceMemory(int Device) {
  auto &All = immortal<Arenas>();
  return std::min(totalDeviceMemory() - All.UsedByDevice[Device],
                  settings().MemoryBytes - All.Used);
}

bool isInArena(MemorySpace Space, const void *Address) {
  return immortal<Arenas>().of(Space).contains(Address);
}

Storage::Storage(MemorySpace InSpace, int OnDevice, size_t Bytes)
    : Space(InSpace), Device(OnDevice), Size(Bytes) {
  auto &All = immortal<Arenas>();
  bool IsDevice = Space == MemorySpace::Device;
  size_t Available =
      IsDevice ? freeDeviceMemory(Device) : settings().MemoryBytes - All.Used;
  require(Size <= Available, cudaErrorMemoryAllocation);
  Data = All.of(Space).allocate(footprint(Size));
  require(Data != nullptr, cudaErrorMemoryAllocation);
  All.Used += Size;
  if (IsDevice)
    All.UsedByDevice[Device] += Size;
  All.trimIfCrowded();
}

Storage::~Storage() {
  auto &All = immortal<Arenas>();
  All.of(Space).release(Data, footprint(Size));
  All.Used -= Size;
  if (Space == MemorySpace::Device)
    All.UsedByDevice[Device] -= Size;
  All.trimIfCrowded();
}

} // namespace gpucc::runtime
