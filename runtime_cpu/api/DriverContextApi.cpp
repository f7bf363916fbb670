// The driver API: initialisation, devices, contexts, streams and events.
#include "api/Driver.h"
#include "api/Reset.h"
#include "cudaProfiler.h"
#include "cuda_profiler_api.h"
#include "state/Device.h"
#include "support/HandleTable.h"

#include <algorithm>
#include <cstdio>
#include <utility>

struct CUctx_st {
  int Device;
  bool IsPrimary;
  /// Whether nothing else was using the device, so that its end frees all.
  bool OwnsDevice = false;
  unsigned Retains = 0;
};

namespace gpucc::runtime {
namespace {

using Contexts = HandleTable<CUctx_st, cudaErrorDeviceUninitialized>;

struct DeviceContexts {
  CUcontext Primary = nullptr;
  unsigned Created = 0;
};

struct ContextStack {
  CUcontext Entries[64] = {};
  size_t Depth = 0;
};

} // namespace

static constinit DeviceContexts ContextsOf[MaxDevices];
static constinit thread_local ContextStack BoundContexts;

static CUcontext primaryContext(int Index) {
  requireDevice(Index);
  CUcontext &Primary = ContextsOf[Index].Primary;
  if (!Primary)
    Primary = Contexts::add(
        std::make_shared<CUctx_st>(CUctx_st{Index, /*IsPrimary=*/true}));
  return Primary;
}

static CUcontext currentContext() {
  ContextStack &Stack = BoundContexts;
  CUcontext Top = Stack.Depth ? Stack.Entries[Stack.Depth - 1] : nullptr;
  if (Contexts::contains(Top) && Top->Device == currentDevice())
    return Top;
  return thisThread().HasContext ? primaryContext(currentDevice()) : nullptr;
}

static void followTopContext() {
  ContextStack &Stack = BoundContexts;
  CUcontext Top = Stack.Depth ? Stack.Entries[Stack.Depth - 1] : nullptr;
  thisThread().HasContext = Contexts::contains(Top);
  if (thisThread().HasContext)
    thisThread().CurrentDevice = Top->Device;
}

/// Makes the context that the runtime API chose an entry of the stack.
static void adoptCurrentContext() {
  ContextStack &Stack = BoundContexts;
  if (CUcontext Current = currentContext()) {
    Stack.Depth = std::max<size_t>(Stack.Depth, 1);
    Stack.Entries[Stack.Depth - 1] = Current;
  }
}

static void pushContext(CUcontext Handle) {
  ContextStack &Stack = BoundContexts;
  adoptCurrentContext();
  require(Stack.Depth < std::size(Stack.Entries), cudaErrorMemoryAllocation);
  Stack.Entries[Stack.Depth++] = &Contexts::get(Handle);
  followTopContext();
}

static CUcontext popContext() {
  adoptCurrentContext();
  CUcontext Popped = BoundContexts.Depth
                         ? BoundContexts.Entries[--BoundContexts.Depth]
                         : nullptr;
  followTopContext();
  return Popped;
}

static CUresult toResult(cudaError_t Error) {
  switch (Error) {
  case cudaErrorInvalidPitchValue:
  case cudaErrorInvalidMemcpyDirection:
    return CUDA_ERROR_INVALID_VALUE;
  case cudaErrorInvalidDeviceFunction:
    return CUDA_ERROR_INVALID_HANDLE;
  default:
    return CUresult(Error);
  }
}

static CUresult translate(FunctionRef<cudaError_t()> Body) {
  cudaError_t Last = thisThread().LastError;
  bool WasInDriver = std::exchange(thisThread().IsInDriverCall, true);
  cudaError_t Error = Body();
  thisThread().IsInDriverCall = WasInDriver;
  thisThread().LastError = Last;
  return toResult(Error);
}

CUresult driverCall(FunctionRef<cudaError_t()> Body) {
  return hasRuntimeStarted() ? translate(Body) : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult contextCall(FunctionRef<cudaError_t()> Body) {
  return driverCall([&] {
    return thisThread().HasContext ? Body() : cudaErrorDeviceUninitialized;
  });
}

CUresult lockedDriverCall(FunctionRef<void()> Body, const char *Name) {
  return driverCall([&] { return apiQuery(Body, Name); });
}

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

static CUresult withDeviceOf(CUcontext Handle,
                             FunctionRef<cudaError_t(int)> Use) {
  int Index = 0;
  CUresult Result =
      lockedDriverCall([&] { Index = Contexts::get(Handle).Device; });
  return Result ? Result : contextCall([&] { return Use(Index); });
}

extern "C" {

CUresult cuInit(unsigned Flags) {
  return translate([&] { return apiQuery([&] { requireFlags(Flags, 0); }); });
}

CUresult cuDriverGetVersion(int *Version) {
  storeIfWanted(Version, CUDA_VERSION);
  return Version ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult Error, const char **Name) {
  if (!Name)
    return CUDA_ERROR_INVALID_VALUE;
  switch (Error) {
#define GPUCC_DRIVER_ERROR(Code)                                               \
  case Code:                                                                   \
    *Name = #Code;                                                             \
    return CUDA_SUCCESS;
#include "api/DriverErrorCodes.def"
  }
  *Name = nullptr;
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult Error, const char **Text) {
  CUresult Result = cuGetErrorName(Error, Text);
  if (Result == CUDA_SUCCESS)
    *Text = cudaGetErrorString(cudaError_t(Error));
  return Result;
}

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

CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Attribute,
                              CUdevice Index) {
  return driverCall([&] {
    return cudaDeviceGetAttribute(Value, cudaDeviceAttr(Attribute), Index);
  });
}

CUresult cuDeviceGetCount(int *Count) {
  return driverCall([&] { return cudaGetDeviceCount(Count); });
}

CUresult cuDeviceGetPCIBusId(char *Text, int Size, CUdevice Index) {
  return driverCall([&] { return cudaDeviceGetPCIBusId(Text, Size, Index); });
}

CUresult cuDeviceGetByPCIBusId(CUdevice *Index, const char *Text) {
  return driverCall([&] { return cudaDeviceGetByPCIBusId(Index, Text); });
}

CUresult cuDeviceCanAccessPeer(int *CanAccess, CUdevice Index, CUdevice Peer) {
  return driverCall(
      [&] { return cudaDeviceCanAccessPeer(CanAccess, Index, Peer); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *Result, CUdevice Index) {
  return lockedDriverCall([&] {
    CUcontext Primary = required(Result) = primaryContext(Index);
    ++Primary->Retains;
    device(Index).IsActive = true;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice Index) {
  return lockedDriverCall([&] {
    unsigned &Retains = primaryContext(Index)->Retains;
    require(Retains > 0, cudaErrorDeviceUninitialized);
    if (--Retains == 0 && !device(Index).IsRetainedByRuntime &&
        ContextsOf[Index].Created == 0)
      resetDevice(Index);
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice Index) {
  return lockedDriverCall([&] {
    requireDevice(Index);
    resetDevice(Index);
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice Index, unsigned Flags) {
  return lockedDriverCall([&] {
    requireFlags(Flags, CU_CTX_FLAGS_MASK);
    device(Index).Flags = Flags;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice Index, unsigned *Flags,
                                    int *IsActive) {
  return lockedDriverCall([&] {
    required(Flags) = device(Index).Flags;
    required(IsActive) = device(Index).IsActive;
  });
}

CUresult cuCtxCreate(CUcontext *Result, CUctxCreateParams *Wanted,
                     unsigned Flags, CUdevice Index) {
  return lockedDriverCall([&] {
    requireFlags(Flags, CU_CTX_FLAGS_MASK);
    if (Wanted && (Wanted->numExecAffinityParams != 0 || Wanted->cigParams))
      refuse("contexts on part of a device, or shared with graphics");
    required(Result) = Contexts::add(std::make_shared<CUctx_st>(
        CUctx_st{Index, /*IsPrimary=*/false, !device(Index).IsActive}));
    ++ContextsOf[Index].Created;
    device(Index).IsActive = true;
    device(Index).Flags = Flags;
    pushContext(*Result);
  });
}

CUresult cuCtxDestroy(CUcontext Handle) {
  return lockedDriverCall([&] {
    CUctx_st Doomed = Contexts::get(Handle);
    require(!Doomed.IsPrimary, cudaErrorDeviceUninitialized);
    if (currentContext() == Handle)
      popContext();
    Contexts::remove(Handle);
    if (--ContextsOf[Doomed.Device].Created == 0 && Doomed.OwnsDevice &&
        primaryContext(Doomed.Device)->Retains == 0)
      resetDevice(Doomed.Device);
  });
}

CUresult cuCtxPushCurrent(CUcontext Handle) {
  return lockedDriverCall([&] { pushContext(Handle); });
}

CUresult cuCtxPopCurrent(CUcontext *Result) {
  return lockedDriverCall([&] {
    CUcontext Popped = popContext();
    storeIfWanted(Result, Popped);
    require(Popped != nullptr, cudaErrorDeviceUninitialized);
  });
}

CUresult cuCtxSetCurrent(CUcontext Handle) {
  return lockedDriverCall([&] {
    require(!Handle || Contexts::contains(Handle),
            cudaErrorDeviceUninitialized);
    popContext();
    if (Handle)
      pushContext(Handle);
  });
}

CUresult cuCtxGetCurrent(CUcontext *Result) {
  return lockedDriverCall([&] { required(Result) = currentContext(); });
}

CUresult cuCtxGetApiVersion(CUcontext Handle, unsigned *Version) {
  return lockedDriverCall([&] {
    Contexts::get(Handle ? Handle : currentContext());
    required(Version) = 3020;
  });
}

CUresult cuCtxEnablePeerAccess(CUcontext Peer, unsigned Flags) {
  return withDeviceOf(Peer, [&](int Index) {
    return cudaDeviceEnablePeerAccess(Index, Flags);
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext Peer) {
  return withDeviceOf(
      Peer, [](int Index) { return cudaDeviceDisablePeerAccess(Index); });
}

CUresult cuStreamGetCtx(CUstream Handle, CUcontext *Result) {
  int Index = 0;
  if (CUresult Failed =
          driverCall([&] { return cudaStreamGetDevice(Handle, &Index); }))
    return Failed;
  return lockedDriverCall([&] {
    required(Result) =
        Index == currentDevice() ? currentContext() : primaryContext(Index);
  });
}

CUresult cuLaunchKernel(CUfunction Kernel, unsigned GridX, unsigned GridY,
                        unsigned GridZ, unsigned BlockX, unsigned BlockY,
                        unsigned BlockZ, unsigned SharedBytes, CUstream Handle,
                        void **Arguments, void **Extra) {
  return contextCall([&] {
    return Extra ? apiCall([] { refuse("kernel arguments passed as 'extra'"); },
                           "cuLaunchKernel")
                 : cudaLaunchKernel(Kernel, {GridX, GridY, GridZ},
                                    {BlockX, BlockY, BlockZ}, Arguments,
                                    SharedBytes, Handle);
  });
}

GPUCC_FORWARD(cuProfilerStart(), cudaProfilerStart())
GPUCC_FORWARD(cuProfilerStop(), cudaProfilerStop())
GPUCC_FORWARD(cuCtxGetDevice(CUdevice *Index), cudaGetDevice(Index))
GPUCC_FORWARD(cuCtxGetFlags(unsigned *Flags), cudaGetDeviceFlags(Flags))
GPUCC_FORWARD(cuCtxSynchronize(), cudaDeviceSynchronize())
GPUCC_FORWARD(cuCtxSetLimit(CUlimit Limit, size_t Value),
              cudaDeviceSetLimit(cudaLimit(Limit), Value))
GPUCC_FORWARD(cuCtxGetLimit(size_t *Value, CUlimit Limit),
              cudaDeviceGetLimit(Value, cudaLimit(Limit)))
GPUCC_FORWARD(cuCtxSetCacheConfig(CUfunc_cache Config),
              cudaDeviceSetCacheConfig(cudaFuncCache(Config)))
GPUCC_FORWARD(
    cuCtxGetCacheConfig(CUfunc_cache *Config),
    cudaDeviceGetCacheConfig(reinterpret_cast<cudaFuncCache *>(Config)))
GPUCC_FORWARD(cuCtxGetStreamPriorityRange(int *Least, int *Greatest),
              cudaDeviceGetStreamPriorityRange(Least, Greatest))
GPUCC_FORWARD(cuStreamCreate(CUstream *Result, unsigned Flags),
              cudaStreamCreateWithFlags(Result, Flags))
GPUCC_FORWARD(cuStreamCreateWithPriority(CUstream *Result, unsigned Flags,
                                         int Priority),
              cudaStreamCreateWithPriority(Result, Flags, Priority))
GPUCC_FORWARD(cuStreamDestroy(CUstream Handle), cudaStreamDestroy(Handle))
GPUCC_FORWARD(cuStreamQuery(CUstream Handle), cudaStreamQuery(Handle))
GPUCC_FORWARD(cuStreamSynchronize(CUstream Handle),
              cudaStreamSynchronize(Handle))
GPUCC_FORWARD(cuStreamWaitEvent(CUstream Handle, CUevent Awaited,
                                unsigned Flags),
              cudaStreamWaitEvent(Handle, Awaited, Flags))
GPUCC_FORWARD(cuEventCreate(CUevent *Result, unsigned Flags),
              cudaEventCreateWithFlags(Result, Flags))
GPUCC_FORWARD(cuEventDestroy(CUevent Handle), cudaEventDestroy(Handle))
GPUCC_FORWARD(cuEventRecord(CUevent Handle, CUstream In),
              cudaEventRecord(Handle, In))
GPUCC_FORWARD(cuEventQuery(CUevent Handle), cudaEventQuery(Handle))
GPUCC_FORWARD(cuEventSynchronize(CUevent Handle), cudaEventSynchronize(Handle))
GPUCC_FORWARD(cuEventElapsedTime(float *Milliseconds, CUevent Start,
                                 CUevent End),
              cudaEventElapsedTime(Milliseconds, Start, End))
GPUCC_FORWARD(cuLaunchHostFunc(CUstream Handle, CUhostFn Function,
                               void *UserData),
              cudaLaunchHostFunc(Handle, Function, UserData))
}

} // namespace gpucc::runtime
