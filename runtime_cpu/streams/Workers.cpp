#include "streams/Workers.h"

#include "execution/DeviceOutput.h"
#include "memory/HostAccessGuard.h"
#include "support/Immortal.h"
#include "support/Settings.h"
#include "support/Threads.h"
#include "support/Time.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <utility>

namespace gpucc::runtime {
namespace {

/// A count that threads may poll without the lock.
struct alignas(64) EventCount {
  std::atomic<uint64_t> Count = 0;

  void advance() {
    Count.store(Count.load(std::memory_order_relaxed) + 1,
                std::memory_order_relaxed);
  }

  /// Releases the lock, and returns whether it advanced in time.
  bool watch(Nanoseconds Time) const {
    uint64_t Seen = Count.load(std::memory_order_relaxed);
    {
      Unlocked WhilePolling;
      Nanoseconds Deadline = monotonicTime() + Time;
      while (Count.load(std::memory_order_relaxed) == Seen &&
             monotonicTime() < Deadline)
        relaxProcessor();
    }
    return Count.load(std::memory_order_relaxed) != Seen;
  }
};

struct WorkerPool {
  EventCount Progress, LongJobOffered;

  /// The jobs that still have parts to take.
  std::vector<Job *> Open;
  /// Jobs that wait for a place among those, which are searched often.
  std::map<std::pair<int, uint64_t>, Job *> Backlog;
  uint64_t Backlogged = 0;
  /// Threads that occupy a core with a job.
  unsigned Working = 0;
  Nanoseconds LastOffer = 0, LastStarved = 0;

  Signal WaitersWake;
  unsigned SleepingWaiters = 0;

  std::unique_ptr<tbb::task_arena> Arena;
  unsigned Helpers = 0;
  /// The helpers that are polling, or that TBB has yet to send.
  unsigned FreeHelpers = 0;

  Signal RunnersWake;
  unsigned SleepingRunners = 0, PendingWakes = 0;
  /// Runners that have been woken or created and have not yet looked for work.
  unsigned CalledRunners = 0;

  Signal WatcherWakes;
  bool IsShuttingDown = false;
  bool HasWatcher = false, WatcherSleeps = false;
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
static constexpr Nanoseconds WatchInterval = Millisecond;
static constexpr Nanoseconds StarvationTime = 10 * Millisecond;
/// After this long, a GPU shows its output without a synchronisation.
static constexpr Nanoseconds OutputDelay = 100 * Millisecond;

static WorkerPool &workerPool() { return immortal<WorkerPool>(); }

static unsigned freeCores() {
  return settings().Workers -
         std::min(settings().Workers, workerPool().Working);
}

/// How many more threads the job could use.
static unsigned workersWanted(const Job &Started) {
  unsigned Places = Started.IsLong ? Started.Width : 1;
  return Places - std::min(Places, Started.Workers);
}

static bool needsOwnRunner(const Job &Started) {
  return Started.Workers == 0 && (Started.IsHostFunction || Started.IsStarved);
}

static bool hasRoomForJob() {
  constexpr size_t MostUnstarted = 32;
  return workerPool().Open.size() <
         settings().Workers + workerPool().Working + MostUnstarted;
}

static void takeFromBacklog(Job &Waiting) {
  workerPool().Backlog.erase(
      *std::exchange(Waiting.BacklogPlace, std::nullopt));
  workerPool().Open.push_back(&Waiting);
}

static void refillOpenJobs() {
  while (!workerPool().Backlog.empty() && hasRoomForJob())
    takeFromBacklog(*workerPool().Backlog.begin()->second);
}

bool waiterMayJoin(const Job &Started) {
  return !Started.IsHostFunction && workersWanted(Started) > 0 &&
         (Started.Workers == 0 || freeCores() > 0) &&
         (Started.BacklogPlace ||
          std::ranges::count(workerPool().Open, &Started) > 0);
}

void workOn(Job &Started) {
  static thread_local constinit bool IsWorking = false;
  bool TakesCore = !Started.IsHostFunction && !IsWorking;
  workerPool().Working += TakesCore;
  IsWorking |= TakesCore;
  ++Started.Workers;
  if (Started.BacklogPlace)
    takeFromBacklog(Started);
  refillOpenJobs();
  {
    Unlocked WhileWorking;
    DeviceAccess Access(!Started.IsHostFunction);
    Started.work();
  }
  IsWorking &= !TakesCore;
  workerPool().Working -= TakesCore;
  std::erase(workerPool().Open, &Started);
  refillOpenJobs();
  if (--Started.Workers == 0 && Started.Owner)
    Started.Complete(Started);
  else
    announceProgress();
}

static Job *chooseJob(bool IsRunner) {
  auto Rank = [](const Job *Each) {
    return std::pair(Each->Priority, Each->Workers);
  };
  Job *Best = nullptr;
  for (Job *Each : workerPool().Open) {
    if (IsRunner && needsOwnRunner(*Each))
      return Each;
    if (!Each->IsHostFunction && workersWanted(*Each) > 0 &&
        (!Best || Rank(Each) < Rank(Best)))
      Best = Each;
  }
  return freeCores() > 0 ? Best : nullptr;
}

static void actAsHelper() {
  adoptThread();
  Locked Throughout;
  WorkerPool &All = workerPool();
  do {
    --All.FreeHelpers;
    while (Job *Next = chooseJob(/*IsRunner=*/false))
      workOn(*Next);
    ++All.FreeHelpers;
  } while (All.LongJobOffered.watch(PollingTime));
  --All.FreeHelpers;
  --All.Helpers;
}

static void callHelpers(unsigned Wanted) {
  WorkerPool &All = workerPool();
  All.LongJobOffered.advance();
  if (All.FreeHelpers >= Wanted || All.Helpers + 1 >= settings().Workers ||
      isShuttingDown())
    return;
  if (!All.Arena) {
    MainThreadUnbound WhileTbbStarts;
    // The program may have limited TBB; runners then make up the difference.
    size_t Allowed = tbb::global_control::active_value(
        tbb::global_control::max_allowed_parallelism);
    All.Arena = std::make_unique<tbb::task_arena>(
        std::clamp<size_t>(Allowed, 1, settings().Workers));
    All.Arena->initialize();
  }
  // TBB's threads inherit the access of the thread that creates them, and they
  // run the program's tasks too.
  DeviceAccess Denied(false);
  for (; All.FreeHelpers < Wanted &&
         int(All.Helpers + 1) < All.Arena->max_concurrency();
       ++All.FreeHelpers, ++All.Helpers)
    All.Arena->enqueue([] { actAsHelper(); });
}

static void actAsRunner() {
  Locked Throughout;
  WorkerPool &All = workerPool();
  while (true) {
    --All.CalledRunners;
    while (Job *Next = chooseJob(/*IsRunner=*/true))
      workOn(*Next);
    ++All.SleepingRunners;
    do
      All.RunnersWake.wait();
    while (All.PendingWakes == 0);
    --All.PendingWakes;
  }
}

static void callRunners(unsigned Wanted) {
  for (WorkerPool &All = workerPool(); All.CalledRunners < Wanted;
       ++All.CalledRunners) {
    if (All.SleepingRunners == 0) {
      startThread(actAsRunner);
      continue;
    }
    --All.SleepingRunners;
    ++All.PendingWakes;
    All.RunnersWake.notifyOne();
  }
}

/// Calls runners for the jobs that were offered by a certain time.
static void wakeWorkersForJobsOfferedBy(Nanoseconds Time) {
  unsigned Missing = 0, OwnRunners = 0;
  for (const Job *Each : workerPool().Open) {
    if (needsOwnRunner(*Each))
      ++OwnRunners;
    else if (Each->OfferedAt <= Time)
      Missing += workersWanted(*Each);
  }
  callRunners(OwnRunners + std::min(Missing, freeCores()));
}

void wakeWorkers() { wakeWorkersForJobsOfferedBy(INT64_MAX); }

/// Returns whether any job still lacks a thread.
static bool inspectJobs(Nanoseconds Now) {
  WorkerPool &All = workerPool();
  Nanoseconds Overdue = Now - PollingTime;
  bool Lacking = false;
  for (Job *Each : All.Open) {
    // Its estimate may have been wrong.
    Each->IsLong |= Each->OfferedAt <= Overdue;
    Lacking |=
        Each->Workers == 0 || (workersWanted(*Each) > 0 && freeCores() > 0);
    // The jobs that hold the cores may be waiting for this one. Letting in one
    // at a time keeps a crowd of streams from becoming a crowd of threads.
    if (Each->Workers == 0 &&
        Now - std::max(Each->OfferedAt, All.LastStarved) > StarvationTime) {
      Each->IsStarved = true;
      All.LastStarved = Now;
    }
  }
  wakeWorkersForJobsOfferedBy(Overdue);
  return Lacking;
}

static void actAsWatcher() {
  Locked Throughout;
  WorkerPool &All = workerPool();
  while (true) {
    All.WatcherWakes.waitUntil(monotonicTime() + WatchInterval);
    Nanoseconds Now = monotonicTime();
    if (inspectJobs(Now) || Now - All.LastOffer < StarvationTime)
      continue;
    All.WatcherSleeps = true;
    All.WatcherWakes.waitUntil(Now + OutputDelay);
    if (All.WatcherSleeps && !isShuttingDown())
      showDeviceOutput();
    while (All.WatcherSleeps)
      All.WatcherWakes.wait();
  }
}

static void alertWatcher() {
  WorkerPool &All = workerPool();
  if (!std::exchange(All.HasWatcher, true))
    startThread(actAsWatcher);
  else if (std::exchange(All.WatcherSleeps, false))
    All.WatcherWakes.notifyOne();
}

void offer(Job &Started) {
  WorkerPool &All = workerPool();
  All.LastOffer = Started.OfferedAt = monotonicTime();
  if (hasRoomForJob() || Started.IsHostFunction || !Started.Owner) {
    All.Open.push_back(&Started);
  } else {
    Started.BacklogPlace = {Started.Priority, ++All.Backlogged};
    All.Backlog.emplace(*Started.BacklogPlace, &Started);
  }
  if (Started.IsHostFunction)
    wakeWorkersForJobsOfferedBy(0);
  else if (Started.IsLong && Started.Width > 1)
    callHelpers(Started.Width - 1);
  alertWatcher();
}

void awaitProgress(Nanoseconds Deadline) {
  WorkerPool &All = workerPool();
  wakeWorkers();
  bool HasCoreToSpare = All.Working > 0 && freeCores() > All.CalledRunners;
  if (HasCoreToSpare && All.Progress.watch(PollingTime))
    return;
  ++All.SleepingWaiters;
  if (Deadline)
    All.WaitersWake.waitUntil(Deadline);
  else
    All.WaitersWake.wait();
  --All.SleepingWaiters;
}

void announceProgress() {
  WorkerPool &All = workerPool();
  All.Progress.advance();
  if (All.SleepingWaiters > 0)
    All.WaitersWake.notifyAll();
  // A long job has ended: there may be output to show, or a core to fill.
  if (All.WatcherSleeps)
    alertWatcher();
}

void showDeviceOutput() {
  Unlocked WhileWriting;
  flushDeviceOutput();
}

void beginShutdown() { workerPool().IsShuttingDown = true; }

bool isShuttingDown() { return workerPool().IsShuttingDown; }

void runInParallel(FunctionRef<void()> Work, unsigned Width) {
  NestedJob Nested(Work);
  Nested.Width = std::clamp(Width, 1U, settings().Workers);
  Nested.IsLong = true;
  Locked Throughout;
  offer(Nested);
  workOn(Nested);
  // The others are on their last parts, so this thread keeps its core.
  while (Nested.Workers > 0)
    if (!workerPool().Progress.watch(PollingTime))
      awaitProgress();
}

} // namespace gpucc::runtime
