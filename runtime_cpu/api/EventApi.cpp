// Events.
#include "api/Entry.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Event.h"
#include "streams/Pool.h"

namespace gpucc::runtime {

static const Event &awaitedEvent(cudaEvent_t Handle) {
  const Event &Found = Events::get(Handle);
  forbidIfCaptured(Found);
  forbidUnsafeCallInCapture();
  return Found;
}

extern "C" {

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
    require(Recorded.Device == In.Device &&
                Events::ownerOf(Handle) == ownerOfStream(StreamHandle),
            cudaErrorInvalidResourceHandle);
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
  return apiPoll([&] {
    const Event &Awaited = awaitedEvent(Handle);
    return (!Awaited.Peers || Awaited.Peers->areDone()) &&
           pollFor({Awaited.Point});
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t Handle) {
  return apiCall([&] {
    const Event &Awaited = awaitedEvent(Handle);
    const Queue *RecordedIn = Awaited.Point.Of.get();
    std::shared_ptr<EventPeers> Peers = Awaited.Peers;
    synchronize({Awaited.Point}, Awaited.Device);
    if (Peers)
      Peers->wait();
    if (RecordedIn)
      trimPools(RecordedIn);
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
}

} // namespace gpucc::runtime
