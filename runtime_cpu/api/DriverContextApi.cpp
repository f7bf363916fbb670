// The driver API: contexts.
#include "api/Contexts.h"
#include "api/Driver.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Event.h"

#include <vector>

namespace gpucc::runtime {
namespace {

/// What lies below a thread's current context.
struct SuspendedContexts : std::vector<Context *> {};

} // namespace

static void makeCurrent(Context *Chosen) {
  activeContext() = Chosen;
  if (Chosen)
    thisThread().CurrentDevice = Chosen->Device;
}

static void pushContext(Context &Pushed) {
  if (activeContext())
    ofThisThread<SuspendedContexts>().push_back(activeContext());
  makeCurrent(&Pushed);
}

static void popContext() {
  auto &Suspended = ofThisThread<SuspendedContexts>();
  makeCurrent(Suspended.empty() ? nullptr : Suspended.back());
  if (!Suspended.empty())
    Suspended.pop_back();
}

static Context &liveContext(CUcontext Handle) {
  Context &Found = findContext(Handle);
  require(Found.IsActive, cudaErrorContextIsDestroyed);
  return Found;
}

static Context &givenOrCurrent(CUcontext Handle) {
  return liveContext(Handle ? Handle : activeContext());
}

static void destroyContext(Context &Doomed) {
  require(!Doomed.IsPrimary && Doomed.IsActive, cudaErrorDeviceUninitialized);
  if (activeContext() == &Doomed)
    popContext();
  endContext(Doomed);
}

/// Runs calls of the runtime API while another context is current.
static CUresult inContext(CUcontext Handle, FunctionRef<cudaError_t()> Body) {
  Context *Before = activeContext();
  const int DeviceBefore = currentDevice();
  if (CUresult Failed =
          lockedDriverCall([&] { makeCurrent(&givenOrCurrent(Handle)); }))
    return Failed;
  const CUresult Result = contextCall(Body);
  activeContext() = Before;
  thisThread().CurrentDevice = DeviceBefore;
  return Result;
}

static CUresult withDeviceOf(CUcontext Handle,
                             FunctionRef<cudaError_t(int)> Use) {
  int Index = 0;
  CUresult Result =
      lockedDriverCall([&] { Index = liveContext(Handle).Device; });
  return Result ? Result : contextCall([&] { return Use(Index); });
}

static Context &contextOf(CUstream Handle) {
  const Stream &Found = findStream(Handle);
  if (!Streams::contains(Handle))
    return givenOrCurrent(nullptr);
  Context *Owner = Streams::ownerOf(Handle);
  return Owner ? *Owner : primaryContext(Found.Device);
}

extern "C" {

CUresult cuDevicePrimaryCtxRetain(CUcontext *Result, CUdevice Index) {
  return lockedDriverCall([&] {
    Context &Primary = *(required(Result) = &primaryContext(Index));
    ++Primary.Retains;
    Primary.IsActive = true;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice Index) {
  return lockedDriverCall([&] {
    Context &Primary = primaryContext(Index);
    require(Primary.Retains > 0, cudaErrorDeviceUninitialized);
    if (--Primary.Retains == 0 && !Primary.IsRetainedByRuntime)
      endContext(Primary);
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice Index) {
  return lockedDriverCall([&] { endContext(primaryContext(Index)); });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice Index, unsigned Flags) {
  return lockedDriverCall([&] {
    requireContextFlags(Flags);
    primaryContext(Index).Flags = Flags;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice Index, unsigned *Flags,
                                    int *IsActive) {
  return lockedDriverCall([&] {
    required(Flags) = primaryContext(Index).Flags;
    required(IsActive) = primaryContext(Index).IsActive;
  });
}

CUresult cuCtxCreate(CUcontext *Result, CUctxCreateParams *Wanted,
                     unsigned Flags, CUdevice Index) {
  return lockedDriverCall([&] {
    require(Result != nullptr);
    requireContextFlags(Flags);
    if (Wanted && (Wanted->numExecAffinityParams != 0 || Wanted->cigParams))
      refuse("contexts on part of a device, or shared with graphics");
    *Result = &createContext(Index, Flags);
    pushContext(**Result);
  });
}

CUresult cuCtxDestroy(CUcontext Handle) {
  return lockedDriverCall(
      [&] { destroyContext(findContext(&required(Handle))); });
}

CUresult cuCtxAttach(CUcontext *Result, unsigned Flags) {
  return lockedDriverCall([&] {
    require(Result && Flags == 0);
    *Result = &givenOrCurrent(nullptr);
    (*Result)->Retains += !(*Result)->IsPrimary;
  });
}

CUresult cuCtxDetach(CUcontext Handle) {
  return lockedDriverCall([&] {
    Context &Current = givenOrCurrent(nullptr);
    require(Handle == &Current, cudaErrorDeviceUninitialized);
    if (!Current.IsPrimary && --Current.Retains == 0)
      destroyContext(Current);
  });
}

CUresult cuCtxPushCurrent(CUcontext Handle) {
  return lockedDriverCall([&] { pushContext(findContext(&required(Handle))); });
}

CUresult cuCtxPopCurrent(CUcontext *Result) {
  return lockedDriverCall([&] {
    storeIfWanted(Result, activeContext());
    require(activeContext() != nullptr, cudaErrorDeviceUninitialized);
    popContext();
  });
}

CUresult cuCtxSetCurrent(CUcontext Handle) {
  return lockedDriverCall([&] {
    if (Handle)
      makeCurrent(&findContext(Handle));
    else
      popContext();
  });
}

CUresult cuCtxGetCurrent(CUcontext *Result) {
  return driverCall([&] {
    storeIfWanted(Result, activeContext());
    return Result ? cudaSuccess : cudaErrorInvalidValue;
  });
}

CUresult cuCtxGetDevice_v2(CUdevice *Index, CUcontext Handle) {
  return lockedDriverCall([&] {
    required(Index) = findContext(Handle ? Handle : activeContext()).Device;
  });
}

CUresult cuCtxGetDevice(CUdevice *Index) {
  return cuCtxGetDevice_v2(Index, nullptr);
}

CUresult cuCtxGetFlags(unsigned *Flags) {
  return lockedDriverCall(
      [&] { required(Flags) = givenOrCurrent(nullptr).Flags; });
}

CUresult cuCtxSetFlags(unsigned Flags) {
  return lockedContextCall([&] {
    requireContextFlags(Flags);
    activeContext()->Flags = Flags;
  });
}

CUresult cuCtxGetId(CUcontext Handle, unsigned long long *Id) {
  static constinit unsigned long long LastId = 0;
  return lockedDriverCall([&] {
    Context &Found = givenOrCurrent(Handle);
    required(Id) = Found.Id = Found.Id ? Found.Id : ++LastId;
  });
}

CUresult cuCtxGetApiVersion(CUcontext Handle, unsigned *Version) {
  return lockedDriverCall([&] {
    require(findContext(Handle ? Handle : activeContext()).IsActive,
            cudaErrorDeviceUninitialized);
    required(Version) = 3020;
  });
}

CUresult cuCtxSynchronize_v2(CUcontext Handle) {
  return inContext(Handle, [] { return cudaDeviceSynchronize(); });
}

CUresult cuCtxRecordEvent(CUcontext Handle, CUevent Recorded) {
  return lockedDriverCall([&] {
    const int Device = givenOrCurrent(Handle).Device;
    require(Events::get(Recorded).Device == Device,
            cudaErrorInvalidResourceHandle);
    forbidDeviceSynchronizeInCapture(Device);
    const auto Joining = std::make_shared<Stream>(Device, /*Blocks=*/false);
    append(*Joining, std::make_shared<Command>(), pendingWork(Device));
    issue(*Joining, std::make_shared<EventCommand>(cudaGraphNodeTypeEventRecord,
                                                   Recorded));
  });
}

// The host waits, which holds back all later work, in any stream.
CUresult cuCtxWaitEvent(CUcontext Handle, CUevent Awaited) {
  return inContext(Handle, [&] { return cudaEventSynchronize(Awaited); });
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
  return lockedDriverCall([&] { required(Result) = &contextOf(Handle); });
}

CUresult cuStreamGetCtx_v2(CUstream Handle, CUcontext *Result,
                           CUgreenCtx *Green) {
  return lockedDriverCall([&] {
    storeIfWanted(Result, &contextOf(Handle));
    storeIfWanted(Green, nullptr);
  });
}

CUresult cuStreamGetGreenCtx(CUstream Handle, CUgreenCtx *Green) {
  return Green ? cuStreamGetCtx_v2(Handle, nullptr, Green)
               : CUDA_ERROR_INVALID_VALUE;
}
}

} // namespace gpucc::runtime
