#include "streams/JobSlots.h"

#include <algorithm>
#include <tuple>

namespace gpucc::runtime {

Job *JobSlot::join() {
  // Latecomers take the count below zero, which does no harm.
  return FreePlaces.fetch_sub(1, std::memory_order_acquire) > 0 ? Holder
                                                                : nullptr;
}

bool JobSlot::leave() {
  int Returned = 1;
  if (FreePlaces > 0)
    Returned += std::max(FreePlaces.exchange(0), 0);
  return UnreturnedPlaces == Returned ||
         UnreturnedPlaces.fetch_sub(Returned) == Returned;
}

unsigned JobSlot::missingWorkers() const {
  int Free = FreePlaces;
  return Free > 0 ? std::max(Wanted - (Width - Free), 0) : 0;
}

unsigned JobSlot::demand() const {
  return FreePlaces > 0 ? Wanted : UnreturnedPlaces;
}

JobSlot *JobSlots::choose() const {
  auto Rank = [](const JobSlot &Each) {
    return std::tuple(Each.Priority.load(), Each.Width - Each.FreePlaces,
                      Each.Sequence.load());
  };
  JobSlot *Best = nullptr, *Slot = First;
  for (size_t Left = Extent; Left != 0; --Left, Slot = Slot->Next)
    if (Slot->missingWorkers() > 0 && (!Best || Rank(*Slot) < Rank(*Best)))
      Best = Slot;
  return Best;
}

void JobSlots::open(Job &Started) {
  JobSlot *Slot = First;
  size_t Position = 1;
  for (; Slot->Holder; Slot = Slot->Next, ++Position)
    if (!Slot->Next)
      Slot->Next = &Slots.emplace_back();
  if (Position > Extent)
    Extent = Position;
  ++OpenCount;
  Started.Slot = Slot;
  Slot->Holder = &Started;
  constexpr auto Relaxed = std::memory_order_relaxed;
  Slot->Width.store(Started.Width, Relaxed);
  Slot->Wanted.store(
      Started.IsLong ? std::min(Started.Width, Started.UsefulWidth) : 1,
      Relaxed);
  Slot->Priority.store(Started.Priority, Relaxed);
  Slot->Sequence.store(++LastSequence, Relaxed);
  Slot->UnreturnedPlaces.store(Started.Width, Relaxed);
  Slot->FreePlaces.store(Started.Width, std::memory_order_release);
}

void JobSlots::release(JobSlot &Slot) {
  Slot.Holder->Slot = nullptr;
  Slot.Holder = nullptr;
  --OpenCount;
  while (Extent > 1 && !Slots[Extent - 1].Holder)
    --Extent;
}

} // namespace gpucc::runtime
