// Turns the function that runs a gang into one that stops at each barrier and
// can be resumed there.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SUSPENSIONS_H
#define GPUCC_TRANSLATOR_VECTORIZE_SUSPENSIONS_H

#include "gpucc/abi.h"

#include "llvm/IR/Function.h"

namespace gpucc {

class Optimizer;

/// The low bits of a resumption code are an abi::StopReason. The code 0 says
/// that the gang has come to the end of the segment.
inline constexpr uint32_t StopReasonBits = 5;
/// Runs a segment from its start.
inline constexpr uint32_t StartCode = abi::AtBarrier;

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

/// The start of Block::State, which BlockCounter points to. The frames follow.
struct alignas(FrameAlignment) StateHeader {
  uint32_t BarrierCount;
  /// The place in the source where a gang last yielded.
  const char *LastWait;
};

/// A function `i32 (ptr Arguments, ptr Frame, i32 Segment, i32 Code)` without a
/// body, compiled like Kernel, that returns the next code.
llvm::Function *createGangFunction(llvm::Function &Kernel);

Suspensions splitAtSuspensions(llvm::Function &GangFunction, Optimizer &Passes);

} // namespace gpucc

#endif
