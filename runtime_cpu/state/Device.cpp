#include "state/Device.h"

#include "support/Error.h"

namespace gpucc::runtime {

Device &device(int Index) {
  static constinit Device Devices[MaxDevices];
  require(Index >= 0 && Index < settings().Devices, cudaErrorInvalidDevice);
  return Devices[Index];
}

Context &primaryContext(int Index) {
  static constinit Context Primaries[MaxDevices];
  requireDevice(Index);
  Primaries[Index].Device = Index;
  return Primaries[Index];
}

ThreadState &thisThread() {
  static constinit thread_local ThreadState State;
  return State;
}

} // namespace gpucc::runtime
