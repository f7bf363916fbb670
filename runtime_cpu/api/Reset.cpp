#include "api/Reset.h"

#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "memory/Array.h"
#include "state/Device.h"
#include "state/Variables.h"
#include "streams/Event.h"
#include "streams/Pool.h"
#include "streams/Stream.h"
#include "streams/Workers.h"
#include "texture/References.h"
#include "texture/TextureObject.h"

namespace gpucc::runtime {

void resetDevice(int Index) {
  // Other threads may queue more while this one waits.
  while (!pendingWork(Index).empty())
    waitForDevice(Index);
  showDeviceOutput();
  Streams::removeOfDevice(Index);
  Events::removeOfDevice(Index);
  unbindReferencesOf(Index);
  destroyTexturesOf(Index);
  MipmappedArrays::removeOfDevice(Index);
  Arrays::removeOfDevice(Index);
  removeAllocationsOf(Index);
  resetPools(Index);
  resetVariables(Index);
  resetDeviceState(Index);
  // As in CUDA, only a new process recovers from a failed kernel.
  bool HasFailed = device(Index).StickyError != cudaSuccess;
  device(Index) = {HasFailed ? cudaErrorDevicesUnavailable : cudaSuccess};
  for (int Other = 0; Other < settings().Devices; ++Other)
    device(Other).EnabledPeers &= ~(1U << Index);
}

} // namespace gpucc::runtime
