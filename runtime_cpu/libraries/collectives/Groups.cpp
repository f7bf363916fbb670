#include "collectives/Groups.h"

#include <gpucc/library_call.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <ranges>

namespace gpucc::libraries {
namespace {

struct Queued {
  MemberPtr Of;
  Operation Call;
  /// How many inner groups had ended before the call.
  int Round;

  /// Whether this passes on what a receive of an earlier inner group brings.
  /// On a GPU the two would race.
  bool forwards(const Queued &Receive) const {
    const auto From = uintptr_t(Call.From), To = uintptr_t(Receive.Call.To);
    return Receive.Round < Round && From < To + Receive.Call.bytes() &&
           To < From + Call.bytes();
  }
};

/// A group's operations on one device. They run as one piece of work, for which
/// all their streams wait.
struct Batch {
  std::vector<Queued> Calls;
  std::set<MemberPtr> Members;
  std::vector<cudaStream_t> Streams;
  /// Pairs of a rank's sends to itself and its receives of them.
  std::vector<std::pair<Operation, Operation>> Copies;

  void pairOwnMessages() {
    std::map<std::pair<Member *, Pattern>, std::vector<Operation>> Own;
    std::erase_if(Calls, [&](const Queued &Each) {
      const bool IsOwn =
          Each.Call.isMessage() && Each.Call.Rank == Each.Of->mesh().Rank;
      if (IsOwn)
        Own[{Each.Of.get(), Each.Call.Kind}].push_back(Each.Call);
      return IsOwn;
    });
    for (const MemberPtr &Each : Members) {
      const auto &Sends = Own[{Each.get(), Pattern::Send}];
      const auto &Receives = Own[{Each.get(), Pattern::Receive}];
      if (!std::ranges::equal(Sends, Receives, {}, &Operation::bytes,
                              &Operation::bytes))
        fail(explain(CollectiveError(
            ncclInvalidUsage, "a rank's sends to itself need receives of the "
                              "same lengths in their group")));
      for (size_t I = 0; I < Sends.size(); ++I)
        Copies.emplace_back(Sends[I], Receives[I]);
    }
  }

  /// Messages proceed together, and meanwhile the collectives one by one.
  void transfer() const {
    std::vector<std::unique_lock<std::mutex>> Held;
    Held.reserve(Members.size());
    for (const MemberPtr &Each : Members)
      Held.emplace_back(Each->Running);
    for (const auto &[Send, Receive] : Copies)
      std::memmove(Receive.To, Send.From, Send.bytes());
    std::list<Message> Sends;
    std::map<const Queued *, Message> Receives;
    for (const Queued &Each : Calls)
      if (Each.Call.Kind == Pattern::Receive)
        Receives.try_emplace(&Each, Each.Of->mesh(), Each.Call);
    for (const Queued &Each : Calls) {
      if (Each.Call.Kind != Pattern::Send)
        continue;
      for (auto &[Earlier, Received] : Receives)
        if (Each.forwards(*Earlier))
          Received.finish();
      Sends.emplace_back(Each.Of->mesh(), Each.Call);
    }
    for (const Queued &Each : Calls)
      if (!Each.Call.isMessage())
        runCollective(Each.Of->mesh(), Each.Call);
    // A receive tells at once if its send has another length.
    for (Message &Each : Receives | std::views::values)
      Each.finish();
    for (Message &Each : Sends)
      Each.finish();
  }

  /// On a GPU a failed operation holds up its stream until the program aborts
  /// the communicator. If it does not, the device fails here, so that nothing
  /// goes on with wrong values.
  void run() const {
    try {
      transfer();
    } catch (const std::exception &Problem) {
      for (const MemberPtr &Each : Members)
        Each->noteFailure(Problem);
      require(std::ranges::any_of(Members, &Member::awaitAbort));
    }
  }

  void enqueue() {
    pairOwnMessages();
    const cudaStream_t Lead = Streams.front();
    cudaStreamCaptureStatus Capture;
    requireCuda(cudaStreamIsCapturing(Lead, &Capture));
    auto Follow = [](cudaStream_t Waiting, cudaStream_t Earlier) {
      cudaEvent_t Point;
      requireCuda(cudaEventCreateWithFlags(&Point, cudaEventDisableTiming));
      requireCuda(cudaEventRecord(Point, Earlier));
      requireCuda(cudaStreamWaitEvent(Waiting, Point));
      requireCuda(cudaEventDestroy(Point));
    };
    for (cudaStream_t Other : std::span(Streams).subspan(1))
      Follow(Lead, Other);
    // A communicator's operations run in the order of their calls, whatever
    // their streams.
    for (const MemberPtr &Each : Members)
      if (!Capture)
        requireCuda(cudaStreamWaitEvent(Lead, Each->Latest));
    enqueueWith(__gpucc_enqueue_blocking_call, Lead,
                [Work = *this] { Work.run(); });
    for (const MemberPtr &Each : Members)
      if (!Capture)
        requireCuda(cudaEventRecord(Each->Latest, Lead));
    for (cudaStream_t Other : std::span(Streams).subspan(1))
      Follow(Other, Lead);
  }
};

struct Group {
  int Depth = 0, Round = 0;
  ncclResult_t Failure = ncclSuccess;
  std::vector<MemberPtr> Connecting;
  std::map<int, Batch> ByDevice;
};

thread_local Group Current;

void requireInGroup(bool Condition, ncclResult_t Status = ncclInvalidArgument) {
  if (!Condition && Current.Depth > 0)
    Current.Failure = Status;
  require(Condition, Status);
}

void checkBuffer(const void *Buffer, int Device) {
  const char *Objection =
      !Buffer ? "nothing"
      : __gpucc_takes_turns(Buffer)
          ? "a device variable, which is not supported with several devices"
          : __gpucc_objection_to(Buffer, Device);
  if (Objection)
    explain(std::runtime_error(std::string("a buffer points to ") + Objection));
  requireInGroup(!Objection);
}

} // namespace

void startGroup() { ++Current.Depth; }

void endGroup() {
  require(Current.Depth > 0, ncclInvalidUsage);
  ++Current.Round;
  if (--Current.Depth > 0)
    return;
  Group Ended = std::exchange(Current, {});
  for (const MemberPtr &Each : Ended.Connecting)
    if (Each->Blocks)
      Each->mesh();
  for (auto &[Device, Work] : Ended.ByDevice) {
    const OnDevice Chosen(Device);
    Work.enqueue();
  }
  require(Ended.Failure == ncclSuccess, Ended.Failure);
  require(std::ranges::all_of(Ended.Connecting, &Member::Blocks),
          ncclInProgress);
}

void addOperation(const MemberPtr &Of, Operation Call, cudaStream_t Stream) {
  const Mesh &Over = Of->mesh();
  requireInGroup(Of->status() == ncclSuccess, Of->status());
  requireInGroup(isWithin(Call.Type, 0, ncclNumTypes - 1) && Call.Rank >= 0 &&
                 Call.Rank < Over.Size && int(Call.Reduction) >= 0);
  if (Call.Reduction >= ncclNumOps) {
    const auto Found = Of->Operators.find(Call.Reduction);
    requireInGroup(Found != Of->Operators.end() &&
                   Found->second.Type == Call.Type);
    Call.Factor = Found->second;
    Call.Reduction = ncclSum;
  }
  if (Call.Count == 0)
    return;
  using enum Pattern;
  const bool IsRoot = Call.Rank == Over.Rank;
  if (Call.Kind != Receive &&
      (IsRoot || (Call.Kind != Broadcast && Call.Kind != Scatter)))
    checkBuffer(Call.From, Of->Device);
  if (Call.Kind != Send &&
      (IsRoot || (Call.Kind != Reduce && Call.Kind != Gather)))
    checkBuffer(Call.To, Of->Device);
  Batch &Work = Current.ByDevice[Of->Device];
  Work.Calls.push_back({Of, Call, Current.Round});
  Work.Members.insert(Of);
  if (std::ranges::count(Work.Streams, Stream) == 0)
    Work.Streams.push_back(Stream);
  if (Current.Depth == 0) {
    startGroup();
    endGroup();
  }
}

void addConnection(const MemberPtr &Of) {
  startGroup();
  Current.Connecting.push_back(Of);
  endGroup();
}

} // namespace gpucc::libraries
