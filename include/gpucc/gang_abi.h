// What vector code and the runtime share for named barriers and for deferred
// atomic additions. Users keep objects that hold these layouts.
#ifndef GPUCC_GANG_ABI_H
#define GPUCC_GANG_ABI_H

#include "abi.h"

namespace gpucc::abi {

/// PTX has 16; tiles of several warps use the others.
inline constexpr uint32_t NamedBarriers = 48;
inline constexpr uint32_t MostWarps = MaxThreadsPerBlock / 32;

/// The named barriers of a block in vector mode. It starts as zeros.
struct WarpBarriers {
  /// For each warp: whether it waits, how many predicates were true at its last
  /// barrier, and how many of its threads have ended.
  uint32_t Waits[MostWarps], Results[MostWarps], Exited[MostWarps];
  /// How often warps have found that they still wait, since anything else
  /// happened.
  uint32_t IdleTurns;
  struct Barrier {
    uint32_t Arrivals, Expected, TruePredicates;
    /// A bit for each warp.
    uint32_t Arrived, Waiting;
  } Barriers[NamedBarriers];
};

/// After so many idle turns, every thread of the block has had some.
inline constexpr uint32_t MostIdleTurns = 4 * MaxThreadsPerBlock;

enum class AddendType : uint32_t { Int32, Int64, Float, Double };

/// Atomic additions to global memory that vector code has put off.
struct AdditionLog {
  /// Code applies the log once Count exceeds Limit, which the runtime sets to 0
  /// or to Capacity. A gang may add up to Slack entries before that.
  static constexpr uint32_t Capacity = 2048, Slack = 64;

  /// All three start at 0.
  uint32_t Count, Limit, HasLimit;
  alignas(64) void *Addresses[Capacity + Slack];
  /// Packed by the size of their type.
  uint64_t Addends[Capacity + Slack];
};

} // namespace gpucc::abi

#endif
