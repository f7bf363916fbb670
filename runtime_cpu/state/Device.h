// The devices that the runtime presents, and what it keeps for each host
// thread.
#ifndef GPUCC_RUNTIME_STATE_DEVICE_H
#define GPUCC_RUNTIME_STATE_DEVICE_H

#include "driver_types.h"
#include "support/Context.h"
#include "support/Lock.h"
#include "support/Settings.h"

#include <utility>

namespace gpucc::runtime {

/// What a reset restores.
struct Device {
  /// Once set, every call on the device returns it.
  cudaError_t StickyError = cudaSuccess;
  /// A bit for each device whose memory this one's kernels may access.
  unsigned EnabledPeers = 0;
  cudaFuncCache CacheConfig = cudaFuncCachePreferNone;
  size_t PendingLaunchLimit = 2048;
  size_t L2FetchGranularity = 64;
  size_t PersistingL2Bytes = 0;
};

/// Fails unless there is such a device.
Device &device(int Index);
inline void requireDevice(int Index) { device(Index); }

/// Fails unless there is such a device.
Context &primaryContext(int Index);

struct ThreadState {
  cudaError_t LastError = cudaSuccess;
  int CurrentDevice = 0;
  /// Whether the null stream means cudaStreamPerThread during this call.
  bool DefaultsToOwnStream = false;
  /// Also while the call waits, or runs a kernel.
  bool IsInCall = false;
  bool IsInDriverCall = false;
  bool IsInHostFunction = false;
  /// Whether a kernel is making the call.
  bool IsInKernel = false;
  cudaStreamCaptureMode CaptureMode = cudaStreamCaptureModeGlobal;
};

ThreadState &thisThread();
inline int currentDevice() { return thisThread().CurrentDevice; }

/// Whether a signal handler has interrupted this thread inside the runtime. The
/// thread may then hold the lock or a block, which it would wait for in vain.
inline bool isInterrupted() {
  return thisThread().IsInCall || mayHoldRuntimeLock();
}

/// Makes a call of the API as its variant for the per-thread default stream.
auto inOwnStream(const auto &Call) {
  const bool Before = std::exchange(thisThread().DefaultsToOwnStream, true);
  const auto Status = Call();
  thisThread().DefaultsToOwnStream = Before;
  return Status;
}

} // namespace gpucc::runtime

#endif
