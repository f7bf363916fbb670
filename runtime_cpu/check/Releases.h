// Ordering through fences and atomic operations.
//
// A fence publishes what its thread did and knew, at the next tick of one
// global clock. A thread that then reads atomically learns of all that was
// published by that tick, whichever address it read. That orders more than CUDA
// promises, so it can hide a race but never invents one, and what a thread
// knows is a single number however long the chain of locks or look-backs.
#ifndef GPUCC_RUNTIME_CHECK_RELEASES_H
#define GPUCC_RUNTIME_CHECK_RELEASES_H

#include <array>
#include <cstdint>
#include <unordered_map>

namespace gpucc::runtime::check {

using Tick = uint64_t;

Tick currentTick();
Tick nextTick();

/// Up to which times of the block's clock a thread can vouch for accesses.
struct Release {
  uint32_t Rank, Warp;
  uint32_t ThreadTime, WarpTime, BlockTime;
};

/// What the threads of one block have published.
class Releases {
public:
  void add(const Release &New, Tick At);
  /// Whether an access had been published by that tick.
  bool covers(uint32_t Rank, uint32_t Warp, uint32_t Time, Tick By) const;
  bool empty() const { return OfThreads.empty(); }

private:
  /// The last few releases. Older ones count as having come with the oldest.
  class History {
  public:
    void add(uint32_t Time, Tick At);
    bool covers(uint32_t Time, Tick By) const;

  private:
    struct Entry {
      uint32_t Time;
      Tick At;
    };
    std::array<Entry, 3> OldestFirst = {};
  };

  History OfBlock;
  std::unordered_map<uint32_t, History> OfWarps, OfThreads;
};

} // namespace gpucc::runtime::check

#endif
