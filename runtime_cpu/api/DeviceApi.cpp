// Choosing, configuring, synchronising and resetting devices.
#include "api/Contexts.h"
#include "api/Entry.h"
#include "cuda_profiler_api.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Pool.h"

#include <algorithm>

struct cudaAsyncCallbackEntry {};

namespace gpucc::runtime {

static void setFlags(int Index, unsigned Flags) {
  requireContextFlags(Flags);
  primaryContext(Index).Flags = Flags;
}

static void setPeerAccess(int Peer, bool Enabled) {
  requireDevice(Peer);
  require(Peer != currentDevice() || !Enabled, cudaErrorPeerAccessUnsupported);
  // Queued kernels keep the access that they were launched with.
  if (!Enabled)
    waitForDevice(currentDevice());
  unsigned &Peers = device(currentDevice()).EnabledPeers;
  require(bool(Peers & (1U << Peer)) != Enabled,
          Enabled ? cudaErrorPeerAccessAlreadyEnabled
                  : cudaErrorPeerAccessNotEnabled);
  Peers ^= 1U << Peer;
}

using BudgetCallbacks =
    HandleTable<cudaAsyncCallbackEntry, cudaErrorInvalidValue>;

extern "C" {

cudaError_t cudaGetDeviceCount(int *Count) {
  return apiConstant([&] { required(Count) = settings().Devices; });
}

cudaError_t cudaGetDevice(int *Index) {
  return apiQuery([&] { required(Index) = currentDevice(); });
}

cudaError_t cudaSetDevice(int Index) {
  return apiQuery([&] {
    activeContext() = &primaryContext(Index);
    activeContext()->retainForRuntime();
    thisThread().CurrentDevice = Index;
  });
}

cudaError_t cudaInitDevice(int Index, unsigned DeviceFlags, unsigned Flags) {
  return apiQuery([&] {
    requireFlags(Flags, cudaInitDeviceFlagsAreValid);
    if (Flags)
      setFlags(Index, DeviceFlags);
    primaryContext(Index).retainForRuntime();
  });
}

cudaError_t cudaChooseDevice(int *Index, const cudaDeviceProp *Wanted) {
  return apiQuery([&] {
    // All devices are alike, so the first matches as well as any.
    require(Wanted != nullptr);
    required(Index) = 0;
  });
}

cudaError_t cudaSetValidDevices(int *Indices, int Count) {
  return apiQuery([&] {
    require(Count >= 0 && Count <= settings().Devices &&
            (Indices || Count == 0));
    std::for_each_n(Indices, Count, requireDevice);
    if (Count > 0 && !primaryContext(currentDevice()).IsActive)
      thisThread().CurrentDevice = Indices[0];
  });
}

cudaError_t cudaSetDeviceFlags(unsigned Flags) {
  return apiQuery([&] { setFlags(currentDevice(), Flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned *Flags) {
  return apiQuery([&] {
    const Context &Current =
        createdContext() ? *createdContext() : primaryContext(currentDevice());
    required(Flags) = Current.Flags | cudaDeviceMapHost;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return apiCall([] {
    int Index = currentDevice();
    forbidDeviceSynchronizeInCapture(Index);
    synchronize(pendingWork(Index), Index);
    trimPools();
  });
}

cudaError_t cudaDeviceReset() {
  return apiQuery([] { endContext(primaryContext(currentDevice())); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig Config) {
  // The bank size is fixed, as on every GPU since Maxwell.
  return apiCall([&] { require(Config <= cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *Config) {
  return apiCall([&] { required(Config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaDeviceCanAccessPeer(int *CanAccess, int Index, int Peer) {
  return apiQuery([&] {
    requireDevice(Index);
    requireDevice(Peer);
    required(CanAccess) = Index != Peer;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, 0);
    setPeerAccess(Peer, true);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int Peer) {
  return apiCall([&] { setPeerAccess(Peer, false); });
}

// The only notification is of a memory budget, which just Windows has.
cudaError_t
cudaDeviceRegisterAsyncNotification(int Index, cudaAsyncCallback Callback,
                                    void *, cudaAsyncCallbackHandle_t *Handle) {
  return apiQuery([&] {
    requireDevice(Index);
    require(Callback && Handle);
    *Handle = BudgetCallbacks::add(std::make_shared<cudaAsyncCallbackEntry>());
  });
}

cudaError_t
cudaDeviceUnregisterAsyncNotification(int Index,
                                      cudaAsyncCallbackHandle_t Handle) {
  return apiQuery([&] {
    requireDevice(Index);
    BudgetCallbacks::remove(Handle);
  });
}

// No cache line persists, and no profiler is attached.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return apiCall([] {});
}
cudaError_t cudaProfilerStart() {
  return apiCall([] {});
}
cudaError_t cudaProfilerStop() {
  return apiCall([] {});
}

// On a GPU, the runtime of --backend=nvcc+cpu answers in its place.
int __gpucc_runs_on_gpu() { return 0; }

// The names from before CUDA 4.
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadSetLimit(cudaLimit Limit, size_t Value) {
  return cudaDeviceSetLimit(Limit, Value);
}
cudaError_t cudaThreadGetLimit(size_t *Value, cudaLimit Limit) {
  return cudaDeviceGetLimit(Value, Limit);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache Config) {
  return cudaDeviceSetCacheConfig(Config);
}
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *Config) {
  return cudaDeviceGetCacheConfig(Config);
}
}

} // namespace gpucc::runtime
