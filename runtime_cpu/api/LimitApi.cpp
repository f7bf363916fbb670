// Limits and the cache preference. Each context reports its own, and a device
// provides the most that any of them has asked for.
#include "api/Contexts.h"
#include "api/Entry.h"
#include "execution/DeviceState.h"
#include "memory/Storage.h"
#include "state/Device.h"
#include "support/Mapping.h"

#include <algorithm>

namespace gpucc::runtime {

static ContextSettings &currentSettings() {
  return settingsOf(createdContext() ? *createdContext()
                                     : primaryContext(currentDevice()));
}

static size_t valueIn(cudaLimit Limit, const DeviceLimits &OfKernels,
                      const Device &Others) {
  switch (Limit) {
  case cudaLimitStackSize:
    return OfKernels.StackBytes;
  case cudaLimitPrintfFifoSize:
    return OfKernels.PrintfBytes;
  case cudaLimitMallocHeapSize:
    return OfKernels.HeapBytes;
  case cudaLimitDevRuntimePendingLaunchCount:
    return Others.PendingLaunchLimit;
  case cudaLimitMaxL2FetchGranularity:
    return Others.L2FetchGranularity;
  case cudaLimitPersistingL2CacheSize:
    return Others.PersistingL2Bytes;
  default:
    fail(Limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit
                                               : cudaErrorInvalidValue);
  }
}

static size_t providedLimit(cudaLimit Limit) {
  return valueIn(Limit, deviceLimits(currentDevice()), device(currentDevice()));
}

static void setLimit(cudaLimit Limit, size_t Value) {
  constexpr size_t LargestStack = 512 << 10;
  const int Index = currentDevice();
  const size_t Before = providedLimit(Limit);
  auto Provide = [&](auto &Provided, size_t Wanted) {
    currentSettings().Limits[Limit] = Wanted;
    Provided = hasSeveralContexts(Index) ? std::max(Before, Wanted) : Wanted;
  };
  DeviceLimits &Limits = deviceLimits(Index);
  switch (Limit) {
  case cudaLimitStackSize:
    require(Value <= LargestStack);
    return Provide(Limits.StackBytes, roundUp(Value, 16));
  case cudaLimitPrintfFifoSize:
    require(Value <= totalDeviceMemory());
    return Provide(Limits.PrintfBytes, Value);
  case cudaLimitMallocHeapSize:
    require(!deviceHeapInUse(Index) ||
            (hasSeveralContexts(Index) && Value <= Before));
    return Provide(Limits.HeapBytes, std::min(Value, totalDeviceMemory()));
  case cudaLimitDevRuntimePendingLaunchCount:
    return Provide(device(Index).PendingLaunchLimit,
                   std::max<size_t>(Value, 32));
  case cudaLimitMaxL2FetchGranularity:
    require(Value <= 128);
    return Provide(device(Index).L2FetchGranularity, Value);
  default:
    return Provide(device(Index).PersistingL2Bytes, Value);
  }
}

static size_t limitOf(cudaLimit Limit) {
  // A worker does not know the context of its kernel.
  if (thisThread().IsInKernel)
    return providedLimit(Limit);
  const auto &Own = currentSettings().Limits;
  const auto Found = Own.find(Limit);
  return Found != Own.end() ? Found->second : valueIn(Limit, {}, {});
}

extern "C" {

cudaError_t cudaDeviceSetLimit(cudaLimit Limit, size_t Value) {
  return apiCall([&] { setLimit(Limit, Value); });
}

cudaError_t cudaDeviceGetLimit(size_t *Value, cudaLimit Limit) {
  return apiCall([&] { required(Value) = limitOf(Limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache Config) {
  return apiCall([&] {
    require(Config <= cudaFuncCachePreferEqual);
    device(currentDevice()).CacheConfig = currentSettings().CacheConfig =
        Config;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *Config) {
  return apiCall([&] {
    required(Config) = thisThread().IsInKernel
                           ? device(currentDevice()).CacheConfig
                           : currentSettings().CacheConfig;
  });
}
}

} // namespace gpucc::runtime
