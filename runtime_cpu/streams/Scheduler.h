// Decides when queued commands start. A queue runs its commands in order, and a
// command may also wait for points in other queues.
#ifndef GPUCC_RUNTIME_STREAMS_SCHEDULER_H
#define GPUCC_RUNTIME_STREAMS_SCHEDULER_H

#include "streams/Command.h"
#include "support/CheckHooks.h"

#include <deque>
#include <list>
#include <map>
#include <optional>

namespace gpucc::runtime {

/// A point in a queue: the end of its first Count commands.
struct Marker {
  std::shared_ptr<Queue> Of;
  uint64_t Count = 0;
  check::SubmissionRef Order = nullptr;

  bool isReached() const;
};

struct Queue : std::enable_shared_from_this<Queue> {
  struct Entry {
    CommandPtr ToRun;
    /// Those that may not be reached yet, the first last.
    std::vector<Marker> After = {};
    check::SubmissionRef Order = nullptr;
    /// Whether another command put it here, so that markers do not count it.
    bool IsExpansion = false;
    unsigned Round = 0;
  };

  Marker end() { return {shared_from_this(), Submitted, LastOrder}; }
  bool isIdle() const { return Completed == Submitted; }

  /// Whether nobody need wait for it. The checker counts work that has merely
  /// happened to end as pending, until the host has waited for it.
  bool isSynchronized() const {
    return isIdle() && (!LastOrder || check::hostHasWaitedFor(*LastOrder));
  }

  check::SubmissionRef LastOrder;
  int Device = 0;
  /// Lower runs first.
  int Priority = 0;
  /// Whether it and the device's legacy default stream wait for each other.
  bool IsBlocking = false;
  uint64_t Submitted = 0, Completed = 0;
  std::deque<Entry> Entries;
  /// Of the first entry, once it has started.
  std::unique_ptr<Job> Running;
  uint64_t LastSearch = 0;
  /// When it was last submitted to, counting the submissions to all queues.
  uint64_t LastSubmission = 0;
  /// Its place among the queues that are not idle.
  std::optional<std::list<std::shared_ptr<Queue>>::iterator> AmongBusy;
  /// The queues that are held up until Completed reaches a count.
  std::multimap<uint64_t, Queue *> Dependents;
};

inline bool Marker::isReached() const { return !Of || Of->Completed >= Count; }

void submit(Queue &To, CommandPtr ToRun, std::vector<Marker> After = {});

/// The ends of a device's queues that are not synchronised.
std::vector<Marker> pendingWork(int Device);
/// Those of the blocking queues, less what the legacy queue already waits for.
std::vector<Marker> workBefore(const Queue &Legacy);

/// Releases the lock until the point is reached, so whatever the caller has
/// looked up may be gone afterwards. The thread runs what it waits for, and
/// nothing else: other work might in turn be waiting for this thread.
void waitFor(Marker Goal);
/// Whether the points are reached, which the host then knows.
bool pollFor(const std::vector<Marker> &Points);
void waitForDevice(int Device);
void waitForAllDevices();
/// Until no running job uses device memory. None starts while the lock is held.
void waitUntilMemoryIsUnused();

/// At exit: gives queued work a moment to end, then abandons it.
void stopScheduler();

} // namespace gpucc::runtime

#endif
