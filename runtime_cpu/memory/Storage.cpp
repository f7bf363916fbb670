#include "memory/Storage.h"

#include "memory/Arena.h"
#include "memory/HostAccessGuard.h"
#include "support/CheckHooks.h"
#include "support/Error.h"
#include "support/Immortal.h"
#include "support/Mapping.h"
#include "support/Settings.h"

#include <algorithm>
#include <deque>

namespace gpucc::runtime {
namespace {

struct FreedRange {
  MemorySpace Space;
  char *Data;
  size_t Bytes;
};

struct Arenas {
  Arena OfDevices{settings().MemoryBytes, deviceProtectionKey()};
  Arena OfHost{settings().MemoryBytes, -1};
  size_t UsedByDevice[MaxDevices] = {};
  size_t Used = 0;
  std::deque<FreedRange> Quarantine;
  size_t QuarantinedBytes = 0;

  Arena &of(MemorySpace Space) {
    return Space == MemorySpace::Device ? OfDevices : OfHost;
  }

  /// Holds addresses back from reuse, so that the checker can tell a dangling
  /// pointer from a new allocation.
  void quarantine(FreedRange Freed) {
    QuarantinedBytes += Quarantine.emplace_back(Freed).Bytes;
    while (QuarantinedBytes > settings().MemoryBytes / 16 ||
           Quarantine.size() > check::RememberedFrees) {
      FreedRange Oldest = Quarantine.front();
      Quarantine.pop_front();
      QuarantinedBytes -= Oldest.Bytes;
      of(Oldest.Space).release(Oldest.Data, Oldest.Bytes);
    }
  }

  void trim() {
    OfDevices.trim();
    OfHost.trim();
  }

  /// Keeps freed memory for reuse, unless it crowds the machine. Under a limit
  /// on addresses, the program's own malloc would fail for it.
  void trimIfCrowded() {
    size_t Idle = OfDevices.idleBytes() + OfHost.idleBytes();
    size_t Share = settings().LimitsAddressSpace ? 64 : 4;
    if (Idle >
        std::min(settings().MemoryBytes / Share, settings().MemoryBytes - Used))
      trim();
  }

  char *allocate(MemorySpace Space, size_t Bytes) {
    if (char *Data = of(Space).allocate(Bytes))
      return Data;
    trim();
    return of(Space).allocate(Bytes);
  }
};

} // namespace

static size_t footprint(size_t Bytes) {
  // Arrays of a power-of-two size, laid end to end, would compete for the same
  // cache sets when a kernel streams through them together.
  constexpr size_t Stagger = PageBytes + 3 * StorageAlignment;
  // A gap keeps an overrun from passing for an access to the next allocation.
  if (check::isChecking())
    Bytes += std::clamp<size_t>(Bytes, PageBytes, 64 << 20);
  return roundUp(Bytes, StorageAlignment) +
         (Bytes >= 16 * PageBytes ? Stagger : 0);
}

size_t totalDeviceMemory() { return settings().MemoryBytesOfDevice; }

size_t freeDeviceMemory(int Device) {
  auto &All = immortal<Arenas>();
  return std::min(totalDeviceMemory() - All.UsedByDevice[Device],
                  settings().MemoryBytes - All.Used);
}

bool isInArena(MemorySpace Space, const void *Address) {
  return immortal<Arenas>().of(Space).contains(Address);
}

Storage::Storage(MemorySpace InSpace, int OnDevice, size_t Bytes)
    : Space(InSpace), Device(OnDevice), Size(Bytes),
      Footprint(footprint(Bytes)) {
  auto &All = immortal<Arenas>();
  bool IsDevice = Space == MemorySpace::Device;
  size_t Available =
      IsDevice ? freeDeviceMemory(Device) : settings().MemoryBytes - All.Used;
  require(Size <= Available, cudaErrorMemoryAllocation);
  Data = All.allocate(Space, Footprint);
  require(Data != nullptr, cudaErrorMemoryAllocation);
  All.Used += Size;
  if (IsDevice)
    All.UsedByDevice[Device] += Size;
  All.trimIfCrowded();
}

Storage::~Storage() {
  auto &All = immortal<Arenas>();
  if (check::isChecking())
    All.quarantine({Space, Data, Footprint});
  else
    All.of(Space).release(Data, Footprint);
  All.Used -= Size;
  if (Space == MemorySpace::Device)
    All.UsedByDevice[Device] -= Size;
  All.trimIfCrowded();
}

} // namespace gpucc::runtime
