// The threads of a warp in fiber mode, and how they synchronise.
#ifndef GPUCC_RUNTIME_EXECUTION_WARP_H
#define GPUCC_RUNTIME_EXECUTION_WARP_H

#include "execution/Fiber.h"
#include "gpucc/abi.h"

#include <bit>

namespace gpucc::runtime {

using LaneMask = uint64_t;

constexpr LaneMask laneBit(unsigned Lane) { return LaneMask{1} << Lane; }

/// Calls Visit with the position of each set bit, lowest first.
template <typename Visitor> void forEachBit(uint64_t Bits, Visitor Visit) {
  for (; Bits != 0; Bits &= Bits - 1)
    Visit(static_cast<unsigned>(std::countr_zero(Bits)));
}

enum class WarpOperation : uint8_t {
  /// Waits for no lane in particular, and gives the lanes that came along.
  Converge,
  Sync,
  Shuffle,
  Ballot,
  MatchAny,
  Reduce
};

struct WarpRequest {
  WarpOperation Operation;
  uint32_t Site;
  LaneMask Mask;
  uint64_t Value;
  /// The source lane, or the abi::WarpReduction.
  uint32_t Selector;
};

struct BarrierRequest {
  uint32_t Id;
  /// Zero stands for all threads that have not exited.
  uint32_t Threads;
  bool Waits;
};

struct GpuThread : abi::Thread {
  /// Its bit in the masks of its warp.
  LaneMask Lane;
  WarpRequest AtWarp;
  BarrierRequest AtBarrier;
  /// Its Result is that of the warp operation.
  Fiber Flow;
  /// While it polls: the place in the source, or null.
  const char *PollsAt;
};

/// Each living lane is running or in one of Ready, AtOperation, AtBarrier and
/// Polling.
struct Warp {
  GpuThread *Lanes;
  LaneMask Alive;
  LaneMask Started;
  LaneMask Ready;
  LaneMask AtOperation;
  LaneMask AtBarrier;
  LaneMask Polling;
  /// The lanes that have come to a barrier with a true predicate.
  LaneMask Predicates;
  uint32_t BarrierResult;
};

/// Once no lane can run: the lanes whose operation should complete next, or
/// none if they all wait for a lane that polls.
LaneMask chooseGroup(const Warp &Blocked);

/// Sets the Result of each lane of the group.
void completeOperation(Warp &Of, LaneMask Group);

} // namespace gpucc::runtime

#endif
