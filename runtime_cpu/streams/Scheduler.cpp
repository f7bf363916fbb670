#include "streams/Scheduler.h"

#include "execution/DeviceOutput.h"
#include "state/Device.h"
#include "streams/Workers.h"
#include "support/Immortal.h"
#include "support/Time.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {
namespace {

enum class Phase { Running, Draining, Stopped };

struct Schedule {
  /// The queues that are not idle.
  std::vector<std::shared_ptr<Queue>> Busy;
  /// Under the checker, the queues that are not settled.
  std::vector<std::shared_ptr<Queue>> Unsettled;
  bool IsAdvancing = false;
  uint64_t Searches = 0;
  Phase Now = Phase::Running;
};

} // namespace

static Schedule &schedule() { return immortal<Schedule>(); }

static void retireFirst(Queue &From) {
  // Destroying a command may queue another, so the queue is made whole first.
  Queue::Entry Done = std::move(From.Entries.front());
  From.Entries.pop_front();
  From.Completed += !Done.IsExpansion;
}

static void failDevice(int Index, cudaError_t Error) {
  if (cudaError_t &Sticky = device(Index).StickyError; Sticky == cudaSuccess)
    Sticky = Error;
}

/// Puts commands ahead of the first entry, as parts of it.
static void expandFirst(Queue &Of, const CommandList &Body) {
  check::SubmissionRef Order = Of.Entries.front().Order;
  for (auto Each = Body.rbegin(); Each != Body.rend(); ++Each)
    Of.Entries.push_front(
        {.ToRun = *Each, .Order = Order, .IsExpansion = true});
}

static bool isSkipped(const Command &Next, int Device) {
  if (schedule().Now != Phase::Running &&
      (schedule().Now == Phase::Stopped ||
       Next.type() == cudaGraphNodeTypeHost))
    return true;
  return device(Device).StickyError != cudaSuccess && !Next.outlivesFailure();
}

/// Starts, expands or retires the first entry. Returns false if it cannot yet.
static bool step(Queue &Of) {
  if (Of.Running || Of.Entries.empty())
    return false;
  Queue::Entry &First = Of.Entries.front();
  std::erase_if(First.After,
                [](const Marker &Each) { return Each.isReached(); });
  if (!First.After.empty())
    return false;

  const Command &Next = *First.ToRun;
  if (!isSkipped(Next, Of.Device)) {
    if (!Next.canStart(Of.Device))
      return false;
    if (const CommandList *Body = Next.expand(First.Round++)) {
      expandFirst(Of, *Body);
      return true;
    }
    if (check::isChecking())
      check::startingOperation() = First.Order;
    try {
      Of.Running = Next.start(Of.Device);
    } catch (const std::bad_alloc &) {
      failDevice(Of.Device, cudaErrorMemoryAllocation);
    }
  }
  if (!Of.Running) {
    retireFirst(Of);
    return true;
  }
  Of.Running->Owner = &Of;
  offer(*Of.Running);
  return false;
}

static void advance() {
  Schedule &All = schedule();
  if (std::exchange(All.IsAdvancing, true))
    return;
  for (bool Moved = true; Moved;) {
    Moved = false;
    // By index, since a step may add a queue.
    for (size_t Index = 0; Index < All.Busy.size(); ++Index)
      while (step(*All.Busy[Index]))
        Moved = true;
  }
  std::erase_if(All.Busy, [](const auto &Each) { return Each->isIdle(); });
  All.IsAdvancing = false;
  announceProgress();
}

static void recordOrder(Queue &To, const std::vector<Marker> &After) {
  auto Order = check::submitAfter(To.LastOrder);
  for (const Marker &Each : After)
    if (Each.Order)
      check::orderAfter(*Order, *Each.Order);
  auto &Unsettled = schedule().Unsettled;
  std::erase_if(Unsettled, [&](const auto &Each) {
    return Each.get() == &To || Each->isSettled();
  });
  Unsettled.push_back(To.shared_from_this());
  To.LastOrder = std::move(Order);
}

void submit(Queue &To, CommandPtr ToRun, std::vector<Marker> After) {
  bool WasIdle = To.isIdle();
  if (check::isChecking())
    recordOrder(To, After);
  To.Entries.push_back({std::move(ToRun), std::move(After), To.LastOrder});
  ++To.Submitted;
  if (!WasIdle)
    return;
  if (auto &Busy = schedule().Busy;
      !schedule().IsAdvancing ||
      std::ranges::count(Busy, To.shared_from_this()) == 0)
    Busy.push_back(To.shared_from_this());
  advance();
}

void completeJob(Job &Ended) {
  Queue &Owner = *Ended.Owner;
  if (cudaError_t Error = Ended.finish(); Error != cudaSuccess)
    failDevice(Owner.Device, Error);
  schedule().IsAdvancing = true;
  CommandList Children = Ended.takeChildren();
  Owner.Running.reset();
  if (Children.empty()) {
    retireFirst(Owner);
  } else {
    // What remains of the parent ends once its children have.
    Owner.Entries.front().ToRun = std::make_shared<Command>();
    expandFirst(Owner, Children);
  }
  schedule().IsAdvancing = false;
  advance();
}

std::vector<Marker> pendingWork(int Device, bool OnlyBlocking) {
  std::vector<Marker> Ends;
  for (const auto &Each :
       check::isChecking() ? schedule().Unsettled : schedule().Busy)
    if (Each->Device == Device && (Each->IsBlocking || !OnlyBlocking) &&
        !Each->isSettled())
      Ends.push_back(Each->end());
  return Ends;
}

/// A job that holds up the queue and that a waiting thread can join.
static Job *findObstacle(Queue &Of, uint64_t Search) {
  if (std::exchange(Of.LastSearch, Search) == Search)
    return nullptr;
  if (Of.Running)
    return waiterMayJoin(*Of.Running) ? Of.Running.get() : nullptr;
  for (const Marker &Earlier : Of.Entries.front().After)
    if (!Earlier.isReached())
      if (Job *Found = findObstacle(*Earlier.Of, Search))
        return Found;
  return nullptr;
}

void waitFor(const Marker &Point) {
  // The original may belong to something that is destroyed meanwhile.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Marker Goal = Point;
  while (!Goal.isReached()) {
    if (Job *Obstacle = findObstacle(*Goal.Of, ++schedule().Searches))
      workOn(*Obstacle);
    else
      awaitProgress();
  }
  if (Goal.Order)
    check::hostWaitedFor(*Goal.Order);
}

bool pollFor(const std::vector<Marker> &Points) {
  if (!std::ranges::all_of(Points, &Marker::isReached))
    return false;
  std::ranges::for_each(Points, waitFor);
  return true;
}

void waitForDevice(int Device) {
  for (const Marker &End : pendingWork(Device))
    waitFor(End);
}

void waitForAllDevices() {
  for (int Device = 0; Device < settings().Devices; ++Device)
    waitForDevice(Device);
}

void showDeviceOutput() {
  Unlocked WhileWriting;
  flushDeviceOutput();
}

static void drainFor(Nanoseconds Time) {
  Nanoseconds Deadline = monotonicTime() + Time;
  while (!schedule().Busy.empty() && monotonicTime() < Deadline)
    awaitProgress(Deadline);
}

void stopScheduler() {
  // Kernels that nobody waited for still run, since only that shows whether
  // they had output for the user to miss.
  schedule().Now = Phase::Draining;
  drainFor(500 * Millisecond);
  schedule().Now = Phase::Stopped;
  for (const auto &Each : schedule().Busy)
    if (Each->Running)
      Each->Running->cancel();
  drainFor(200 * Millisecond);
}

bool isShuttingDown() { return schedule().Now != Phase::Running; }

} // namespace gpucc::runtime
