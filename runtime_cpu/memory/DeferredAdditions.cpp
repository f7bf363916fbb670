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
  constexpr uint32_t Sign = 0x8000'0000, SmallestNormal = 0x80'0000;
  // Branches keep these tests out of the chain of additions.
  if ((std::bit_cast<uint32_t>(Old) & ~Sign) - 1 < SmallestNormal - 1)
      [[unlikely]]
    Old = __builtin_copysignf(0, Old);
  const float Sum = Old + Addend;
  if (__builtin_fabsf(Sum) >= __FLT_MIN__) [[likely]]
    return Sum;
  return std::bit_cast<float>(
      __builtin_isnan(Sum) ? ~Sign : std::bit_cast<uint32_t>(Sum) & Sign);
}

/// A hash table of copies of granules.
class Combiner {
public:
  template <class Number> void apply(const abi::AdditionLog &Log) {
    // A fault may have ended the last call halfway.
    for (uint16_t Slot : std::span(UsedSlots.data(), std::exchange(Used, 0)))
      Homes[Slot] = nullptr;
    const uint32_t Count = Log.Count;
    for (uint32_t Entry = 0; Entry < Count; ++Entry) {
      const size_t Offset = reinterpret_cast<uintptr_t>(Log.Addresses[Entry]) &
                            (sizeof(Granule) - 1);
      Cells[Entry] =
          findSlot(static_cast<char *>(Log.Addresses[Entry]) - Offset) *
              sizeof(Granule) +
          Offset;
    }
    for (uint32_t Entry = 0; Entry < Count; ++Entry)
      addEntry<Number>(Log, Entry);
    bool IsLinked = false;
    for (uint16_t Slot : std::span(UsedSlots.data(), Used))
      while (!compareAndSwap(Homes[Slot], Seen[Slot], Sums[Slot])) {
        if (!std::exchange(IsLinked, true))
          linkEntries(Count);
        read(Slot);
        for (uint16_t Entry = First[Slot]; Entry != None; Entry = Next[Entry])
          addEntry<Number>(Log, Entry);
      }
  }

private:
  static constexpr unsigned SlotBits = std::bit_width(MostEntries),
                            Slots = 1 << SlotBits;
  static constexpr uint16_t None = UINT16_MAX;
  static_assert(Slots * sizeof(Granule) - 1 <= UINT16_MAX);

  /// The swap finds out if the halves were read at different times.
  void read(size_t Slot) {
    Sums[Slot] = Seen[Slot] = *static_cast<volatile Granule *>(Homes[Slot]);
  }

  size_t findSlot(char *Start) {
    auto *Home = reinterpret_cast<Granule *>(Start);
    size_t Slot = reinterpret_cast<uintptr_t>(Home) * 0x09e3'779b'97f4'a7c1 >>
                  (64 - SlotBits);
    // A null address must not pass for an empty slot, but fault.
    for (; !Home || Homes[Slot] != Home; Slot = (Slot + 1) % Slots)
      if (!Homes[Slot]) [[unlikely]] {
        UsedSlots[Used++] = Slot;
        Homes[Slot] = Home;
        read(Slot);
        break;
      }
    return Slot;
  }

  template <class Number>
  void addEntry(const abi::AdditionLog &Log, uint32_t Entry) {
    char *Cell = reinterpret_cast<char *>(Sums.data()) + Cells[Entry];
    Number Sum, Addend;
    std::memcpy(&Sum, Cell, sizeof Sum);
    std::memcpy(&Addend,
                reinterpret_cast<const char *>(Log.Addends) +
                    Entry * sizeof Addend,
                sizeof Addend);
    Sum = add(Sum, Addend);
    std::memcpy(Cell, &Sum, sizeof Sum);
  }

  void linkEntries(uint32_t Count) {
    for (uint16_t Slot : std::span(UsedSlots.data(), Used))
      First[Slot] = None;
    for (uint32_t Entry = Count; Entry-- > 0;)
      Next[Entry] = std::exchange(First[Cells[Entry] / sizeof(Granule)], Entry);
  }

  std::array<Granule, Slots> Sums, Seen;
  std::array<Granule *, Slots> Homes = {};
  /// Once a swap has failed: the entries of each slot, as a list.
  std::array<uint16_t, Slots> First;
  std::array<uint16_t, MostEntries> Next;
  /// For each entry, the offset in Sums that it adds to.
  std::array<uint16_t, MostEntries> Cells;
  std::array<uint16_t, MostEntries> UsedSlots;
  uint32_t Used = 0;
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
