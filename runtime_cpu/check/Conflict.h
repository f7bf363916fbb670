// Two accesses to one word, of which one writes, and the report when nothing
// orders them.
#ifndef GPUCC_RUNTIME_CHECK_CONFLICT_H
#define GPUCC_RUNTIME_CHECK_CONFLICT_H

#include "check/Region.h"
#include "check/Timeline.h"

namespace gpucc::runtime::check {

struct Party {
  Access Made;
  bool Writes;
  /// Null for host code.
  const Run *In;
};

/// "in kernel scan, block [1,0,0], thread [5,0,0]", "by host code".
std::string describeActor(uint64_t Actor, const Run *In);

void reportConflict(Defect Kind, const Region &Memory, size_t Word,
                    Party Earlier, Party Later);

/// Checks an access against those of the host and of other runs. Acquired says
/// whether the later party may have heard from the earlier through a flag.
void checkAcrossRuns(const Region &Memory, size_t Word, Access Earlier,
                     bool EarlierWrites, Party Later, bool Acquired);

/// Checks an access and puts it in the shadow. Checker offers:
///   RunNumber orderedBelow();   a run below it is known to come before
///   bool isKnownOrdered(Access Earlier, Access Now);   the quick cases
///   void examine(Region &, size_t Word, Access Earlier, bool EarlierWrites,
///                Access Now, bool Writes);
template <bool Writes, typename Checker>
[[gnu::always_inline]] inline void recordAccess(Region &Memory, size_t Word,
                                                Access Now, Checker &Check) {
  auto Compare = [&](const Access::Cell &Cell, bool EarlierWrites) {
    Access Earlier = Access::load(Cell);
    if (!Check.isKnownOrdered(Earlier, Now) && Earlier.overlaps(Now))
        [[unlikely]]
      Check.examine(Memory, Word, Earlier, EarlierWrites, Now, Writes);
  };
  if (Memory.LastWriteRun.load(std::memory_order_relaxed) >=
      Check.orderedBelow())
    Compare(Memory.Writes[Word], true);
  if constexpr (Writes) {
    if (Memory.LastReadRun.load(std::memory_order_relaxed) >=
        Check.orderedBelow())
      Compare(Memory.Reads[Word], false);
    Now.store(Memory.Writes[Word]);
    Memory.IsSet[Word] = 1;
  } else {
    // A read that is not ordered before this one says more, so it stays.
    Access Earlier = Access::load(Memory.Reads[Word]);
    if (Check.isKnownOrdered(Earlier, Now) ||
        (!Earlier.isPlain() && Now.isPlain()))
      Now.store(Memory.Reads[Word]);
  }
}

/// The same for each word that a range, which is not empty, touches.
template <bool Writes, typename Checker>
[[gnu::noinline]] void recordRange(Region &Memory, size_t Offset, size_t Bytes,
                                   Access Now, Checker &Check) {
  size_t Word = Offset / WordBytes;
  unsigned Touched = WholeWord << Offset % WordBytes & WholeWord;
  size_t Left = Offset % WordBytes + Bytes;
  for (; Left > WordBytes; Left -= WordBytes, Touched = WholeWord)
    recordAccess<Writes>(Memory, Word++, Now.withBytes(Touched), Check);
  recordAccess<Writes>(Memory, Word,
                       Now.withBytes(Touched & ((1U << Left) - 1)), Check);
}

} // namespace gpucc::runtime::check

#endif
