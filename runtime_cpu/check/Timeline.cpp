#include "check/Timeline.h"

#include "execution/Shuffle.h"
#include "support/Immortal.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

namespace gpucc::runtime::check {
namespace {

struct Timeline {
  std::mutex Lock;
  std::atomic<Position> Submissions = 0;
  std::atomic<bool> InSync = true;
  /// All host threads count as one, since we cannot see how they synchronise.
  VectorClock OfHost;
  /// The last operation of each stream, unless the host has waited for it.
  std::map<uint64_t, Position> Outstanding;
  /// The only host thread waits for the only stream with work, up to here.
  std::atomic<Position> Awaited = 0;
  std::atomic<unsigned> HostThreads = 0;
  RunNumber Runs = 0;
  /// Consecutive numbers, up to Runs.
  std::deque<RunRef> Recent;

  void noteWait() {
    std::erase_if(Outstanding, [&](const auto &Last) {
      return OfHost.covers(Last.first, Last.second);
    });
    if (!Outstanding.empty())
      return;
    OfHost = {Submissions, {}};
    Recent.clear();
    InSync = true;
  }
};

} // namespace

bool VectorClock::covers(uint64_t Stream, Position At) const {
  auto Found = ByStream.find(Stream);
  return At <= Floor || (Found != ByStream.end() && At <= Found->second);
}

void VectorClock::join(const VectorClock &Other) {
  Floor = std::max(Floor, Other.Floor);
  for (auto [Stream, At] : Other.ByStream)
    if (!covers(Stream, At))
      ByStream[Stream] = At;
}

std::shared_ptr<Submission> submitAfter(const SubmissionRef &Previous) {
  if (!isChecking())
    return nullptr;
  auto &All = immortal<Timeline>();
  // The nodes of a graph are submitted by whichever worker is free.
  if (!Previous || !Previous->IsPlace)
    noteHostThread();
  std::scoped_lock Guard(All.Lock);
  All.Awaited = 0;
  // A stream goes by the position of its first operation.
  Position At = ++All.Submissions;
  uint64_t Stream = Previous ? Previous->Stream : At;
  Submission New = {Stream, At, currentHostCall(), All.OfHost};
  if (Previous)
    orderAfter(New, *Previous);
  if (Previous && Previous->IsPlace)
    New.Graph = Previous->Graph;
  New.Reach.ByStream[Stream] = All.Outstanding[Stream] = New.At;
  All.InSync = false;
  return std::make_shared<Submission>(std::move(New));
}

void orderAfter(Submission &Later, const Submission &Earlier) {
  Later.Reach.join(Earlier.Reach);
}

SubmissionRef placeInGraph(const Submission &Start, uint32_t Chain,
                           std::span<const SubmissionRef> Dependencies) {
  Submission Place = Start;
  Place.IsPlace = true;
  Place.Graph = Start.Graph != 0 ? Start.Graph : Start.At;
  // Each further chain is a stream of its own, the same in every launch.
  if (Chain != 0)
    Place.Stream = scramble(scramble(Start.Stream) + Chain);
  for (const SubmissionRef &Each : Dependencies)
    orderAfter(Place, *Each);
  return std::make_shared<Submission>(std::move(Place));
}

void noteHostThread() {
  static thread_local bool IsCounted;
  if (!std::exchange(IsCounted, true))
    ++immortal<Timeline>().HostThreads;
}

void hostWaitsFor(const Submission &Pending) {
  noteHostThread();
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  if (All.Outstanding.size() == 1 && All.Outstanding.contains(Pending.Stream))
    All.Awaited = Pending.At;
}

bool precedesAllElse(const Run &Running) {
  auto &All = immortal<Timeline>();
  return Running.Submitted->At <= All.Awaited && All.HostThreads == 1 &&
         Running.Submitted->Graph == 0;
}

void hostWaitedFor(const Submission &Complete) {
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  All.OfHost.join(Complete.Reach);
  All.noteWait();
}

bool Run::follows(Access Earlier) const {
  if (Earlier.run() == Access::HostRun)
    return Earlier.time() <
               std::min<Position>(Submitted->At, Access::LastTime) ||
           Earlier.time() == Access::LastTime;
  return Earlier.run() < Number &&
         !std::ranges::binary_search(EarlierButUnordered, Earlier.run());
}

void startRun(const RunRef &Starting) {
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  Starting->Number = ++All.Runs;
  for (const RunRef &Earlier : All.Recent)
    if (!Starting->Submitted->Reach.covers(Earlier->Submitted->Stream,
                                           Earlier->Submitted->At))
      Starting->EarlierButUnordered.push_back(Earlier->Number);
  Starting->OrderedBelow = Starting->EarlierButUnordered.empty()
                               ? Starting->Number
                               : Starting->EarlierButUnordered.front();
  constexpr size_t RememberedRuns = 512;
  if (All.Recent.size() == RememberedRuns)
    All.Recent.pop_front();
  All.Recent.push_back(Starting);
}

RunRef findRun(RunNumber Number) {
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  size_t Age = All.Runs - Number;
  return Age < All.Recent.size() ? All.Recent.rbegin()[Age] : nullptr;
}

bool hostIsInSync() {
  return immortal<Timeline>().InSync.load(std::memory_order_relaxed);
}

bool hostHasWaitedFor(const Submission &Operation) {
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  return All.OfHost.covers(Operation.Stream, Operation.At);
}

bool followsAllSubmitted(const Submission &Operation) {
  auto &All = immortal<Timeline>();
  std::scoped_lock Guard(All.Lock);
  return std::ranges::all_of(All.Outstanding, [&](const auto &Last) {
    return Operation.Reach.covers(Last.first, Last.second);
  });
}

uint32_t hostTime() {
  return std::min<Position>(immortal<Timeline>().Submissions, Access::LastTime);
}

} // namespace gpucc::runtime::check
