// Turns the function that runs a gang into one that stops at each barrier and
// can be resumed there.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SUSPENSIONS_H
#define GPUCC_TRANSLATOR_VECTORIZE_SUSPENSIONS_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// The low bits of a resumption code: why the gang stopped. The code 0 says
/// that it has come to the end of the segment.
enum StopReason : uint32_t {
  AtBarrier = 1,
  AtGridBarrier = 2,
  ForInterleaving = 4,
  ForPolling = 8,
};
inline constexpr uint32_t StopReasonBits = 4;
/// Runs a segment from its start.
inline constexpr uint32_t StartCode = AtBarrier;

/// The code between two barriers that every gang passes exactly once.
struct Segment {
  /// The StopReasons that occur inside it.
  uint32_t Stops = 0;
  bool FollowsGridBarrier = false;
};

struct Suspensions {
  llvm::SmallVector<Segment> Segments;
  /// What each gang keeps while it is stopped.
  uint64_t FrameBytes = 0;
};

inline constexpr uint64_t FrameAlignment = 64;

/// A function `i32 (ptr Arguments, ptr Frame, i32 Segment, i32 Code)` without a
/// body, compiled like Kernel, that returns the next code.
llvm::Function *createGangFunction(llvm::Function &Kernel);

Suspensions splitAtSuspensions(llvm::Function &GangFunction);

} // namespace gpucc

#endif
