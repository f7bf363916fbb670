// Two accesses to one word, of which one writes, and the report when nothing
// orders them.
#ifndef GPUCC_RUNTIME_CHECK_CONFLICT_H
#define GPUCC_RUNTIME_CHECK_CONFLICT_H

#include "check/Region.h"
#include "check/Timeline.h"

namespace gpucc::runtime::check {

struct ConflictingAccess {
  Access Made;
  bool Writes;
  /// Null for host code.
  const Run *In;
};

/// "in kernel scan, block [1,0,0], thread [5,0,0]", "by host code".
std::string describeActor(uint64_t Actor, const Run *In);

void reportConflict(Defect Kind, const Region &Memory, size_t Word,
                    ConflictingAccess Earlier, ConflictingAccess Later);

/// Checks an access against those of the host and of other runs. Acquired says
/// whether the later thread may have heard from the earlier through a flag.
void checkAcrossRuns(const Region &Memory, size_t Word, Access Earlier,
                     bool EarlierWrites, ConflictingAccess Later,
                     bool Acquired);

/// A launch must not write what it reads with __ldg, in whatever order.
void checkReadOnly(const Region &Memory, size_t Word, Access Load,
                   Access Write);

/// Checks an access and puts it in the shadow. Checker offers:
///   RunNumber orderedBelow();   a run below it is known to come before
///   bool isKnownOrdered(Access Earlier, Access Now);   the quick cases
///   void examine(Region &, size_t Word, Access Earlier, bool EarlierWrites,
///                Access Now, bool Writes);
///   bool repeatsStore(Region &, size_t Word, Access Earlier, Access Now);
///       whether a store of the same value as the last can be left out
template <bool Writes, typename Checker>
[[gnu::always_inline]] inline void recordAccess(Region &Memory, size_t Word,
                                                Access Now, Checker &Check) {
  auto Conflicts = [&](Access Earlier) {
    return !Check.isKnownOrdered(Earlier, Now) && Earlier.overlaps(Now);
  };
  bool HasAtomics = Memory.HasAtomics.load(std::memory_order_relaxed);
  Access Update = HasAtomics ? Access::load(Memory.Atomics[Word]) : Access();
  if (Memory.LastWriteRun.load(std::memory_order_relaxed) >=
      Check.orderedBelow()) {
    if (Access Write = Access::load(Memory.Writes[Word]); Conflicts(Write))
        [[unlikely]] {
      if (!Writes || !Write.storesSameAs(Now))
        Check.examine(Memory, Word, Write, true, Now, Writes);
      else if (Update.run() == 0 &&
               Check.repeatsStore(Memory, Word, Write, Now))
        return;
    }
    if (HasAtomics && Conflicts(Update))
      Check.examine(Memory, Word, Update, true, Now, Writes);
  }
  if constexpr (Writes) {
    if (Memory.LastReadRun.load(std::memory_order_relaxed) >=
        Check.orderedBelow())
      if (Access Read = Access::load(Memory.Reads[Word]); Conflicts(Read))
          [[unlikely]]
        Check.examine(Memory, Word, Read, false, Now, Writes);
    if (Memory.LastReadOnlyRun.load(std::memory_order_relaxed) == Now.run())
        [[unlikely]]
      checkReadOnly(Memory, Word, Access::load(Memory.ReadOnlyLoads[Word]),
                    Now);
    Memory.markSetInWord(Word, Now.bytes());
    if (!Now.isAtomic()) [[likely]] {
      Now.store(Memory.Writes[Word]);
      if (Update.run() != 0)
        Memory.Atomics[Word] = Access::Cell{};
      return;
    }
    if (!HasAtomics)
      Memory.HasAtomics = true;
    // As with reads below, one that is not ordered before this one stays.
    if (Update.run() != Now.run() || Check.isKnownOrdered(Update, Now))
      Now.store(Memory.Atomics[Word]);
  } else {
    if (!Now.isPlain() && !HasAtomics)
      Memory.HasAtomics = true;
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
  forEachWord(Offset, Bytes, [&](size_t Word, unsigned Touched) {
    recordAccess<Writes>(Memory, Word, Now.withBytes(Touched), Check);
  });
}

} // namespace gpucc::runtime::check

#endif
