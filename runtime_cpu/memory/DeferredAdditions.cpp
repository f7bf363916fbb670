// Applies the atomic additions that vector code has logged. A locked
// instruction takes as long as a dozen plain updates, so those that fall into
// one granule of memory share one. They are made on a copy, in their order, so
// each sum is what single additions could have given.
#include "gpucc/entry_points.h"
#include "memory/Allocations.h"
#include "support/Immortal.h"
#include "support/Lock.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace gpucc::runtime {
namespace {

/// The most that a processor compares and swaps.
using Granule = unsigned __int128;

constexpr uint32_t MostEntries =
    abi::AdditionLog::Capacity + abi::AdditionLog::Slack;

#ifdef __x86_64__
[[gnu::target("cx16"), gnu::noinline]]
#endif
bool compareAndSwap(Granule *Home, Granule Seen, Granule Wanted) {
  return __sync_bool_compare_and_swap(Home, Seen, Wanted);
}

template <class Number> Number add(Number Old, Number Addend) {
  return Old + Addend;
}

/// As on a GPU, this flushes subnormals and has only one NaN. Vector code has
/// flushed the addend.
template <> float add(float Old, float Addend) {
  // No subnormal is large enough to have changed such a sum.
  if (const float Sum = Old + Addend; __builtin_fabsf(Sum) >= 0x1p-99F)
      [[likely]]
    return Sum;
  auto Flush = [](float X) {
    return __builtin_fabsf(X) < __FLT_MIN__ ? __builtin_copysignf(0, X) : X;
  };
  const float Sum = Flush(Old) + Addend;
  return __builtin_isnan(Sum) ? std::bit_cast<float>(INT32_MAX) : Flush(Sum);
}

/// A hash table of copies of cache lines. Meeting a new one costs a
/// mispredicted branch, which is why it copies more than a granule.
class Combiner {
public:
  template <class Number> void apply(const abi::AdditionLog &Log) {
    for (size_t Start = 0, End; Start < Log.Count; Start = End) {
      End = addToCopies<Number>(Log, Start);
      writeBack<Number>(Log, Start, End);
    }
  }

private:
  static constexpr size_t LineGranules = 4,
                          LineBytes = LineGranules * sizeof(Granule),
                          SlotBits = 10, Slots = 1 << SlotBits,
                          MostUsed = Slots / 4;
  static constexpr uint16_t None = UINT16_MAX;

  static size_t offsetOf(const void *Address) {
    return reinterpret_cast<uintptr_t>(Address) % LineBytes;
  }
  static char *lastByteOfLine(void *Address) {
    return static_cast<char *>(Address) + (LineBytes - 1 - offsetOf(Address));
  }

  /// The slot that holds the address, or else the empty one that would.
  size_t slotOf(void *Address) const {
    const char *Key = lastByteOfLine(Address);
    size_t Slot = reinterpret_cast<uintptr_t>(Key) *
                      (0x9e37'79b9'7f4a'7c15 / LineBytes) >>
                  (64 - SlotBits);
    while (Keys[Slot] != Key && Keys[Slot]) [[unlikely]]
      Slot = (Slot + 1) % Slots;
    return Slot;
  }

  /// Granules are numbered through all slots.
  Granule *homeOf(size_t Index) const {
    return reinterpret_cast<Granule *>(Keys[Index / LineGranules] + 1) -
           LineGranules + Index % LineGranules;
  }

  /// The swap finds out if the halves were read at different times.
  void read(size_t Index) {
    Sums[Index] = Seen[Index] = *static_cast<volatile Granule *>(homeOf(Index));
  }

  template <class Number>
  void addEntry(const abi::AdditionLog &Log, size_t Entry, size_t Slot) {
    char *Cell = reinterpret_cast<char *>(&Sums[Slot * LineGranules]) +
                 offsetOf(Log.Addresses[Entry]);
    Number Sum, Addend;
    std::memcpy(&Sum, Cell, sizeof Sum);
    std::memcpy(&Addend,
                reinterpret_cast<const char *>(Log.Addends) +
                    Entry * sizeof Addend,
                sizeof Addend);
    Sum = add(Sum, Addend);
    std::memcpy(Cell, &Sum, sizeof Sum);
  }

  /// Returns the first entry for which there was no room.
  template <class Number>
  size_t addToCopies(const abi::AdditionLog &Log, size_t Entry) {
    // Cleared only now, since a fault may end a call halfway.
    for (uint16_t Slot : std::span(UsedSlots.data(), std::exchange(Used, 0)))
      Keys[Slot] = nullptr;
    for (const size_t Count = Log.Count; Entry < Count; ++Entry) {
      const size_t Slot = slotOf(Log.Addresses[Entry]);
      if (!Keys[Slot]) [[unlikely]] {
        if (Used == MostUsed)
          break;
        UsedSlots[Used++] = Slot;
        Keys[Slot] = lastByteOfLine(Log.Addresses[Entry]);
        for (size_t Part = 0; Part < LineGranules; ++Part)
          read(Slot * LineGranules + Part);
      }
      addEntry<Number>(Log, Entry, Slot);
    }
    return Entry;
  }

  template <class Number>
  void writeBack(const abi::AdditionLog &Log, size_t Start, size_t End) {
    size_t Count = 0;
    for (uint16_t Slot : std::span(UsedSlots.data(), Used))
      for (size_t Part = 0; Part < LineGranules; ++Part) {
        const size_t Index = Changed[Count] = Slot * LineGranules + Part;
        Count += Sums[Index] != Seen[Index];
      }
    bool IsLinked = false;
    for (uint16_t Index : std::span(Changed.data(), Count))
      while (!compareAndSwap(homeOf(Index), Seen[Index], Sums[Index])) {
        if (!std::exchange(IsLinked, true))
          linkEntries(Log, Start, End);
        read(Index);
        for (uint16_t Entry = First[Index]; Entry != None; Entry = Next[Entry])
          addEntry<Number>(Log, Entry, Index / LineGranules);
      }
  }

  void linkEntries(const abi::AdditionLog &Log, size_t Start, size_t End) {
    for (uint16_t Slot : std::span(UsedSlots.data(), Used))
      std::fill_n(&First[Slot * LineGranules], LineGranules, None);
    for (size_t Entry = End; Entry-- > Start;) {
      void *Address = Log.Addresses[Entry];
      const size_t Index =
          slotOf(Address) * LineGranules + offsetOf(Address) / sizeof(Granule);
      Next[Entry] = std::exchange(First[Index], Entry);
    }
  }

  alignas(LineBytes) std::array<Granule, Slots * LineGranules> Sums, Seen;
  /// The last byte of each line, which is never null.
  std::array<char *, Slots> Keys = {};
  std::array<uint16_t, MostUsed> UsedSlots;
  size_t Used = 0;
  std::array<uint16_t, MostUsed * LineGranules> Changed;
  /// Once a swap has failed: the entries of each granule, as a list.
  std::array<uint16_t, Slots * LineGranules> First;
  std::array<uint16_t, MostEntries> Next;
};

bool lieApart(std::span<const void *const> Pairs) {
  if (Pairs.empty())
    return true;
  Locked Guard;
  for (size_t Index = 0; Index < Pairs.size(); Index += 2) {
    const Allocation *First = findAllocation(Pairs[Index]),
                     *Second = findAllocation(Pairs[Index + 1]);
    // Two mappings may show the same memory.
    if (!First || !Second || First == Second ||
        First->Kind == AllocationKind::Mapped)
      return false;
  }
  return true;
}

} // namespace

extern "C" void __gpucc_rt_apply_additions(abi::AdditionLog *Log,
                                           abi::AddendType Type,
                                           const void *const *Pairs,
                                           uint32_t PairCount) {
  // In the order of AddendType.
  static constexpr std::array Appliers = {
      &Combiner::apply<uint32_t>, &Combiner::apply<uint64_t>,
      &Combiner::apply<float>, &Combiner::apply<double>};
  (ofThisThread<Combiner>().*Appliers[static_cast<size_t>(Type)])(*Log);
  Log->Count = 0;
  if (!std::exchange(Log->HasLimit, 1) &&
      lieApart({Pairs, 2 * size_t{PairCount}}))
    Log->Limit = abi::AdditionLog::Capacity;
}

} // namespace gpucc::runtime
