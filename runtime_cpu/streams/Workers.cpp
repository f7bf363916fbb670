#include "streams/Workers.h"

#include "execution/DeviceOutput.h"
#include "execution/Signals.h"
#include "memory/HostAccessGuard.h"
#include "streams/JobSlots.h"
#include "streams/ThreadSources.h"
#include "streams/Watchdog.h"
#include "support/EventCount.h"
#include "support/Immortal.h"
#include "support/Inline.h"
#include "support/Settings.h"

#include <algorithm>
#include <map>
#include <utility>

namespace gpucc::runtime {

static void runTbbWorker();
static void runSpareWorker();
static void runHostFunctions();
static bool inspectJobs();
static void showForgottenOutput();

namespace {

struct WorkerPool {
  // Workers read these without the lock.
  JobSlots Slots;
  EventCount Offers, Progress;
  /// TBB's and spare ones, whether they work or poll.
  alignas(CacheLineBytes) std::atomic<unsigned> ActiveWorkers = 0;
  /// Host threads that run what they wait for.
  std::atomic<unsigned> WorkingWaiters = 0;

  /// Jobs that wait for a slot, since slots are searched often.
  alignas(CacheLineBytes) std::map<std::pair<int, uint64_t>, Job *> Backlog;
  uint64_t Backlogged = 0;
  std::deque<Job *> HostFunctions;

  /// Made on a thread of the program: TBB loads libraries as it starts, and the
  /// program may hold the loader's lock while it waits for a job.
  std::optional<TbbThreads> Tbb;
  OwnThreads Spares{runSpareWorker}, ForHostFunctions{runHostFunctions};

  Watchdog Watch{inspectJobs, showForgottenOutput};
  /// The jobs up to this one will have been open for a whole tick at the next.
  uint64_t SequenceAtTick = 0;
  Nanoseconds LastStarved = 0;

  Signal WaitersWake;
  unsigned SleepingWaiters = 0;
};

class NestedJob final : public Job {
public:
  explicit NestedJob(FunctionRef<void()> Body) : Body(Body) {}
  void work() override { Body(); }

private:
  FunctionRef<void()> Body;
};

} // namespace

/// About what it costs to sleep and be woken.
static constexpr Nanoseconds PollingTime = 100 * Microsecond;
static constexpr Nanoseconds StarvationTime = 10 * Millisecond;

static thread_local constinit Job *CurrentJob = nullptr;

/// Outside the pool, which a signal handler may find half built.
static constinit std::atomic<bool> IsShuttingDown = false;

static WorkerPool &pool() { return immortal<WorkerPool>(); }

static unsigned busyCores() {
  return pool().ActiveWorkers + pool().WorkingWaiters;
}
static bool hasFreeCore() { return busyCores() < settings().Workers; }
static bool isOversubscribed() { return busyCores() > settings().Workers; }

static unsigned excess(unsigned Count, unsigned Over) {
  return Count - std::min(Count, Over);
}

/// The number of workers that the open jobs have or should have.
static unsigned totalDemand() {
  unsigned Demand = 0;
  pool().Slots.forEachOpen([&](JobSlot &Slot) { Demand += Slot.demand(); });
  return std::min(Demand, settings().Workers);
}

/// Tells the workers that poll, and adds TBB's until all but the given number
/// of places will be taken.
static void wakeTbbWorkers(unsigned LeftToHost) {
  WorkerPool &All = pool();
  All.Offers.advance();
  if (All.Tbb && hasFreeCore() && !IsShuttingDown)
    All.Tbb->request(excess(totalDemand(), LeftToHost));
}

/// For the jobs up to a sequence number. Spare workers make up for what TBB
/// cannot give.
static void wakeWorkersUpTo(uint64_t Sequence) {
  WorkerPool &All = pool();
  unsigned Missing = 0, Starved = 0;
  All.Slots.forEachOpen([&](JobSlot &Slot) {
    if (Slot.sequence() <= Sequence)
      Missing += Slot.missingWorkers();
    Starved += Slot.job()->IsStarved && Slot.isUnstarted();
  });
  if (Missing == 0)
    return;
  wakeTbbWorkers(All.WorkingWaiters);
  unsigned Coming = All.Tbb ? All.Tbb->expected() : 0;
  unsigned Short = excess(totalDemand(), Coming + busyCores());
  All.Spares.wake(std::max(Starved, std::min(Missing, Short)));
}

void wakeWorkers() { wakeWorkersUpTo(UINT64_MAX); }

static void armWatchdog() {
  WorkerPool &All = pool();
  if (!All.Watch.isTicking())
    All.SequenceAtTick = All.Slots.lastSequence();
  All.Watch.arm();
}

static void open(Job &Started) {
  WorkerPool &All = pool();
  if (Started.BacklogPlace)
    All.Backlog.erase(*std::exchange(Started.BacklogPlace, std::nullopt));
  bool IsShared = Started.IsLong && Started.Width > 1;
  // Or else each worker would, with a system call.
  if (IsShared)
    restoreSignalHandlers();
  All.Slots.open(Started);
  // A host thread usually comes to wait.
  if (IsShared)
    wakeTbbWorkers(std::max(All.WorkingWaiters.load(), 1U));
  armWatchdog();
}

/// Each job that has begun keeps a core busy, so there is always room for some
/// that have not.
static bool hasRoomForJob() {
  constexpr size_t MostUnstarted = 32;
  return pool().Slots.openCount() <
         settings().Workers + busyCores() + MostUnstarted;
}

static void openFromBacklog() {
  while (!pool().Backlog.empty() && hasRoomForJob())
    open(*pool().Backlog.begin()->second);
}

void offer(Job &Started) {
  WorkerPool &All = pool();
  if (!All.Tbb && !IsShuttingDown)
    All.Tbb.emplace(runTbbWorker);
  if (Started.IsHostFunction) {
    All.HostFunctions.push_back(&Started);
    All.ForHostFunctions.wake(All.HostFunctions.size());
  } else if (All.Backlog.empty() && hasRoomForJob()) {
    open(Started);
  } else {
    Started.BacklogPlace = {Started.Priority, ++All.Backlogged};
    All.Backlog.emplace(*Started.BacklogPlace, &Started);
    openFromBacklog();
  }
}

/// Without the lock. Returns whether this was the job's last worker, which must
/// then complete it.
GPUCC_ABOVE_FIBER static inline bool workAndLeave(JobSlot &Slot, Job &Joined) {
  Job *Outer = std::exchange(CurrentJob, &Joined);
  {
    DeviceAccess Allowed;
    Joined.work();
  }
  CurrentJob = Outer;
  return Slot.leave();
}

/// The same for a thread that holds the lock, which it releases meanwhile.
GPUCC_ABOVE_FIBER static inline bool joinAndWorkUnlocked(JobSlot &Slot) {
  // Before the lock is released, since the slot may then pass to another job.
  Job *Joined = Slot.join();
  Unlocked WhileWorking;
  return Joined && workAndLeave(Slot, *Joined);
}

static void complete(JobSlot &Slot) {
  Job &Ended = *Slot.job();
  pool().Slots.release(Slot);
  openFromBacklog();
  if (Ended.Complete)
    Ended.Complete(Ended);
  else
    announceProgress();
}

/// Without the lock. Returns whether there were any.
static bool runOpenJobs() {
  bool FoundAny = false;
  while (JobSlot *Slot = isOversubscribed() ? nullptr : pool().Slots.choose()) {
    FoundAny = true;
    if (Job *Joined = Slot->join(); Joined && workAndLeave(*Slot, *Joined)) {
      Locked WhileCompleting;
      complete(*Slot);
    }
  }
  return FoundAny;
}

static void runTbbWorker() {
  WorkerPool &All = pool();
  ++All.ActiveWorkers;
  for (Nanoseconds Deadline = 0;;) {
    uint64_t Seen = All.Offers.read();
    if (runOpenJobs() || Deadline == 0)
      Deadline = monotonicTime() + PollingTime;
    if (!isOversubscribed() && monotonicTime() < Deadline &&
        All.Offers.poll(Seen, Deadline))
      continue;
    // Under the lock, so that no offer counts on a worker that is leaving.
    Locked WhileLeaving;
    if (isOversubscribed() || !All.Slots.choose()) {
      --All.ActiveWorkers;
      All.Tbb->retire();
      return;
    }
  }
}

static void runSpareWorker() {
  WorkerPool &All = pool();
  ++All.ActiveWorkers;
  JobSlot *Starved = nullptr;
  All.Slots.forEachOpen([&](JobSlot &Slot) {
    if (Slot.job()->IsStarved && Slot.isUnstarted())
      Starved = &Slot;
  });
  if (Starved && joinAndWorkUnlocked(*Starved))
    complete(*Starved);
  while (!isOversubscribed() && All.Slots.choose()) {
    Unlocked WhileWorking;
    runOpenJobs();
  }
  --All.ActiveWorkers;
}

static void runHostFunctions() {
  for (auto &Waiting = pool().HostFunctions; !Waiting.empty();) {
    Job &Next = *Waiting.front();
    Waiting.pop_front();
    {
      Unlocked WhileCalling;
      DeviceAccess Denied(false);
      Next.work();
    }
    Next.Complete(Next);
    if (pool().SleepingWaiters == 0)
      wakeWorkers();
  }
}

/// Returns whether some job may need the watchdog again.
static bool inspectJobs() {
  WorkerPool &All = pool();
  openFromBacklog();
  uint64_t Overdue =
      std::exchange(All.SequenceAtTick, All.Slots.lastSequence());
  bool IsNeeded = Overdue != All.SequenceAtTick;
  Nanoseconds Now = monotonicTime();
  All.Slots.forEachOpen([&](JobSlot &Slot) {
    if (Slot.sequence() > Overdue)
      return;
    // Its estimate may have been wrong.
    Slot.widen();
    IsNeeded |= Slot.missingWorkers() > 0 && hasFreeCore();
    if (!Slot.isUnstarted())
      return;
    IsNeeded = true;
    Job &Waiting = *Slot.job();
    if (Waiting.OverdueSince == 0)
      Waiting.OverdueSince = Now;
    // The jobs that hold the cores may be waiting for this one. Letting in one
    // at a time keeps a crowd of streams from becoming a crowd of threads.
    if (Now - std::max(Waiting.OverdueSince, All.LastStarved) >
        StarvationTime) {
      Waiting.IsStarved = true;
      All.LastStarved = Now;
    }
  });
  wakeWorkersUpTo(Overdue);
  return IsNeeded;
}

static void showForgottenOutput() {
  if (!isShuttingDown())
    showDeviceOutput();
}

Job *jobForWaiter(Job &Awaited) {
  if (Awaited.BacklogPlace)
    return &Awaited;
  for (Job *Each = &Awaited; Each; Each = Each->Nested)
    if (const JobSlot *Slot = Each->Slot;
        Slot && Slot->missingWorkers() > 0 &&
        (Slot->isUnstarted() || hasFreeCore()))
      return Each;
  return nullptr;
}

GPUCC_ABOVE_FIBER void workOn(Job &Started) {
  WorkerPool &All = pool();
  auto CountWaiters = [&](int Change) {
    if (!CurrentJob)
      All.WorkingWaiters.store(All.WorkingWaiters + Change,
                               std::memory_order_relaxed);
  };
  CountWaiters(+1);
  if (Started.BacklogPlace)
    open(Started);
  JobSlot &Slot = *Started.Slot;
  bool IsLast = joinAndWorkUnlocked(Slot);
  CountWaiters(-1);
  if (IsLast)
    complete(Slot);
  else
    armWatchdog(); // To find a use for this core, if the thread moves on.
}

/// Releases the lock, and returns whether there was progress in time.
static bool pollForProgress() {
  const EventCount &Progress = pool().Progress;
  uint64_t Seen = Progress.read();
  {
    Unlocked WhilePolling;
    Progress.poll(Seen, monotonicTime() + PollingTime);
  }
  return Progress.read() != Seen;
}

void awaitProgress(Nanoseconds Deadline) {
  WorkerPool &All = pool();
  wakeWorkers();
  bool HasCoreToSpare = busyCores() > 0 && busyCores() + All.Spares.expected() <
                                               settings().Workers;
  if (HasCoreToSpare && pollForProgress())
    return;
  ++All.SleepingWaiters;
  if (Deadline)
    All.WaitersWake.waitUntil(Deadline);
  else
    All.WaitersWake.wait();
  --All.SleepingWaiters;
}

void announceProgress() {
  WorkerPool &All = pool();
  All.Progress.advance();
  if (All.SleepingWaiters > 0)
    All.WaitersWake.notifyAll();
  // A long job may have left output to show, or a core to fill.
  if (All.Slots.openCount() > 0 || hasDeviceOutput())
    armWatchdog();
}

void showDeviceOutput() {
  if (!hasDeviceOutput())
    return;
  Unlocked WhileWriting;
  flushDeviceOutput();
}

void beginShutdown() { IsShuttingDown = true; }

bool isShuttingDown() { return IsShuttingDown; }

void runInParallel(FunctionRef<void()> Work, unsigned Width) {
  NestedJob Nested(Work);
  Nested.Width = std::clamp(Width, 1U, settings().Workers);
  Nested.IsLong = true;
  Locked Throughout;
  open(Nested);
  Job *Parent = CurrentJob && !CurrentJob->Nested ? CurrentJob : nullptr;
  if (Parent)
    Parent->Nested = &Nested;
  announceProgress();
  workOn(Nested);
  // The others are on their last parts, so this thread keeps its core.
  while (Nested.Slot)
    if (!pollForProgress())
      awaitProgress();
  if (Parent)
    Parent->Nested = nullptr;
}

} // namespace gpucc::runtime
