#ifndef GPUCC_RUNTIME_STREAMS_EVENT_H
#define GPUCC_RUNTIME_STREAMS_EVENT_H

#include "streams/Stream.h"

namespace gpucc::runtime {

/// The other processes that record an event or wait for it.
struct EventPeers {
  virtual ~EventPeers() = default;
  /// Tells them of the event's latest record.
  virtual void announce(const CUevent_st &Recorded) = 0;

  // These concern the latest record of any process.
  virtual void holdUp(Stream &Waiting) = 0;
  virtual bool areDone() = 0;
  /// Releases the lock meanwhile.
  virtual void wait() = 0;
};

} // namespace gpucc::runtime

struct CUevent_st {
  int Device;
  unsigned Flags;

  /// Where it was last recorded, and when that point was reached.
  gpucc::runtime::Marker Point = {};
  std::shared_ptr<gpucc::runtime::Nanoseconds> Time = nullptr;

  /// Instead, if that was in a stream that was capturing.
  std::shared_ptr<gpucc::runtime::Capture> CapturedIn = nullptr;
  std::vector<cudaGraphNode_t> CaptureEnds = {};

  std::shared_ptr<gpucc::runtime::EventPeers> Peers = nullptr;
};

namespace gpucc::runtime {

using Event = CUevent_st;
using Events = HandleTable<Event>;

/// Records an event, or waits for it, as of the time when it is queued.
class EventCommand final : public Command {
public:
  /// The type is that of an event record node or an event wait node.
  EventCommand(cudaGraphNodeType Type, cudaEvent_t Handle)
      : Type(Type), Target(Events::share(Handle)) {}

  cudaEvent_t event() const { return Target.get(); }
  cudaGraphNodeType type() const override { return Type; }
  void enqueue(Stream &To, CommandPtr Self) const override;

private:
  cudaGraphNodeType Type;
  std::shared_ptr<Event> Target;
};

} // namespace gpucc::runtime

#endif
