#include "api/Contexts.h"

#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "memory/Array.h"
#include "modules/Module.h"
#include "state/Device.h"
#include "state/Variables.h"
#include "streams/Capture.h"
#include "streams/Event.h"
#include "streams/Pool.h"
#include "streams/Stream.h"
#include "streams/Workers.h"
#include "support/Immortal.h"
#include "texture/References.h"
#include "texture/TextureObject.h"

#include <bit>

namespace gpucc::runtime {

using CreatedContexts = HandleTable<Context, cudaErrorDeviceUninitialized>;
static constinit unsigned ActiveCreatedContexts[MaxDevices] = {};
/// A kernel's error, which no reset clears.
static constinit cudaError_t Faults[MaxDevices] = {};

static cudaError_t faultOf(int Device) {
  const cudaError_t Sticky = device(Device).StickyError;
  return Faults[Device] ? Faults[Device] : Faults[Device] = Sticky;
}

void requireContextFlags(unsigned Flags) {
  requireFlags(Flags, cudaDeviceMask);
  require(std::popcount(Flags & cudaDeviceScheduleMask) <= 1);
}

Context &createContext(int Device, unsigned Flags) {
  requireSuccess(faultOf(Device));
  Context &Made = *CreatedContexts::add(std::make_shared<Context>());
  Made.Device = Device;
  Made.IsPrimary = false;
  Made.IsActive = true;
  Made.Retains = 1;
  Made.Flags = Flags;
  ++ActiveCreatedContexts[Device];
  return Made;
}

Context &findContext(const Context *Handle) {
  for (int Index = 0; Index < settings().Devices; ++Index)
    if (Handle == &primaryContext(Index))
      return primaryContext(Index);
  return CreatedContexts::get(Handle);
}

bool hasSeveralContexts(int Device) {
  return ActiveCreatedContexts[Device] + primaryContext(Device).IsActive > 1;
}

ContextSettings &settingsOf(const Context &Owner) {
  return immortal<std::map<const Context *, ContextSettings>>()[&Owner];
}

static void resetDevice(int Index) {
  unbindReferencesOf(Index);
  destroyTexturesOf(Index);
  removePooledAllocationsOf(Index);
  resetPools(Index);
  resetVariables(Index);
  resetDeviceState(Index);
  // As in CUDA, only a new process recovers from a failed kernel.
  bool HasFailed = faultOf(Index) != cudaSuccess;
  device(Index) = {HasFailed ? cudaErrorDevicesUnavailable : cudaSuccess};
  for (int Other = 0; Other < settings().Devices; ++Other)
    device(Other).EnabledPeers &= ~(1U << Index);
}

void endContext(Context &Ended) {
  const int Index = Ended.Device;
  // Other threads may queue more while this one waits.
  while (!pendingWork(Index).empty())
    waitForDevice(Index);
  showDeviceOutput();
  const Context *Owner = Ended.IsPrimary ? nullptr : &Ended;
  abandonCapturesOf(Index, Owner);
  Streams::removeOf(Index, Owner);
  Events::removeOf(Index, Owner);
  Modules::removeOf(Index, Owner);
  MipmappedArrays::removeOf(Index, Owner);
  Arrays::removeOf(Index, Owner);
  removeAllocationsOf(Index, Owner);
  if (Ended.IsActive.exchange(false) && Owner)
    --ActiveCreatedContexts[Index];
  Ended.IsRetainedByRuntime = false;
  Ended.Flags = Ended.Id = 0;
  settingsOf(Ended) = {};
  if (ActiveCreatedContexts[Index] == 0 && !primaryContext(Index).IsActive)
    resetDevice(Index);
}

} // namespace gpucc::runtime
