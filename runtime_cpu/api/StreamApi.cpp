// Streams, and their capture.
#include "api/Entry.h"
#include "graphs/Graph.h"
#include "state/Architecture.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Event.h"
#include "streams/HostCommand.h"
#include "streams/Pool.h"

#include <algorithm>
#include <utility>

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

static cudaStreamCaptureStatus captureStatus(const Stream &Of) {
  require(!Of.IsLegacy || !blocksLegacyStream(Of.Device),
          cudaErrorStreamCaptureImplicit);
  if (!Of.Capturing)
    return cudaStreamCaptureStatusNone;
  return Of.Capturing->IsInvalidated ? cudaStreamCaptureStatusInvalidated
                                     : cudaStreamCaptureStatusActive;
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

cudaError_t cudaStreamBeginCapture(cudaStream_t Handle,
                                   cudaStreamCaptureMode Mode) {
  return apiCall([&] { beginCapture(findStream(Handle), nullptr, {}, Mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(
    cudaStream_t Handle, cudaGraph_t Target, const cudaGraphNode_t *After,
    const cudaGraphEdgeData *, size_t Count, cudaStreamCaptureMode Mode) {
  return apiCall([&] {
    requireDependencies(Graphs::get(Target), {After, Count});
    beginCapture(findStream(Handle), Target, {After, Count}, Mode);
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t Handle, cudaGraph_t *Result) {
  return apiCall([&] {
    storeIfWanted(Result, nullptr);
    storeIfWanted(Result, endCapture(findStream(Handle)));
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *Mode) {
  return apiQuery([&] {
    require(required(Mode) <= cudaStreamCaptureModeRelaxed);
    std::swap(*Mode, thisThread().CaptureMode);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t Handle,
                                  cudaStreamCaptureStatus *Status) {
  return apiCall([&] { required(Status) = captureStatus(findStream(Handle)); });
}

cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t Handle, cudaStreamCaptureStatus *Status,
                         unsigned long long *Id, cudaGraph_t *Target,
                         const cudaGraphNode_t **Ends,
                         const cudaGraphEdgeData **Data, size_t *Count) {
  return apiCall([&] {
    const Stream &Of = findStream(Handle);
    required(Status) = captureStatus(Of);
    if (*Status != cudaStreamCaptureStatusActive)
      return;
    // Nodes never overlap, so capture keeps only the default kind of edge.
    Of.Capturing->DefaultEdges.resize(
        std::max(Of.Capturing->DefaultEdges.size(), Of.CaptureEnds.size()));
    storeIfWanted(Id, Of.Capturing->Id);
    storeIfWanted(Target, Of.Capturing->Target);
    storeIfWanted(Ends, Of.CaptureEnds.data());
    storeIfWanted(Data, Of.Capturing->DefaultEdges.data());
    storeIfWanted(Count, Of.CaptureEnds.size());
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t Handle,
                                                cudaGraphNode_t *After,
                                                const cudaGraphEdgeData *,
                                                size_t Count, unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaStreamSetCaptureDependencies);
    Stream &Of = findStream(Handle);
    require(Of.Capturing != nullptr, cudaErrorIllegalState);
    requireDependencies(Graphs::get(Of.Capturing->Target), {After, Count});
    // After may point into the old list.
    std::vector<Node *> Ends = Flags ? std::vector<Node *>() : Of.CaptureEnds;
    for (Node *Each : std::span(After, Count))
      if (std::ranges::count(Ends, Each) == 0)
        Ends.push_back(Each);
    Of.CaptureEnds = std::move(Ends);
  });
}
}

} // namespace gpucc::runtime
