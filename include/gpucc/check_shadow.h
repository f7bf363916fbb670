// The part of the checker's state that instrumented code reads and writes by
// itself, in the quick checks of runtime_cpu/device/Checks.cpp. The rules of
// abi.h apply. A runtime that keeps another shadow may leave QuickBytes and
// SharedFlags as they start, and is then shown every access.
#ifndef GPUCC_CHECK_SHADOW_H
#define GPUCC_CHECK_SHADOW_H

#include "check_abi.h"

#include <atomic>
#include <cstddef>

namespace gpucc::abi {

inline constexpr size_t WordBytes = 4;
/// A bit for each of its bytes.
inline constexpr unsigned WholeWord = (1U << WordBytes) - 1;

/// Launches and copies are numbered from 1 as they start to run.
using RunNumber = uint32_t;

/// One access to one word, in sixteen bytes, which workers load and store whole
/// and without locks. All zero means that there was no access.
class Access {
public:
  static constexpr unsigned RankBits = 10, BlockBits = 24, RunBits = 30;
  static constexpr unsigned FingerprintBits = 12, SiteIdBits = 18,
                            TimeBits = 28;
  /// The run of accesses by host code.
  static constexpr RunNumber HostRun = (1U << RunBits) - 1;
  static constexpr uint32_t LastTime = (1U << TimeBits) - 1;
  /// Stands for all from here on.
  static constexpr uint32_t UnknownSite = (1U << SiteIdBits) - 1;

  /// Tells all threads apart, but for those of blocks 2^24 apart.
  static uint64_t actor(RunNumber Run, uint64_t Block, uint32_t Rank) {
    return uint64_t{Run} << (BlockBits + RankBits) |
           low(Block, BlockBits) << RankBits | Rank;
  }

  /// The lowest details of an access made at that time, and the highest.
  static uint64_t startOf(uint32_t Time) { return uint64_t{Time} << TimeAt; }
  static uint64_t endOf(uint32_t Time) { return startOf(Time + 1) - 1; }

  Access() = default;
  Access(uint64_t Actor, uint64_t Details) : Actor(Actor), Details(Details) {}
  Access(uint64_t Actor, uint32_t Time, uint32_t Site, AccessOrder Order,
         uint32_t Fingerprint = 0)
      : Actor(Actor),
        Details(startOf(Time) | static_cast<uint64_t>(Order) << OrderAt |
                low(Fingerprint, FingerprintBits) << FingerprintAt |
                (Site < UnknownSite ? Site : UnknownSite)) {}

  using Cell [[gnu::vector_size(16)]] = uint64_t;
  explicit Access(const Cell &Both) : Actor(Both[1]), Details(Both[0]) {}
  Cell cell() const { return Cell{Details, Actor}; }
  static Access load(const Cell &From) {
    Cell Both = static_cast<const volatile Cell &>(From);
    return Access(Both);
  }
  void store(Cell &To) const { static_cast<volatile Cell &>(To) = cell(); }

  /// With a bit set for each byte of the word that it touches.
  Access withBytes(unsigned Bytes) const {
    return {Actor, Details | uint64_t{Bytes} << BytesAt};
  }

  uint64_t actor() const { return Actor; }
  uint64_t details() const { return Details; }
  RunNumber run() const { return Actor >> (BlockBits + RankBits); }
  uint32_t block() const { return low(Actor >> RankBits, BlockBits); }
  uint32_t rank() const { return low(Actor, RankBits); }
  bool isInBlockOf(Access Other) const {
    return (Actor ^ Other.Actor) >> RankBits == 0;
  }

  /// The block's clock; for host code, the count of submitted operations.
  uint32_t time() const { return Details >> TimeAt; }
  uint32_t site() const {
    uint32_t Site = low(Details, SiteIdBits);
    return Site == UnknownSite ? 0 : Site;
  }
  uint32_t fingerprint() const {
    return low(Details >> FingerprintAt, FingerprintBits);
  }
  AccessOrder order() const {
    return static_cast<AccessOrder>(low(Details >> OrderAt, 2));
  }
  bool isPlain() const { return order() == AccessOrder::Plain; }
  bool isAtomic() const { return order() >= AccessOrder::Atomic; }
  unsigned bytes() const { return low(Details >> BytesAt, WordBytes); }

  bool overlaps(Access Other) const { return (bytes() & Other.bytes()) != 0; }
  /// Writes of one value give the same result in any order.
  bool storesSameAs(Access Other) const {
    return fingerprint() != 0 && fingerprint() == Other.fingerprint();
  }
  bool operator==(const Access &) const = default;

private:
  static constexpr unsigned FingerprintAt = SiteIdBits,
                            OrderAt = FingerprintAt + FingerprintBits,
                            BytesAt = OrderAt + 2, TimeAt = BytesAt + WordBytes;
  static_assert(TimeAt + TimeBits == 64);

  static uint64_t low(uint64_t Value, unsigned Bits) {
    return Value & ((uint64_t{1} << Bits) - 1);
  }

  uint64_t Actor = 0;
  uint64_t Details = 0;
};

/// What the checker remembers of a piece of memory: for each word the last
/// write, one atomic write and one read since, and for each byte whether it is
/// set, as one or zero.
struct ShadowArrays {
  Access::Cell *Writes = nullptr, *Reads = nullptr, *Atomics = nullptr;
  uint8_t *IsSet = nullptr;
};

struct Shadow : ShadowArrays {
  uintptr_t Begin = 0;
  /// How far from Begin quick checks may go: whole words, or zero.
  std::atomic<size_t> QuickBytes = 0;
  /// These save looking at cells that only earlier runs have touched.
  std::atomic<RunNumber> LastReadRun = 0, LastReadOnlyRun = 0;
  /// Quick checks take the four from here on for one number.
  std::atomic<RunNumber> LastWriteRun = 0;
  std::atomic<bool> MayBeUnset = false;
  /// Whether any cell holds an atomic write, or a read that is not plain.
  std::atomic<bool> HasAtomics = false;
  uint16_t Zero = 0;
};

/// Where a block's clock stands.
struct BlockTimes {
  /// A plain access to a whole word, with no actor or site.
  Access::Cell Now = {};
  /// All threads know of the block's accesses whose details are at most this.
  uint64_t LastBarrier = 0;
  /// Whether a thread has fenced or read a flag, so that atomics pass news on.
  bool UsesFlags = false;
};

/// A loop that holds a barrier, since the last barrier.
struct LoopVisit {
  enum : uint8_t { AtBarrier = 1, Left = 2 };

  uint32_t Loop;
  uint8_t OfThreads[MaxThreadsPerBlock] = {};
};

/// Memory whose reads need not be remembered, since no write can conflict with
/// them.
struct alignas(32) Unwritten {
  uintptr_t Begin = 0;
  /// Whole words.
  size_t Bytes = 0;
  /// Null if all of it is set.
  const uint8_t *IsSet = nullptr;
};

/// The pointers among a kernel's arguments from which it computes the address
/// of every write, but for those inside variables that it names. It is followed
/// by that many 32-bit offsets into the arguments.
struct WrittenArguments {
  uint32_t Count;
};

/// Of a running block.
struct BlockChecks {
  static constexpr unsigned CachedSites = 256, CachedLoops = 8;

  /// The actor of the block's first thread. It stays while the block runs.
  uint64_t FirstActor = 0;
  /// All runs below this one, and so all actors below that, come before.
  uint64_t OrderedBelow = 0, ActorsOrderedBelow = 0;
  BlockTimes Times;
  /// For accesses to a known shared variable.
  ShadowArrays Shared;
  enum : uint8_t { HasAtomics = 1, NeedsRuntime = 2 };
  uint8_t SharedFlags = NeedsRuntime;
  /// By the Id of a site: some recent visit, or null.
  LoopVisit *Loops[CachedLoops] = {};
  /// By the Id of a site: what it read last, and what it wrote. Never null.
  Shadow *Accessed[2][CachedSites] = {};
  /// Likewise, but mostly empty until the host waits for the launch.
  Unwritten OnlyRead[CachedSites] = {};

  /// For each thread, the site of check_call.
  uint32_t LastCalls[MaxThreadsPerBlock] = {};
  /// What each thread gives to its next shuffle, and then what it got.
  Taint Shuffled[MaxThreadsPerBlock] = {};
};

} // namespace gpucc::abi

#endif
