// The driver API: what devices say about themselves.
#include "api/Contexts.h"
#include "api/Driver.h"
#include "state/Architecture.h"
#include "state/Device.h"

#include <cstdio>

namespace gpucc::runtime {

static CUresult withProperties(CUdevice Index, const void *Result,
                               FunctionRef<void(const cudaDeviceProp &)> Use) {
  return driverCall([&] {
    cudaDeviceProp Properties;
    cudaError_t Error = Result ? cudaGetDeviceProperties(&Properties, Index)
                               : cudaErrorInvalidValue;
    if (Error == cudaSuccess)
      Use(Properties);
    return Error;
  });
}

static void describeResource(CUdevResource *Result, CUdevResourceType Type) {
  require(Type == CU_DEV_RESOURCE_TYPE_SM, cudaErrorInvalidResourceType);
  // The device cannot be split.
  const unsigned Count = multiprocessorCount();
  required(Result) = {Type, {}, {{Count, Count, Count}}};
}

extern "C" {

CUresult cuDeviceGet(CUdevice *Result, int Index) {
  return lockedDriverCall([&] {
    requireDevice(Index);
    required(Result) = Index;
  });
}

CUresult cuDeviceGetName(char *Name, int Size, CUdevice Index) {
  return withProperties(Index, Size > 0 ? Name : nullptr,
                        [&](const cudaDeviceProp &Of) {
                          std::snprintf(Name, Size, "%s", Of.name);
                        });
}

CUresult cuDeviceGetUuid(CUuuid *Uuid, CUdevice Index) {
  return withProperties(Index, Uuid,
                        [&](const cudaDeviceProp &Of) { *Uuid = Of.uuid; });
}

CUresult cuDeviceTotalMem(size_t *Bytes, CUdevice Index) {
  return withProperties(Index, Bytes, [&](const cudaDeviceProp &Of) {
    *Bytes = Of.totalGlobalMem;
  });
}

CUresult cuDeviceComputeCapability(int *Major, int *Minor, CUdevice Index) {
  return withProperties(Index, Minor ? Major : nullptr,
                        [&](const cudaDeviceProp &Of) {
                          *Major = Of.major;
                          *Minor = Of.minor;
                        });
}

CUresult cuDeviceGetProperties(CUdevprop *Result, CUdevice Index) {
  return withProperties(Index, Result, [&](const cudaDeviceProp &Of) {
    *Result = {Of.maxThreadsPerBlock,
               {Of.maxThreadsDim[0], Of.maxThreadsDim[1], Of.maxThreadsDim[2]},
               {Of.maxGridSize[0], Of.maxGridSize[1], Of.maxGridSize[2]},
               int(Of.sharedMemPerBlock),
               int(Of.totalConstMem),
               Of.warpSize,
               int(Of.memPitch),
               Of.regsPerBlock,
               Of.clockRate,
               int(Of.textureAlignment)};
  });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *Width,
                                            CUarray_format Format,
                                            unsigned Channels, CUdevice Index) {
  cudaChannelFormatDesc Texel;
  if (CUresult Failed =
          lockedDriverCall([&] { Texel = channelFormatOf(Format, Channels); }))
    return Failed;
  return driverCall([&] {
    return cudaDeviceGetTexture1DLinearMaxWidth(Width, &Texel, Index);
  });
}

CUresult cuDeviceGetExecAffinitySupport(int *IsSupported,
                                        CUexecAffinityType Type,
                                        CUdevice Index) {
  return lockedDriverCall([&] {
    requireDevice(Index);
    require(Type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    required(IsSupported) = 0;
  });
}

CUresult cuCtxGetExecAffinity(CUexecAffinityParam *Result,
                              CUexecAffinityType Type) {
  return lockedContextCall([&] {
    require(Type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    required(Result) = {Type, {{unsigned(multiprocessorCount())}}};
  });
}

CUresult cuDeviceGetDevResource(CUdevice Index, CUdevResource *Result,
                                CUdevResourceType Type) {
  return lockedDriverCall([&] {
    requireDevice(Index);
    describeResource(Result, Type);
  });
}

CUresult cuCtxGetDevResource(CUcontext Handle, CUdevResource *Result,
                             CUdevResourceType Type) {
  return lockedDriverCall([&] {
    findContext(Handle);
    describeResource(Result, Type);
  });
}
}

} // namespace gpucc::runtime
