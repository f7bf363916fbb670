// What the checker remembers of one access to one word of memory.
#ifndef GPUCC_RUNTIME_CHECK_ACCESS_H
#define GPUCC_RUNTIME_CHECK_ACCESS_H

#include "check/Sites.h"

namespace gpucc::runtime::check {

inline constexpr size_t WordBytes = 4;
/// A bit for each of its bytes.
inline constexpr unsigned WholeWord = (1U << WordBytes) - 1;

/// Calls Visit with each word that a range, which is not empty, touches, and a
/// bit for each byte that it touches there.
template <typename Visitor>
[[gnu::always_inline]] inline void forEachWord(size_t Offset, size_t Bytes,
                                               Visitor Visit) {
  size_t Word = Offset / WordBytes;
  unsigned Touched = WholeWord << Offset % WordBytes & WholeWord;
  size_t Left = Offset % WordBytes + Bytes;
  for (; Left > WordBytes; Left -= WordBytes, Touched = WholeWord)
    Visit(Word++, Touched);
  Visit(Word, Touched & ((1U << Left) - 1));
}

/// Launches and copies are numbered from 1 as they start to run.
using RunNumber = uint32_t;

/// Sixteen bytes, which workers load and store whole and without locks. All
/// zero means that there was no access.
class Access {
public:
  static constexpr unsigned RankBits = 10, BlockBits = 24, RunBits = 30;
  static constexpr unsigned FingerprintBits = 12, TimeBits = 28;
  /// The run of accesses by host code.
  static constexpr RunNumber HostRun = (1U << RunBits) - 1;
  static constexpr uint32_t LastTime = (1U << TimeBits) - 1;

  /// Tells all threads apart, but for those of blocks 2^24 apart.
  static uint64_t actor(RunNumber Run, uint64_t Block, uint32_t Rank) {
    return uint64_t{Run} << (BlockBits + RankBits) |
           low(Block, BlockBits) << RankBits | Rank;
  }

  Access() = default;
  Access(uint64_t Actor, uint32_t Time, SiteId Site, abi::AccessOrder Order,
         uint32_t Fingerprint = 0)
      : Actor(Actor),
        Details(uint64_t{Time} << TimeAt |
                uint64_t{Site >> SiteIdBits ? 0 : Site} << SiteAt |
                low(Fingerprint, FingerprintBits) << FingerprintAt |
                static_cast<uint64_t>(Order) << OrderAt) {}

  using Cell [[gnu::vector_size(16)]] = uint64_t;
  static Access load(const Cell &From) {
    Cell Both = static_cast<const volatile Cell &>(From);
    return {Both[0], Both[1]};
  }
  void store(Cell &To) const {
    static_cast<volatile Cell &>(To) = Cell{Actor, Details};
  }

  /// With a bit set for each byte of the word that it touches.
  Access withBytes(unsigned Bytes) const { return {Actor, Details | Bytes}; }

  uint64_t actor() const { return Actor; }
  RunNumber run() const { return Actor >> (BlockBits + RankBits); }
  uint32_t block() const { return low(Actor >> RankBits, BlockBits); }
  uint32_t rank() const { return low(Actor, RankBits); }
  bool isInBlockOf(Access Other) const {
    return (Actor ^ Other.Actor) >> RankBits == 0;
  }

  /// The block's clock; for host code, the count of submitted operations.
  uint32_t time() const { return Details >> TimeAt; }
  SiteId site() const { return low(Details >> SiteAt, SiteIdBits); }
  uint32_t fingerprint() const {
    return low(Details >> FingerprintAt, FingerprintBits);
  }
  abi::AccessOrder order() const {
    return static_cast<abi::AccessOrder>(low(Details >> OrderAt, 2));
  }
  bool isPlain() const { return order() == abi::AccessOrder::Plain; }
  bool isAtomic() const { return order() >= abi::AccessOrder::Atomic; }
  unsigned bytes() const { return low(Details, WordBytes); }

  bool overlaps(Access Other) const { return (bytes() & Other.bytes()) != 0; }
  /// Writes of one value give the same result in any order.
  bool storesSameAs(Access Other) const {
    return fingerprint() != 0 && fingerprint() == Other.fingerprint();
  }
  bool operator==(const Access &) const = default;

private:
  static constexpr unsigned OrderAt = WordBytes, FingerprintAt = OrderAt + 2,
                            SiteAt = FingerprintAt + FingerprintBits,
                            TimeAt = SiteAt + SiteIdBits;
  static_assert(TimeAt + TimeBits == 64);

  Access(uint64_t Actor, uint64_t Details) : Actor(Actor), Details(Details) {}
  static uint64_t low(uint64_t Value, unsigned Bits) {
    return Value & ((uint64_t{1} << Bits) - 1);
  }

  uint64_t Actor = 0;
  uint64_t Details = 0;
};

} // namespace gpucc::runtime::check

#endif
