#include "streams/Stream.h"

#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Workers.h"
#include "support/Immortal.h"
#include "support/Inline.h"

#include <array>

using namespace gpucc::runtime;

CUstream_st::CUstream_st(int OnDevice, bool Blocks) {
  static constinit unsigned long long LastId = 0;
  Id = ++LastId;
  Device = OnDevice;
  IsBlocking = Blocks;
}

namespace gpucc::runtime {

using StreamOfEachDevice = std::array<std::shared_ptr<Stream>, MaxDevices>;

namespace {

struct OwnStreams {
  ~OwnStreams() {
    Locked WhileDeleting;
    OnDevice = {};
  }
  StreamOfEachDevice OnDevice;
};

} // namespace

Stream &legacyStream(int Device) {
  auto &Slot = immortal<StreamOfEachDevice>()[Device];
  if (!Slot) {
    Slot = std::make_shared<Stream>(Device, /*Blocks=*/false);
    Slot->IsLegacy = true;
  }
  return *Slot;
}

static Stream &threadStream(int Device) {
  auto &Slot = ofThisThread<OwnStreams>().OnDevice[Device];
  if (!Slot)
    Slot = std::make_shared<Stream>(Device, /*Blocks=*/true);
  return *Slot;
}

Stream &findStream(cudaStream_t Handle) {
  if (!Handle)
    Handle = thisThread().DefaultsToOwnStream ? cudaStreamPerThread
                                              : cudaStreamLegacy;
  if (Handle == cudaStreamLegacy)
    return legacyStream(currentDevice());
  if (Handle == cudaStreamPerThread)
    return threadStream(currentDevice());
  return Streams::get(Handle);
}

Stream &useStream(cudaStream_t Handle) {
  Stream &Found = findStream(Handle);
  if (Found.IsLegacy)
    forbidLegacyStreamInCapture(Found.Device);
  return Found;
}

void Command::enqueue(Stream &To, CommandPtr Self) const {
  append(To, std::move(Self));
}

void issue(Stream &To, CommandPtr ToRun) {
  if (To.Capturing) {
    capture(To, std::move(ToRun));
    return;
  }
  const Command &Issued = *ToRun;
  Issued.enqueue(To, std::move(ToRun));
  limitQueue(To);
}

void limitQueue(Stream &Of) {
  constexpr uint64_t LongestQueue = 4096;
  if (Of.Submitted - Of.Completed > LongestQueue)
    waitFor({Of.shared_from_this(), Of.Submitted - LongestQueue / 2});
}

static std::vector<Marker> implicitDependencies(Stream &Of) {
  if (Of.IsLegacy)
    return workBefore(Of);
  if (Stream &Legacy = legacyStream(Of.Device);
      Of.IsBlocking && !Legacy.isSynchronized())
    return {Legacy.end()};
  return {};
}

void append(Stream &To, CommandPtr ToRun, std::vector<Marker> After) {
  for (Marker &Implicit : implicitDependencies(To))
    After.push_back(std::move(Implicit));
  submit(To, std::move(ToRun), std::move(After));
}

void makeWait(Stream &Waiting, const Marker &Point) {
  if ((!Point.isReached() || Point.Order) && Point.Of.get() != &Waiting)
    append(Waiting, std::make_shared<Command>(), {Point});
}

std::vector<Marker> streamWork(Stream &Of) {
  std::vector<Marker> Ends;
  if (Of.IsLegacy)
    Ends = implicitDependencies(Of);
  if (!Of.isSynchronized())
    Ends.push_back(Of.end());
  return Ends;
}

GPUCC_ABOVE_FIBER void synchronize(std::vector<Marker> With, int Device) {
  for (Marker &End : With)
    waitFor(std::move(End));
  showDeviceOutput();
  requireSuccess(device(Device).StickyError);
}

void synchronize(Stream &With) {
  forbidIfCapturing(With);
  synchronize(streamWork(With), With.Device);
}

} // namespace gpucc::runtime
