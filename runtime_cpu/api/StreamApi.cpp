// Streams.
#include "api/Entry.h"
#include "state/Architecture.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Event.h"
#include "streams/HostCommand.h"
#include "streams/Pool.h"

#include <algorithm>
#include <atomic>

namespace gpucc::runtime {

static int clampPriority(int Priority) {
  return std::clamp(Priority, GreatestStreamPriority, LeastStreamPriority);
}

static void requireStreamAttribute(cudaLaunchAttributeID Id) {
  require(Id == cudaStreamAttributeAccessPolicyWindow ||
          Id == cudaStreamAttributeSynchronizationPolicy ||
          Id == cudaStreamAttributePriority ||
          Id == cudaStreamAttributeMemSyncDomain ||
          Id == cudaStreamAttributeMemSyncDomainMap);
}

static void requireValid(cudaLaunchAttributeID Id,
                         const cudaLaunchAttributeValue &Value) {
  if (Id == cudaStreamAttributeSynchronizationPolicy)
    require(unsigned(Value.syncPolicy) <= cudaSyncPolicyBlockingSync);
  if (const cudaAccessPolicyWindow &Window = Value.accessPolicyWindow;
      Id == cudaStreamAttributeAccessPolicyWindow)
    require(Window.num_bytes <= MaxAccessPolicyWindowBytes &&
            Window.hitRatio >= 0 && Window.hitRatio <= 1);
}

static Stream &awaitedStream(cudaStream_t Handle) {
  Stream &Found = useStream(Handle);
  forbidIfCapturing(Found);
  forbidUnsafeCallInCapture();
  return Found;
}

extern "C" {

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Result, unsigned Flags,
                                         int Priority) {
  return apiCall([&] {
    require(Result != nullptr);
    requireFlags(Flags, cudaStreamNonBlocking);
    *Result = Streams::add(std::make_shared<Stream>(
        currentDevice(), Flags != cudaStreamNonBlocking));
    (*Result)->Priority = clampPriority(Priority);
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Result, unsigned Flags) {
  return cudaStreamCreateWithPriority(Result, Flags, LeastStreamPriority);
}

cudaError_t cudaStreamCreate(cudaStream_t *Result) {
  return cudaStreamCreateWithFlags(Result, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t Handle) {
  return apiCall([&] {
    abandonCapture(Streams::get(Handle));
    Streams::remove(Handle);
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t Handle, int *Priority) {
  return apiCall([&] { required(Priority) = findStream(Handle).Priority; });
}

cudaError_t cudaStreamGetFlags(cudaStream_t Handle, unsigned *Flags) {
  return apiCall([&] {
    const Stream &Found = findStream(Handle);
    required(Flags) = Found.IsBlocking || Found.IsLegacy
                          ? cudaStreamDefault
                          : cudaStreamNonBlocking;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t Handle, unsigned long long *Id) {
  return apiCall([&] { required(Id) = findStream(Handle).Id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t Handle, int *Index) {
  return apiCall([&] { required(Index) = findStream(Handle).Device; });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t Handle,
                                   cudaLaunchAttributeID Id,
                                   cudaLaunchAttributeValue *Value) {
  return apiCall([&] {
    requireStreamAttribute(Id);
    Stream &Found = findStream(Handle);
    required(Value) = Found.Attributes[Id];
    if (Id == cudaStreamAttributePriority)
      Value->priority = Found.Priority;
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t Handle,
                                   cudaLaunchAttributeID Id,
                                   const cudaLaunchAttributeValue *Value) {
  return apiCall([&] {
    requireStreamAttribute(Id);
    Stream &Found = findStream(Handle);
    requireValid(Id, required(Value));
    Found.Attributes[Id] = *Value;
    if (Id == cudaStreamAttributePriority)
      Found.Priority = clampPriority(Value->priority);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t To, cudaStream_t From) {
  return apiCall([&] {
    findStream(To).Attributes = findStream(From).Attributes;
    findStream(To).Priority = findStream(From).Priority;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t Handle) {
  return apiCall([&] {
    Stream &Awaited = awaitedStream(Handle);
    synchronize(Awaited);
    trimPools(&Awaited);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t Handle) {
  return apiPoll([&] { return pollFor(streamWork(awaitedStream(Handle))); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t Handle, cudaEvent_t EventHandle,
                                unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaEventWaitExternal);
    Stream &Waiting = useStream(Handle);
    const Event &Awaited = Events::get(EventHandle);
    require(!Flags || Waiting.Capturing, cudaErrorIllegalState);
    if (!Flags && (Waiting.Capturing || Awaited.CapturedIn))
      captureWait(Waiting, Awaited);
    else
      issue(Waiting, std::make_shared<EventCommand>(cudaGraphNodeTypeWaitEvent,
                                                    EventHandle));
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t Handle, cudaHostFn_t Function,
                               void *UserData) {
  return apiCall([&] {
    require(Function != nullptr);
    issue(useStream(Handle), std::make_shared<HostCommand>(
                                 cudaHostNodeParams{Function, UserData}));
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t Handle,
                                  cudaStreamCallback_t Callback, void *UserData,
                                  unsigned Flags) {
  return apiCall([&] {
    require(Callback && Flags == 0);
    Stream &To = useStream(Handle);
    forbidIfCapturing(To);
    issue(To, std::make_shared<CallbackCommand>(Callback, Handle, UserData));
  });
}
}

} // namespace gpucc::runtime
