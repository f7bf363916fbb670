#include "streams/Capture.h"

#include "graphs/Graph.h"
#include "state/Device.h"
#include "streams/Event.h"
#include "support/Immortal.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace gpucc::runtime {

static auto &activeCaptures() {
  return immortal<std::vector<std::shared_ptr<Capture>>>();
}

[[noreturn]] static void invalidate(Capture &Broken, cudaError_t Error) {
  Broken.IsInvalidated = true;
  fail(Error);
}

static Capture &validCapture(Stream &Of) {
  Capture &Found = *Of.Capturing;
  require(!Found.IsInvalidated && Graphs::contains(Found.Target),
          cudaErrorStreamCaptureInvalidated);
  return Found;
}

static void joinCapture(Stream &New, const std::shared_ptr<Capture> &Joined) {
  New.Capturing = Joined;
  Joined->Members.push_back(New.shared_from_this());
}

void beginCapture(Stream &Origin, cudaGraph_t Target,
                  std::span<const cudaGraphNode_t> After,
                  cudaStreamCaptureMode Mode) {
  static constinit unsigned long long LastId = 0;
  require(unsigned(Mode) <= cudaStreamCaptureModeRelaxed);
  require(!Origin.IsLegacy, cudaErrorStreamCaptureUnsupported);
  require(!Origin.Capturing, cudaErrorIllegalState);
  Capture Begun = {++LastId, Target ? Target : &createGraph(), !Target, Mode,
                   &thisThread()};
  joinCapture(Origin, activeCaptures().emplace_back(
                          std::make_shared<Capture>(std::move(Begun))));
  Origin.CaptureEnds.assign(After.begin(), After.end());
}

/// Whether all that other streams captured leads to the origin's end.
static bool isJoined(const Capture &Ended, const Stream &Origin) {
  std::unordered_set<const Node *> Reached;
  std::vector<Node *> Pending = Origin.CaptureEnds;
  while (!Pending.empty()) {
    Node *Next = Pending.back();
    Pending.pop_back();
    if (Nodes::contains(Next) && Reached.insert(Next).second)
      for (const Edge &Incoming : Next->Dependencies)
        Pending.push_back(Incoming.From);
  }
  return std::ranges::all_of(
      Ended.Captured, [&](const Node *Each) { return Reached.contains(Each); });
}

static void dissolve(const std::shared_ptr<Capture> &Ended, bool Succeeded) {
  for (const auto &Member : std::exchange(Ended->Members, {})) {
    static_cast<Stream &>(*Member).Capturing = nullptr;
    static_cast<Stream &>(*Member).CaptureEnds.clear();
  }
  std::erase(activeCaptures(), Ended);
  if (!Succeeded && Ended->OwnsTarget && Graphs::contains(Ended->Target))
    destroyGraph(*Ended->Target);
}

void abandonCapture(Stream &Origin) {
  if (auto Ended = Origin.Capturing;
      Ended && Ended->Members.front().get() == &Origin)
    dissolve(Ended, /*Succeeded=*/false);
}

void abandonCapturesOf(int Device, const Context *Owner) {
  for (const auto &Each : std::vector(activeCaptures())) {
    const auto *Origin = static_cast<Stream *>(Each->Members.front().get());
    // A thread's default stream has no handle.
    const Context *Own =
        Streams::contains(Origin) ? Streams::ownerOf(Origin) : nullptr;
    if (Origin->Device == Device && Own == Owner)
      dissolve(Each, /*Succeeded=*/false);
  }
}

cudaGraph_t endCapture(Stream &Origin) {
  require(Origin.Capturing != nullptr, cudaErrorIllegalState);
  std::shared_ptr<Capture> Ended = Origin.Capturing;
  if (Ended->Members.front().get() != &Origin)
    invalidate(*Ended, cudaErrorStreamCaptureUnmatched);

  cudaError_t Error = cudaSuccess;
  if (Ended->Mode != cudaStreamCaptureModeRelaxed &&
      Ended->Thread != &thisThread())
    Error = cudaErrorStreamCaptureWrongThread;
  else if (Ended->IsInvalidated || !Graphs::contains(Ended->Target))
    Error = cudaErrorStreamCaptureInvalidated;
  else if (!isJoined(*Ended, Origin))
    Error = cudaErrorStreamCaptureUnjoined;

  dissolve(Ended, /*Succeeded=*/Error == cudaSuccess);
  requireSuccess(Error);
  return Ended->Target;
}

void capture(Stream &In, CommandPtr Action) {
  Capture &Current = validCapture(In);
  requireDependencies(*Current.Target, In.CaptureEnds);
  Node &Added = addNode(*Current.Target, nodeFor(std::move(Action), In.Device),
                        In.CaptureEnds);
  In.CaptureEnds = {&Added};
  if (Current.Members.front().get() != &In)
    Current.Captured.push_back(&Added);
}

void captureRecord(Stream &In, Event &Recorded) {
  validCapture(In);
  Recorded = {.Device = Recorded.Device,
              .Flags = Recorded.Flags,
              .CapturedIn = In.Capturing,
              .CaptureEnds = In.CaptureEnds,
              .Peers = Recorded.Peers};
}

void captureWait(Stream &Waiting, const Event &Awaited) {
  const std::shared_ptr<Capture> &Source = Awaited.CapturedIn;
  if (!Source) {
    Capture &Current = validCapture(Waiting);
    if (Awaited.Point.Of)
      invalidate(Current, cudaErrorStreamCaptureIsolation);
    return;
  }
  require(!Source->Members.empty());
  if (Waiting.IsLegacy)
    invalidate(*Source, cudaErrorStreamCaptureImplicit);
  if (!Waiting.Capturing)
    joinCapture(Waiting, Source);
  if (Waiting.Capturing != Source) {
    Source->IsInvalidated = true;
    invalidate(*Waiting.Capturing, cudaErrorStreamCaptureMerge);
  }
  validCapture(Waiting);
  for (Node *Each : Awaited.CaptureEnds)
    if (std::ranges::count(Waiting.CaptureEnds, Each) == 0)
      Waiting.CaptureEnds.push_back(Each);
}

void forbidIfCapturing(Stream &Used) {
  if (Used.Capturing)
    invalidate(*Used.Capturing, cudaErrorStreamCaptureUnsupported);
}

void forbidIfCaptured(const Event &Used) {
  if (!Used.CapturedIn)
    return;
  require(!Used.CapturedIn->Members.empty());
  invalidate(*Used.CapturedIn, cudaErrorCapturedEvent);
}

static void forbidDuring(FunctionRef<bool(const Capture &)> Objects,
                         cudaError_t Error) {
  bool IsForbidden = false;
  for (const auto &Each : activeCaptures())
    if (Objects(*Each))
      IsForbidden = Each->IsInvalidated = true;
  require(!IsForbidden, Error);
}

static bool hasStreamOn(const Capture &Active, int Device, bool OnlyBlocking) {
  return std::ranges::any_of(Active.Members, [&](const auto &Each) {
    return Each->Device == Device && (Each->IsBlocking || !OnlyBlocking);
  });
}

bool blocksLegacyStream(int Device) {
  return std::ranges::any_of(activeCaptures(), [&](const auto &Each) {
    return hasStreamOn(*Each, Device, /*OnlyBlocking=*/true);
  });
}

void forbidLegacyStreamInCapture(int Device) {
  forbidDuring(
      [&](const Capture &Each) {
        return hasStreamOn(Each, Device, /*OnlyBlocking=*/true);
      },
      cudaErrorStreamCaptureImplicit);
}

void forbidDeviceSynchronizeInCapture(int Device) {
  forbidDuring(
      [&](const Capture &Each) {
        return hasStreamOn(Each, Device, /*OnlyBlocking=*/false);
      },
      cudaErrorStreamCaptureUnsupported);
}

void forbidUnsafeCallInCapture() {
  const ThreadState &Thread = thisThread();
  if (Thread.CaptureMode == cudaStreamCaptureModeRelaxed)
    return;
  forbidDuring(
      [&](const Capture &Each) {
        if (Each.Thread == &Thread)
          return Each.Mode != cudaStreamCaptureModeRelaxed;
        return Each.Mode == cudaStreamCaptureModeGlobal &&
               Thread.CaptureMode == cudaStreamCaptureModeGlobal;
      },
      cudaErrorStreamCaptureUnsupported);
}

} // namespace gpucc::runtime
