// The entry points of asynchronous copies and waits. A thread is a gang of one
// lane.
#include "execution/BarrierObject.h"
#include "execution/Services.h"
#include "execution/Warp.h"
#include "gpucc/entry_points.h"

#include <algorithm>
#include <bit>

namespace gpucc::runtime {
namespace {

AsyncCopies &copiesOf(const abi::Thread *Thread) {
  return enterService(*Thread).copies();
}

void arrive(AsyncCopies &Copies, CopyQueue &Queue, uint64_t *Barrier,
            uint32_t Count, bool Increments) {
  if (Increments)
    updateBarrier(Barrier, -Count, 0, 0);
  Copies.arriveAfter(Queue, Barrier, Count);
}

} // namespace

extern "C" {

void __gpucc_rt_async_copy(const abi::Thread *Thread, char *To,
                           const char *From, uint32_t Bytes,
                           uint32_t SourceBytes, uint32_t Alignment) {
  AsyncCopies &Copies = copiesOf(Thread);
  Copies.issue(Copies.queueOf(AsyncCopies::Issuer::Thread, Thread->Rank),
               {To, From, Bytes, std::min(SourceBytes, Bytes)}, Alignment);
}

void __gpucc_rt_async_copy_gang(const abi::Thread *First, uint64_t Lanes,
                                uint64_t Entries, char *const *To,
                                const char *const *From, const uint32_t *Bytes,
                                const uint32_t *SourceBytes,
                                const uint32_t *Alignment) {
  AsyncCopies &Copies = copiesOf(First);
  CopyQueue &Queue = Copies.queueOf(AsyncCopies::Issuer::Gang, First->Rank);
  while (Entries != 0) {
    // Neighbouring lanes mostly copy neighbouring bytes.
    unsigned Start = std::countr_zero(Entries), At = Start,
             Last = Start + std::countr_one(Entries >> Start) - 1;
    uint32_t Size = Bytes[Start];
    while (At != Last && To[At + 1] == To[At] + Size &&
           From[At + 1] == From[At] + Size && SourceBytes[At] >= Size &&
           Bytes[At + 1] == Size)
      ++At;
    uint32_t Before = (At - Start) * Size;
    Copies.issue(Queue,
                 {To[Start], From[Start], Before + Size,
                  Before + std::min(SourceBytes[At], Size)},
                 Alignment[Start]);
    Entries &= ~uint64_t{1} << At;
  }
  Queue.Owners |= Lanes;
}

void __gpucc_rt_async_commit(const abi::Thread *Thread) {
  AsyncCopies &Copies = copiesOf(Thread);
  Copies.commit(Copies.queueOf(AsyncCopies::Issuer::Thread, Thread->Rank));
}

void __gpucc_rt_async_commit_gang(const abi::Thread *First, uint64_t Lanes) {
  AsyncCopies &Copies = copiesOf(First);
  if (CopyQueue &Queue = Copies.queueOf(AsyncCopies::Issuer::Gang, First->Rank);
      Queue.Owners & Lanes)
    Copies.commit(Queue);
}

void __gpucc_rt_async_wait(const abi::Thread *Thread, uint32_t GroupsLeft) {
  AsyncCopies &Copies = copiesOf(Thread);
  Copies.wait(Copies.queueOf(AsyncCopies::Issuer::Thread, Thread->Rank),
              GroupsLeft);
}

void __gpucc_rt_async_wait_gang(const abi::Thread *First, uint64_t,
                                uint64_t Entries, const uint32_t *GroupsLeft) {
  uint32_t Fewest = UINT32_MAX;
  forEachBit(Entries,
             [&](unsigned At) { Fewest = std::min(Fewest, GroupsLeft[At]); });
  AsyncCopies &Copies = copiesOf(First);
  Copies.wait(Copies.queueOf(AsyncCopies::Issuer::Gang, First->Rank), Fewest);
}

void __gpucc_rt_async_arrive(const abi::Thread *Thread, uint64_t *Barrier,
                             uint32_t Increments) {
  AsyncCopies &Copies = copiesOf(Thread);
  arrive(Copies, Copies.queueOf(AsyncCopies::Issuer::Thread, Thread->Rank),
         Barrier, 1, Increments);
}

void __gpucc_rt_async_arrive_gang(const abi::Thread *First, uint64_t Lanes,
                                  uint64_t Entries, uint64_t *const *Barrier,
                                  const uint32_t *Increments) {
  AsyncCopies &Copies = copiesOf(First);
  CopyQueue &Queue = Copies.queueOf(AsyncCopies::Issuer::Gang, First->Rank);
  uint32_t LanesPerEntry = Entries == 1 ? std::popcount(Lanes) : 1;
  forEachBit(Entries, [&](unsigned At) {
    arrive(Copies, Queue, Barrier[At], LanesPerEntry, Increments[At]);
  });
}

void __gpucc_rt_async_test(const abi::Thread *Thread, uint64_t *Barrier,
                           uint32_t Parity) {
  // A wait for the wrong phase returns at once, and brings no data.
  if (!phaseHasEnded(Barrier, Parity))
    copiesOf(Thread).deliver(Barrier);
  if (phaseHasEnded(Barrier, Parity))
    ResidentBlock::of(*Thread).noteProgress();
}

void __gpucc_rt_async_test_gang(const abi::Thread *First, uint64_t,
                                uint64_t Entries, uint64_t *const *Barrier,
                                const uint32_t *Parity) {
  forEachBit(Entries, [&](unsigned At) {
    __gpucc_rt_async_test(First, Barrier[At], Parity[At]);
  });
}

void __gpucc_rt_async_exit(const abi::Thread *Thread) {
  copiesOf(Thread).threadsExit(1);
}

void __gpucc_rt_async_exit_gang(const abi::Thread *First, uint64_t Lanes) {
  copiesOf(First).threadsExit(std::popcount(Lanes));
}
}

} // namespace gpucc::runtime
