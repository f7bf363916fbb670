#include "streams/Pool.h"

#include "state/Device.h"
#include "support/CheckHooks.h"
#include "support/Immortal.h"
#include "support/Mapping.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace gpucc::runtime {
namespace {

/// Keeps memory until its turn in the stream has come.
struct ReleaseCommand final : Command {
  explicit ReleaseCommand(std::shared_ptr<void> Memory)
      : Memory(std::move(Memory)) {}
  std::shared_ptr<void> Memory;
};

} // namespace

void Usage::add(size_t Bytes) {
  constexpr size_t ReservationUnit = 32 << 20;
  Used += Bytes;
  UsedPeak = std::max(UsedPeak, Used);
  Reserved = std::max<uint64_t>(Reserved, roundUp(Used, ReservationUnit));
  ReservedPeak = std::max(ReservedPeak, Reserved);
}

void Usage::trim(uint64_t Keep) {
  Reserved = std::min(Reserved, Keep);
  add(0);
}

static int deviceAt(cudaMemLocation Location) {
  require(Location.type <= cudaMemLocationTypeHostNuma);
  require(Location.type != cudaMemLocationTypeDevice ||
          (Location.id >= 0 && Location.id < settings().Devices));
  return Location.type == cudaMemLocationTypeDevice ? Location.id : 0;
}

Pool *createPool(const cudaMemPoolProps &Properties) {
  require(Properties.allocType == cudaMemAllocationTypeManaged ||
          (Properties.allocType == cudaMemAllocationTypePinned &&
           Properties.location.type != cudaMemLocationTypeInvalid));
  if (Properties.handleTypes != cudaMemHandleTypeNone)
    refuse("sharing pools between processes");
  return Pools::add(
      std::make_shared<Pool>(Pool{Properties, deviceAt(Properties.location)}));
}

PoolChoice &poolsAt(cudaMemLocation Location, cudaMemAllocationType Type) {
  PoolChoice &Choice =
      immortal<std::map<std::tuple<int, int, int>, PoolChoice>>()[{
          Location.type, deviceAt(Location), Type}];
  if (!Choice.Default) {
    cudaMemPoolProps Properties = {};
    Properties.allocType = Type;
    Properties.location = Location;
    Choice.Default = createPool(Properties);
    Choice.Default->IsDefault = true;
  }
  return Choice;
}

PoolChoice &poolsOfDevice(int Device) {
  requireDevice(Device);
  return poolsAt({cudaMemLocationTypeDevice, Device},
                 cudaMemAllocationTypePinned);
}

void resetPools(int Device) {
  PoolChoice &Choice = poolsOfDevice(Device);
  Choice.Chosen = nullptr;
  *Choice.Default = {Choice.Default->Properties, Device, /*IsDefault=*/true};
}

static std::shared_ptr<Storage> reuse(Stream &In, MemorySpace Space, int Device,
                                      size_t Bytes) {
  for (auto Each = In.Releasing.rbegin(); Each != In.Releasing.rend(); ++Each) {
    auto Memory = Each->lock();
    if (Memory && Memory->size() == Bytes && Memory->space() == Space &&
        Memory->device() == Device) {
      In.Releasing.erase(std::next(Each).base());
      return Memory;
    }
  }
  return nullptr;
}

void *allocateInOrder(Pool *Handle, size_t Bytes, Stream &In) {
  std::shared_ptr<Pool> From = Pools::share(Handle);
  size_t Limit = From->Properties.maxSize;
  require(Limit == 0 || (Bytes <= Limit && From->Bytes.Used <= Limit - Bytes),
          cudaErrorMemoryAllocation);
  MemorySpace Space =
      From->isOnDevice() ? MemorySpace::Device : MemorySpace::Host;
  std::shared_ptr<Storage> Memory = reuse(In, Space, From->Device, Bytes);
  if (!Memory) {
    // Releases that are still queued may make room.
    if (Bytes > freeDeviceMemory(From->Device) && Bytes <= totalDeviceMemory())
      waitForDevice(From->Device);
    Memory = std::make_shared<Storage>(Space, From->Device, Bytes);
  }
  From->Bytes.add(Bytes);
  AllocationKind Kind =
      From->isOnDevice() ? AllocationKind::Pooled
      : From->Properties.allocType == cudaMemAllocationTypeManaged
          ? AllocationKind::Managed
          : AllocationKind::Pinned;
  return addAllocation(
             {Memory->data(), Bytes, Kind, From->Device, 0, Memory, From})
      .Start;
}

/// The pools that each stream has freed into since the host last waited for it.
static auto &untrimmedPools() {
  return immortal<std::set<std::pair<const Queue *, Pool *>>>();
}

void trimPools(const Queue *Awaited) {
  auto &Untrimmed = untrimmedPools();
  for (auto Each = Untrimmed.lower_bound({Awaited, nullptr});
       Each != Untrimmed.end() && (!Awaited || Each->first == Awaited);
       Each = Untrimmed.erase(Each))
    if (Pool *Of = Each->second; Pools::contains(Of))
      Of->Bytes.trim(Of->ReleaseThreshold);
}

std::shared_ptr<void> retireAllocation(const Allocation &Freed,
                                       const Queue *In) {
  if (Pool *From = Freed.Pool.get()) {
    From->Bytes.Used -= Freed.Size;
    untrimmedPools().emplace(In, From);
  }
  std::shared_ptr<void> Memory = Freed.Owner;
  removeAllocation(Freed.Start);
  return Memory;
}

void freeInOrder(const Allocation &Freed, Stream &In) {
  if (check::isChecking()) {
    auto Release = std::make_shared<ReleaseCommand>(
        check::deferFree(Freed.Start, Freed.Owner));
    retireAllocation(Freed, &In);
    return issue(In, std::move(Release));
  }
  std::shared_ptr<void> Memory = retireAllocation(Freed, &In);
  constexpr size_t MostRemembered = 64;
  if (In.Releasing.size() == MostRemembered)
    In.Releasing.erase(In.Releasing.begin());
  In.Releasing.push_back(std::static_pointer_cast<Storage>(Memory));
  issue(In, std::make_shared<ReleaseCommand>(std::move(Memory)));
}

} // namespace gpucc::runtime
