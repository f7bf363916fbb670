#include "execution/AsyncCopies.h"

#include "execution/BarrierObject.h"
#include "execution/BlockContext.h"
#include "execution/Index3.h"
#include "gpucc/entry_points.h"
#include "support/CacheLine.h"

#include <algorithm>
#include <cstring>

namespace gpucc::runtime {

/// Bounds the memory of a queue that nothing waits for.
static constexpr size_t MostQueuedCopies = 1 << 16;
static constexpr uint32_t MostIdlePolls = 1000;
static constexpr uint32_t ShortCopyBytes = 256;

static void transfer(const CopiedRange &Copy) {
  auto [To, From, Bytes, SourceBytes] = Copy;
  // A call of memcpy would cost more than most copies.
  constexpr uint32_t Unit = 16;
  if (Bytes == SourceBytes && Bytes <= ShortCopyBytes && Bytes % Unit == 0) {
    for (uint32_t At = 0; At != Bytes; At += Unit)
      std::memcpy(To + At, From + At, Unit);
    return;
  }
  std::copy_n(From, SourceBytes, To);
  std::fill(To + SourceBytes, To + Bytes, 0);
}

void AsyncCopies::reset() {
  if (InFlight != 0)
    Queues.clear();
  Bulk.reset();
  Barriers.clear();
  InFlight = Exited = IdlePolls = 0;
}

CopyQueue &AsyncCopies::queueOf(Issuer Kind, uint32_t Rank) {
  // A thread acts alone in a function that is not inlined, or on leaving its
  // gang, and its earlier copies are then in another queue.
  if (std::exchange(LastIssuer, Kind) != Kind)
    completeAll();
  if (Queues.empty())
    Queues.resize(abi::MaxThreadsPerBlock);
  Queues[Rank].Rank = Rank;
  return Queues[Rank];
}

inline bool AsyncCopies::admits(uint32_t Rank, const CopiedRange &Copy,
                                uint32_t Alignment) {
  if (Block.observer()) {
    abi::Thread Issuing = {&Block.block(), {}, Rank, 0};
    if (!__gpucc_rt_check_copy_issued(&Issuing, Copy.To, Copy.From, Copy.Bytes,
                                      Copy.SourceBytes))
      return false;
  }
  uintptr_t Bits = reinterpret_cast<uintptr_t>(Copy.To) | Copy.Bytes;
  if (Copy.SourceBytes != 0)
    Bits |= reinterpret_cast<uintptr_t>(Copy.From);
  if (Bits & (Alignment - 1))
    Block.fail(Fault::MisalignedAddress, "an asynchronous copy is not aligned");
  for (uint32_t At = 0; At < std::min(Copy.SourceBytes, ShortCopyBytes);
       At += CacheLineBytes)
    __builtin_prefetch(Copy.From + At);
  ++InFlight;
  return true;
}

inline void AsyncCopies::perform(uint32_t Rank, const CopiedRange &Copy,
                                 bool ByOwnWait) {
  if (Block.observer()) {
    abi::Thread Issuing = {&Block.block(), {}, Rank, 0};
    __gpucc_rt_check_copy_completed(&Issuing, Copy.To, Copy.Bytes, ByOwnWait);
  }
  transfer(Copy);
  --InFlight;
  IdlePolls = 0;
}

void AsyncCopies::issue(CopyQueue &Queue, const CopiedRange &Copy,
                        uint32_t Alignment) {
  if (Queue.Copies.size() == MostQueuedCopies)
    completeAll();
  if (admits(Queue.Rank, Copy, Alignment))
    Queue.Copies.push_back(Copy);
}

void AsyncCopies::commit(CopyQueue &Queue) {
  if (!Queue.Copies.empty())
    Queue.GroupEnds.push_back(Queue.issued());
}

void AsyncCopies::completeUpTo(CopyQueue &Queue, uint64_t Position,
                               bool ByOwnWait) {
  if (Position <= Queue.Completed)
    return;
  auto End = Queue.Copies.begin() + (Position - Queue.Completed);
  for (auto Copy = Queue.Copies.begin(); Copy != End; ++Copy)
    perform(Queue.Rank, *Copy, ByOwnWait);
  Queue.Copies.erase(Queue.Copies.begin(), End);
  Queue.Completed = Position;
  if (Queue.Copies.empty())
    Queue.Owners = 0;
  Queue.GroupEnds.erase(Queue.GroupEnds.begin(),
                        std::ranges::upper_bound(Queue.GroupEnds, Position));
}

void AsyncCopies::wait(CopyQueue &Queue, uint32_t GroupsLeft) {
  if (Queue.GroupEnds.size() <= GroupsLeft)
    return;
  completeUpTo(Queue, Queue.GroupEnds.rbegin()[GroupsLeft], /*ByOwnWait=*/true);
  for (auto &[Barrier, Due] : Barriers)
    std::erase_if(Due, [&](const DeferredArrival &Arrival) {
      bool IsDue = Arrival.Position <= Arrival.Queue->Completed;
      if (IsDue)
        updateBarrier(Barrier, Arrival.Count, 0, 0);
      return IsDue;
    });
}

void AsyncCopies::arriveAfter(CopyQueue &Queue, uint64_t *Barrier,
                              uint32_t Arrivals) {
  if (Queue.Copies.empty())
    updateBarrier(Barrier, Arrivals, 0, 0);
  else
    Barriers[Barrier].push_back({&Queue, Queue.issued(), Arrivals});
}

void AsyncCopies::deliver(uint64_t *Barrier) {
  if (!Bulk.empty())
    Bulk.deliver(Barrier);
  auto Found = Barriers.find(Barrier);
  if (Found == Barriers.end())
    return;
  for (const DeferredArrival &Arrival : Found->second) {
    completeUpTo(*Arrival.Queue, Arrival.Position, /*ByOwnWait=*/false);
    updateBarrier(Barrier, Arrival.Count, 0, 0);
  }
  Found->second.clear();
}

void AsyncCopies::completeAll() {
  Bulk.completeAll();
  for (auto &[Barrier, Due] : Barriers)
    deliver(Barrier);
  for (auto Queue = Queues.begin(); InFlight != 0; ++Queue)
    completeUpTo(*Queue, Queue->issued(), /*ByOwnWait=*/false);
}

void AsyncCopies::threadsExit(uint32_t Count) {
  Exited += Count;
  if (Exited < volumeOf(Block.block().BlockDim))
    return;
  Exited = 0;
  completeAll();
}

void AsyncCopies::blockPolls() {
  if (Block.hasProgressed())
    IdlePolls = 0;
  if ((InFlight != 0 || !Bulk.empty()) && ++IdlePolls % MostIdlePolls == 0)
    completeAll();
}

} // namespace gpucc::runtime
