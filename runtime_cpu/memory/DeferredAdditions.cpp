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

class Combiner {
public:
  template <class Number> void apply(const abi::AdditionLog &Log) {
    // A fault may have ended the last call halfway.
    clear();
    const uint32_t Count = Log.Count;
    for (uint32_t Entry = 0; Entry < Count; ++Entry)
      CopyOf[Entry] = findCopy(Log.Addresses[Entry]);
    for (uint32_t Entry = 0; Entry < Count; ++Entry)
      addTo<Number>(Copies[CopyOf[Entry]].Now, Log, Entry);
    bool IsLinked = false;
    for (Copy &Each : std::span(Copies.data(), Used))
      while (!compareAndSwap(Each.Home, Each.Seen, Each.Now)) {
        if (!std::exchange(IsLinked, true))
          linkEntries(Count);
        Each.Now = Each.Seen = read(Each.Home);
        for (uint16_t Entry = Each.First; Entry != None; Entry = Next[Entry])
          addTo<Number>(Each.Now, Log, Entry);
      }
  }

private:
  static constexpr unsigned SlotBits = std::bit_width(MostEntries) + 1;
  static constexpr uint16_t None = UINT16_MAX;

  struct Copy {
    Granule Seen, Now;
    Granule *Home;
    uint16_t Slot, First;
  };

  /// The swap finds out if the halves were read at different times.
  static Granule read(const Granule *Home) {
    return *static_cast<const volatile Granule *>(Home);
  }

  template <class Number>
  static void addTo(Granule &Sum, const abi::AdditionLog &Log, uint32_t Entry) {
    char *Cell = reinterpret_cast<char *>(&Sum) +
                 (reinterpret_cast<uintptr_t>(Log.Addresses[Entry]) &
                  (sizeof Sum - sizeof(Number)));
    Number Old, Addend;
    std::memcpy(&Old, Cell, sizeof Old);
    std::memcpy(&Addend,
                reinterpret_cast<const char *>(Log.Addends) +
                    Entry * sizeof Addend,
                sizeof Addend);
    Old = add(Old, Addend);
    std::memcpy(Cell, &Old, sizeof Old);
  }

  uint16_t findCopy(void *Address) {
    const auto Number = reinterpret_cast<uintptr_t>(Address);
    auto *Home = reinterpret_cast<Granule *>(static_cast<char *>(Address) -
                                             Number % sizeof(Granule));
    uint32_t Slot =
        Number / sizeof(Granule) * 0x9e37'79b9'7f4a'7c15 >> (64 - SlotBits);
    for (; Slots[Slot] != 0; Slot = (Slot + 1) % Slots.size())
      if (Copies[Slots[Slot] - 1].Home == Home) [[likely]]
        return Slots[Slot] - 1;
    const Granule Seen = read(Home);
    Copies[Used] = {Seen, Seen, Home, static_cast<uint16_t>(Slot), None};
    Slots[Slot] = ++Used;
    return Used - 1;
  }

  void linkEntries(uint32_t Count) {
    for (uint32_t Entry = Count; Entry-- > 0;)
      Next[Entry] = std::exchange(Copies[CopyOf[Entry]].First, Entry);
  }

  void clear() {
    for (const Copy &Each : std::span(Copies.data(), std::exchange(Used, 0)))
      Slots[Each.Slot] = 0;
  }

  /// A hash table of the copies' numbers, plus one.
  std::array<uint16_t, 1 << SlotBits> Slots = {};
  std::array<Copy, MostEntries> Copies;
  uint32_t Used = 0;
  /// For each entry of the log: its copy, and that copy's next entry.
  std::array<uint16_t, MostEntries> CopyOf, Next;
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
