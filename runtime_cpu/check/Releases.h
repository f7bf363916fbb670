// Ordering through fences and flags.
//
// An access is published by a fence and then a signal, which is any atomic or
// volatile write. A thread that reads such a flag acquires what was published
// through it. To keep what a thread knows small, however long the chain of
// locks or look-backs, flags share 64 channels and a thread that has acquired
// from a channel knows all that it carried up to the thread's last acquisition.
// That orders more than CUDA promises, so it can hide a race but never invents
// one.
#ifndef GPUCC_RUNTIME_CHECK_RELEASES_H
#define GPUCC_RUNTIME_CHECK_RELEASES_H

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <unordered_map>

namespace gpucc::runtime::check {

/// Of one global clock.
using Tick = uint64_t;

Tick currentTick();
Tick nextTick();

using ChannelSet = uint64_t;
inline constexpr ChannelSet AllChannels = ~ChannelSet{0};

/// The channels of one launch.
class Channels {
public:
  /// The first flags get a channel each. Flag is not zero.
  ChannelSet channelOf(uint64_t Flag);
  /// A thread that has acquired from Heard signals on Used.
  void relay(ChannelSet Heard, ChannelSet Used);
  /// Read and all that has been relayed to it.
  ChannelSet carriedBy(ChannelSet Read) const;

private:
  std::array<std::atomic<uint64_t>, 64> Flags = {};
  std::array<std::atomic<ChannelSet>, 64> Relayed = {};
};

/// What a thread has acquired.
struct Knowledge {
  /// Zero if nothing.
  Tick UpTo = 0;
  ChannelSet Heard = 0;
  /// The flags whose own value it has acted on, which puts it after the
  /// operations that made that value.
  ChannelSet Observed = 0;

  Knowledge with(const Knowledge &Other) const {
    return {std::max(UpTo, Other.UpTo), Heard | Other.Heard,
            Observed | Other.Observed};
  }
  void join(const Knowledge &Other) { *this = with(Other); }
};

/// Up to which times of the block's clock a thread can vouch for accesses.
struct Release {
  uint32_t Rank, Warp;
  uint32_t ThreadTime, WarpTime, BlockTime;
};

/// The fences, or the signals, of the threads of one block.
class Releases {
public:
  void add(const Release &New, Tick At, ChannelSet On = AllChannels);
  /// The last tick up to By at which one on those channels covered an access,
  /// or zero.
  Tick lastCovering(uint32_t Rank, uint32_t Warp, uint32_t Time, Tick By,
                    ChannelSet On = AllChannels) const;
  bool empty() const { return OfThreads.empty(); }

private:
  /// The last few releases. Older ones merge with the oldest.
  class History {
  public:
    void add(uint32_t Time, Tick At, ChannelSet On);
    Tick lastCovering(uint32_t Time, Tick By, ChannelSet On) const;

  private:
    struct Entry {
      uint32_t Time;
      Tick First, Last;
      ChannelSet On;
    };
    std::array<Entry, 3> OldestFirst = {};
  };

  History OfBlock;
  std::unordered_map<uint32_t, History> OfWarps, OfThreads;
};

/// What the threads of one block have published.
struct Publications {
  Releases Fences, Signals;

  bool covers(uint32_t Rank, uint32_t Warp, uint32_t Time,
              const Knowledge &Reader) const;
};

} // namespace gpucc::runtime::check

#endif
