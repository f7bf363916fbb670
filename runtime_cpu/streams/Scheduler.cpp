#include "streams/Scheduler.h"

#include "state/Device.h"
#include "streams/Workers.h"
#include "support/Immortal.h"
#include "support/Inline.h"
#include "support/Time.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {
namespace {

/// A busy queue is running a job, ready, refused, or among another's
/// dependents. So no step looks at queues that it does not concern.
struct Schedule {
  /// The queues that are not idle, in the order of their last submissions.
  std::list<std::shared_ptr<Queue>> Busy;
  /// Empty nodes for that list, so that a launch allocates none.
  std::list<std::shared_ptr<Queue>> SpareNodes;
  std::deque<Queue *> Ready;
  /// Those whose first command could not start, by its device and type: while
  /// the first of a line cannot, neither can the others.
  std::map<std::pair<int, cudaGraphNodeType>, std::deque<Queue *>> Refused;
  /// Under the checker, the queues that are not synchronised.
  std::vector<std::shared_ptr<Queue>> Unsynchronized;
  bool IsAdvancing = false;
  uint64_t Searches = 0, Submissions = 0;
  /// At exit, no further command starts.
  bool IsStopped = false;
};

} // namespace

static Schedule &schedule() { return immortal<Schedule>(); }

static void completeJob(Job &Ended);

static void retireFirst(Queue &From) {
  // Destroying a command may queue another, so the queue is made whole first.
  Queue::Entry Done = std::move(From.Entries.front());
  From.Entries.pop_front();
  From.Completed += !Done.IsExpansion;
  auto &Held = From.Dependents;
  for (; !Held.empty() && Held.begin()->first <= From.Completed;
       Held.erase(Held.begin()))
    schedule().Ready.push_back(Held.begin()->second);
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
  if (isShuttingDown() &&
      (schedule().IsStopped || Next.type() == cudaGraphNodeTypeHost))
    return true;
  return device(Device).StickyError != cudaSuccess && !Next.outlivesFailure();
}

static bool isRefused(const Queue &Of) {
  const Command &Next = *Of.Entries.front().ToRun;
  return !isSkipped(Next, Of.Device) && !Next.canStart(Of.Device);
}

/// Starts, expands or retires the first entry. Returns false if the queue has
/// left the ready ones.
static bool step(Queue &Of) {
  if (Of.Entries.empty()) {
    auto &Spare = schedule().SpareNodes;
    auto Node = *std::exchange(Of.AmongBusy, std::nullopt);
    std::shared_ptr<Queue> MayBeLastReference = std::move(*Node);
    Spare.splice(Spare.end(), schedule().Busy, Node);
    return false;
  }
  Queue::Entry &First = Of.Entries.front();
  while (!First.After.empty() && First.After.back().isReached())
    First.After.pop_back();
  if (!First.After.empty()) {
    First.After.back().Of->Dependents.emplace(First.After.back().Count, &Of);
    return false;
  }

  const Command &Next = *First.ToRun;
  if (isRefused(Of)) {
    schedule().Refused[{Of.Device, Next.type()}].push_back(&Of);
    return false;
  }
  if (!isSkipped(Next, Of.Device)) {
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
  Of.Running->Complete = completeJob;
  Of.Running->Priority = Of.Priority;
  offer(*Of.Running);
  return false;
}

/// Null if no queue can move.
static Queue *takeReadyQueue() {
  auto TakeFirst = [](std::deque<Queue *> &Line) {
    Queue *First = Line.front();
    Line.pop_front();
    return First;
  };
  for (auto &[Reason, Line] : schedule().Refused)
    if (!Line.empty() && !isRefused(*Line.front()))
      return TakeFirst(Line);
  return schedule().Ready.empty() ? nullptr : TakeFirst(schedule().Ready);
}

static void advance() {
  Schedule &All = schedule();
  if (std::exchange(All.IsAdvancing, true))
    return;
  while (Queue *Next = takeReadyQueue())
    while (step(*Next))
      ;
  All.IsAdvancing = false;
  announceProgress();
}

static void recordOrder(Queue &To, const std::vector<Marker> &After) {
  auto Order = check::submitAfter(To.LastOrder);
  for (const Marker &Each : After)
    if (Each.Order)
      check::orderAfter(*Order, *Each.Order);
  auto &Unsynchronized = schedule().Unsynchronized;
  std::erase_if(Unsynchronized, [&](const auto &Each) {
    return Each.get() == &To || Each->isSynchronized();
  });
  Unsynchronized.push_back(To.shared_from_this());
  To.LastOrder = std::move(Order);
}

void submit(Queue &To, CommandPtr ToRun, std::vector<Marker> After) {
  Schedule &All = schedule();
  if (check::isChecking())
    recordOrder(To, After);
  std::ranges::reverse(After);
  To.Entries.push_back({std::move(ToRun), std::move(After), To.LastOrder});
  ++To.Submitted;
  To.LastSubmission = ++All.Submissions;
  if (To.AmongBusy) {
    All.Busy.splice(All.Busy.end(), All.Busy, *To.AmongBusy);
    return;
  }
  if (All.SpareNodes.empty())
    All.SpareNodes.emplace_back();
  To.AmongBusy = All.SpareNodes.begin();
  **To.AmongBusy = To.shared_from_this();
  All.Busy.splice(All.Busy.end(), All.SpareNodes, *To.AmongBusy);
  All.Ready.push_back(&To);
  advance();
}

static void completeJob(Job &Ended) {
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
  schedule().Ready.push_back(&Owner);
  schedule().IsAdvancing = false;
  advance();
}

static std::vector<Marker> endsOf(const auto &Queues, int Device,
                                  bool OnlyBlocking) {
  std::vector<Marker> Ends;
  for (const auto &Each : Queues)
    if (Each->Device == Device && (Each->IsBlocking || !OnlyBlocking) &&
        !Each->isSynchronized())
      Ends.push_back({Each, Each->Submitted, Each->LastOrder});
  return Ends;
}

std::vector<Marker> pendingWork(int Device) {
  return check::isChecking()
             ? endsOf(schedule().Unsynchronized, Device, /*OnlyBlocking=*/false)
             : endsOf(schedule().Busy, Device, /*OnlyBlocking=*/false);
}

std::vector<Marker> workBefore(const Queue &Legacy) {
  if (check::isChecking())
    return endsOf(schedule().Unsynchronized, Legacy.Device,
                  /*OnlyBlocking=*/true);
  const auto &Busy = schedule().Busy;
  auto Newer = Busy.end();
  while (Newer != Busy.begin() &&
         (*std::prev(Newer))->LastSubmission > Legacy.LastSubmission)
    --Newer;
  return endsOf(std::ranges::subrange(Newer, Busy.end()), Legacy.Device,
                /*OnlyBlocking=*/true);
}

/// A job that holds up the queue and that a waiting thread can join. It looks
/// at no more than Budget markers: the workers find what it does not.
static Job *findObstacle(Queue &Of, uint64_t Search, int &Budget) {
  if (std::exchange(Of.LastSearch, Search) == Search)
    return nullptr;
  if (Of.Running)
    return jobForWaiter(*Of.Running);
  const std::vector<Marker> &After = Of.Entries.front().After;
  for (auto Earlier = After.rbegin(); Earlier != After.rend() && --Budget > 0;
       ++Earlier)
    if (!Earlier->isReached())
      if (Job *Found = findObstacle(*Earlier->Of, Search, Budget))
        return Found;
  return nullptr;
}

// A copy, since the original may belong to something that is destroyed
// meanwhile. NOLINTNEXTLINE(performance-unnecessary-value-param)
GPUCC_ABOVE_FIBER void waitFor(Marker Goal) {
  if (Goal.Order)
    check::hostWaitsFor(*Goal.Order);
  while (!Goal.isReached()) {
    int Budget = 64;
    if (Job *Obstacle = findObstacle(*Goal.Of, ++schedule().Searches, Budget))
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

void waitUntilMemoryIsUnused() {
  while (std::ranges::any_of(schedule().Busy, [](const auto &Each) {
    return Each->Running && Each->Running->UsesDeviceMemory;
  }))
    awaitProgress();
}

static void drainFor(Nanoseconds Time) {
  Nanoseconds Deadline = monotonicTime() + Time;
  while (!schedule().Busy.empty() && monotonicTime() < Deadline)
    awaitProgress(Deadline);
}

void stopScheduler() {
  // Kernels that nobody waited for still run, since only that shows whether
  // they had output for the user to miss.
  beginShutdown();
  drainFor(500 * Millisecond);
  schedule().IsStopped = true;
  for (const auto &Each : schedule().Busy)
    if (Each->Running)
      Each->Running->cancel();
  drainFor(200 * Millisecond);
}

} // namespace gpucc::runtime
