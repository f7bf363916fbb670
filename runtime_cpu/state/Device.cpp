#include "state/Device.h"

#include "support/Error.h"

namespace gpucc::runtime {

Device &device(int Index) {
  static constinit Device Devices[MaxDevices];
  require(Index >= 0 && Index < settings().Devices, cudaErrorInvalidDevice);
  return Devices[Index];
}

ThreadState &thisThread() {
  static constinit thread_local ThreadState State;
  return State;
}

} // namespace gpucc::runtime
