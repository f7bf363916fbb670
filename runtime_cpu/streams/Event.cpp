#include "streams/Event.h"

#include "support/Time.h"

namespace gpucc::runtime {
namespace {

struct Timestamp final : Command {
  std::unique_ptr<Job> start(int) const override {
    Time = monotonicTime();
    return nullptr;
  }

  mutable Nanoseconds Time = 0;
};

} // namespace

void EventCommand::enqueue(Stream &To, CommandPtr) const {
  if (Type == cudaGraphNodeTypeWaitEvent) {
    makeWait(To, Target->Point);
    if (Target->Peers)
      Target->Peers->holdUp(To);
    return;
  }
  auto Stamp = std::make_shared<Timestamp>();
  append(To, Stamp);
  *Target = {.Device = Target->Device,
             .Flags = Target->Flags,
             .Point = To.end(),
             .Time = {Stamp, &Stamp->Time},
             .Peers = Target->Peers};
  if (Target->Peers)
    Target->Peers->announce(*Target);
}

} // namespace gpucc::runtime
