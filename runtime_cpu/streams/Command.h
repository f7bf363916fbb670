#ifndef GPUCC_RUNTIME_STREAMS_COMMAND_H
#define GPUCC_RUNTIME_STREAMS_COMMAND_H

#include "driver_types.h"
#include "support/Lock.h"

#include <climits>
#include <memory>
#include <optional>
#include <vector>

namespace gpucc::runtime {

struct Queue;
class Command;
class JobSlot;
using CommandPtr = std::shared_ptr<const Command>;
using CommandList = std::vector<CommandPtr>;

/// A command while it runs. All but work() happens under the runtime's lock.
class Job {
public:
  virtual ~Job() = default;

  /// Takes parts of the job until none is left. Up to Width threads call it at
  /// once, and one alone can do all of it.
  virtual void work() = 0;
  /// Once every call of work() has returned. An error becomes sticky.
  virtual cudaError_t finish() { return cudaSuccess; }
  /// After finish(): commands that must end before this one counts as ended.
  virtual CommandList takeChildren() { return {}; }
  /// Asks work() to return soon, because the process is exiting.
  virtual void cancel() {}

  unsigned Width = 1;
  /// Whether it is long enough to be worth waking other threads at once.
  bool IsLong = false;
  /// If so, how many are worth it.
  unsigned UsefulWidth = UINT_MAX;
  /// It may block, as the program's own code may, and so has a thread to
  /// itself.
  bool IsHostFunction = false;
  bool UsesDeviceMemory = true;

  // The rest is for the scheduler.

  /// Null for a job that another job started.
  Queue *Owner = nullptr;
  /// Called when the last worker has left a job that has an owner.
  void (*Complete)(Job &Ended) = nullptr;
  /// Lower goes first. A nested job holds up a thread that is running already.
  int Priority = INT_MIN;
  /// Where workers join it. Null before and after that.
  JobSlot *Slot = nullptr;
  /// A job that one of its workers has started and waits for.
  Job *Nested = nullptr;
  /// When the watchdog first found it without a worker.
  Nanoseconds OverdueSince = 0;
  /// Its priority and its position, while it is in the backlog.
  std::optional<std::pair<int, uint64_t>> BacklogPlace;
  /// It has waited so long that it gets a thread though all cores are busy.
  bool IsStarved = false;
};

/// Something for a stream to do. It never changes, so graphs can share it and
/// run it many times.
class Command {
public:
  virtual ~Command() = default;

  /// The node that it becomes in a graph.
  virtual cudaGraphNodeType type() const { return cudaGraphNodeTypeEmpty; }

  /// Queues Self, which is this command.
  virtual void enqueue(CUstream_st &Stream, CommandPtr Self) const;

  // When its turn has come:

  virtual bool canStart(int /*Device*/) const { return true; }
  /// Commands to run in its place, after which it is asked again with the next
  /// round; null when there are no more.
  virtual const CommandList *expand(unsigned /*Round*/) const {
    return nullptr;
  }
  /// Null if that was all there was to do.
  virtual std::unique_ptr<Job> start(int /*Device*/) const { return nullptr; }
  /// Whether it starts even after a kernel on the device has failed.
  virtual bool outlivesFailure() const { return false; }
};

} // namespace gpucc::runtime

#endif
