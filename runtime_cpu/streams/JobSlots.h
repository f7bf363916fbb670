// Where workers find the jobs that have started, and join and leave them,
// without a lock.
//
// A slot offers a number of places in its job. Slots are reused but never
// freed, so a worker may read one at any time; it touches the job only while it
// holds a place.
#ifndef GPUCC_RUNTIME_STREAMS_JOBSLOTS_H
#define GPUCC_RUNTIME_STREAMS_JOBSLOTS_H

#include "streams/Command.h"
#include "support/CacheLine.h"

#include <atomic>
#include <deque>

namespace gpucc::runtime {

class alignas(CacheLineBytes) JobSlot {
public:
  /// The job, or null if it has no place left.
  Job *join();
  /// For a worker that has found no more parts, so nobody else need join.
  /// Returns whether it was the last.
  bool leave();

  /// How many more workers the job should get.
  unsigned missingWorkers() const;
  /// How many it has or should have.
  unsigned demand() const;
  bool isUnstarted() const { return FreePlaces == Width; }

  // The rest needs the runtime's lock.

  /// Null while the slot is free.
  Job *job() const { return Holder; }
  /// Counts the jobs that were ever opened.
  uint64_t sequence() const { return Sequence; }
  /// From now on the job wants all its places taken, and not just one.
  void widen() { Wanted = Width.load(); }

private:
  friend class JobSlots;

  std::atomic<int> FreePlaces = 0;
  std::atomic<int> Width = 1, Wanted = 0, Priority = 0;
  std::atomic<uint64_t> Sequence = 0;
  std::atomic<JobSlot *> Next = nullptr;
  Job *Holder = nullptr;
  /// The places that are free or taken.
  alignas(CacheLineBytes) std::atomic<int> UnreturnedPlaces = 0;
};

class JobSlots {
public:
  JobSlots() { First = &Slots.emplace_back(); }

  /// The slot that most needs a worker, or null. It may be out of date.
  JobSlot *choose() const;

  // The rest needs the runtime's lock.

  void open(Job &Started);
  /// Once the last worker has left.
  void release(JobSlot &Slot);

  size_t openCount() const { return OpenCount; }
  uint64_t lastSequence() const { return LastSequence; }
  template <class Visitor> void forEachOpen(Visitor Visit) const {
    JobSlot *Slot = First;
    for (size_t Left = OpenCount; Left != 0; Slot = Slot->Next)
      if (Slot->Holder) {
        --Left;
        Visit(*Slot);
      }
  }

private:
  JobSlot *First;
  /// No later slot is open.
  std::atomic<size_t> Extent = 1;
  alignas(CacheLineBytes) std::deque<JobSlot> Slots;
  size_t OpenCount = 0;
  uint64_t LastSequence = 0;
};

} // namespace gpucc::runtime

#endif
