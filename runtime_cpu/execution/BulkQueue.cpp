#include "execution/BulkQueue.h"

#include "execution/BarrierObject.h"

namespace gpucc::runtime {

template <class Predicate>
void BulkQueue::completeIf(Predicate IsDue, bool ByOwnWait) {
  std::erase_if(Copies, [&](const BulkCopy &Copy) {
    if (!IsDue(Copy))
      return false;
    if (BlockObserver *Observer = Block.observer())
      Observer->completesBulkCopy(Copy, ByOwnWait);
    Copy.perform();
    if (Copy.Barrier)
      updateBarrier(Copy.Barrier, 0, 0, -Copy.Bytes);
    return true;
  });
}

void BulkQueue::add(const BulkCopy &Copy) {
  // Each wait looks at them all.
  constexpr size_t MostCopies = 1024;
  if (Copies.size() == MostCopies)
    completeAll();
  Copies.push_back(Copy);
  if (!Copy.Barrier)
    Copies.back().Group = Commits[Copy.Thread];
}

void BulkQueue::wait(uint32_t Thread, uint32_t GroupsLeft) {
  if (empty())
    return;
  const uint64_t Committed = Commits[Thread];
  completeIf(
      [&](const BulkCopy &Copy) {
        return !Copy.Barrier && Copy.Thread == Thread &&
               Copy.Group + GroupsLeft < Committed;
      },
      /*ByOwnWait=*/true);
}

void BulkQueue::deliver(uint64_t *Barrier) {
  const uint32_t Parity = BarrierState::unpack(*Barrier).Parity;
  completeIf([&](const BulkCopy &Copy) {
    return Copy.Barrier == Barrier && !phaseHasEnded(Barrier, Parity);
  });
  if (BlockObserver *Observer = Block.observer())
    for (const BulkCopy &Copy : Copies)
      if (Copy.Barrier == Barrier)
        Observer->outlastsPhase(Copy);
}

void BulkQueue::completeAll() {
  completeIf([](const BulkCopy &) { return true; });
}

} // namespace gpucc::runtime
