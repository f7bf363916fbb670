// Streams and events.
#include "api/Entry.h"
#include "gpucc/library_call.h"
#include "graphs/Capture.h"
#include "memory/HostAccessGuard.h"
#include "state/Architecture.h"
#include "state/Device.h"
#include "streams/HostCommand.h"
#include "streams/Workers.h"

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

static Stream &awaitedStream(cudaStream_t Handle) {
  Stream &Found = useStream(Handle);
  forbidIfCapturing(Found);
  forbidUnsafeCallInCapture();
  return Found;
}

static const Event &awaitedEvent(cudaEvent_t Handle) {
  const Event &Found = Events::get(Handle);
  forbidIfCaptured(Found);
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
    Found.Attributes[Id] = required(Value);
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
  return apiCall([&] { synchronize(awaitedStream(Handle)); });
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

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Result, unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaEventBlockingSync | cudaEventDisableTiming |
                            cudaEventInterprocess);
    require(Result && (!(Flags & cudaEventInterprocess) ||
                       Flags & cudaEventDisableTiming));
    *Result =
        Events::add(std::make_shared<Event>(Event{currentDevice(), Flags}));
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *Result) {
  return cudaEventCreateWithFlags(Result, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t Handle) {
  return apiCall([&] { Events::remove(Handle); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t Handle,
                                     cudaStream_t StreamHandle,
                                     unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaEventRecordExternal);
    Stream &In = useStream(StreamHandle);
    Event &Recorded = Events::get(Handle);
    require(Recorded.Device == In.Device, cudaErrorInvalidResourceHandle);
    require(!Flags || In.Capturing, cudaErrorIllegalState);
    if (In.Capturing && !Flags)
      captureRecord(In, Recorded);
    else
      issue(In, std::make_shared<EventCommand>(cudaGraphNodeTypeEventRecord,
                                               Handle));
  });
}

cudaError_t cudaEventRecord(cudaEvent_t Handle, cudaStream_t StreamHandle) {
  return cudaEventRecordWithFlags(Handle, StreamHandle, cudaEventRecordDefault);
}

cudaError_t cudaEventQuery(cudaEvent_t Handle) {
  return apiPoll([&] { return pollFor({awaitedEvent(Handle).Point}); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t Handle) {
  return apiCall([&] {
    const Event &Awaited = awaitedEvent(Handle);
    synchronize({Awaited.Point}, Awaited.Device);
  });
}

cudaError_t cudaEventElapsedTime(float *Milliseconds, cudaEvent_t StartHandle,
                                 cudaEvent_t EndHandle) {
  return apiPoll([&] {
    require(Milliseconds != nullptr);
    const Event &Start = awaitedEvent(StartHandle),
                &End = awaitedEvent(EndHandle);
    require(Start.Time && End.Time && Start.Device == End.Device &&
                !((Start.Flags | End.Flags) & cudaEventDisableTiming),
            cudaErrorInvalidResourceHandle);
    if (!Start.Point.isReached() || !End.Point.isReached())
      return false;
    *Milliseconds = double(*End.Time - *Start.Time) / Millisecond;
    return true;
  });
}

cudaError_t __gpucc_enqueue_library_call(cudaStream_t Handle,
                                         cudaError_t (*Run)(void *),
                                         void *Payload, cudaHostFn_t Destroy) {
  std::shared_ptr<void> Owned(Payload, Destroy ? Destroy : [](void *) {});
  return apiCall([&] {
    issue(useStream(Handle),
          std::make_shared<LibraryCommand>(Run, std::move(Owned)));
  });
}

void __gpucc_parallel_for(size_t Count, void (*Body)(size_t, size_t, void *),
                          void *Context) {
  // Several parts for each worker, since some start late.
  size_t Part = std::max<size_t>(Count / (8 * settings().Workers), 1);
  std::atomic<size_t> Next = 0;
  runInParallel(
      [&] {
        for (size_t Begin; (Begin = Next.fetch_add(Part)) < Count;)
          Body(Begin, std::min(Begin + Part, Count), Context);
      },
      std::min<size_t>(Count, settings().Workers));
}

unsigned __gpucc_worker_count() { return settings().Workers; }

void __gpucc_allow_device_access() { setDeviceAccess(true); }
}

} // namespace gpucc::runtime
