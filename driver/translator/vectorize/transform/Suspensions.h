// How a suspended gang is kept and resumed.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_SUSPENSIONS_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_SUSPENSIONS_H

#include "gpucc/gang_abi.h"
#include "lowering/Primitives.h"
#include "vectorize/transform/Frame.h"

namespace gpucc {

/// The low bits of a resumption code are an abi::StopReason. The others number
/// the suspension point within its segment.
inline constexpr uint32_t ReasonBits = 5;
/// Runs a segment from its start.
inline constexpr uint32_t StartCode = abi::AtBarrier;

/// The start of Block::State, which BlockCounter points to. The frames follow.
struct alignas(FrameAlignment) StateHeader {
  uint32_t BarrierCount;
  /// Whether a gang of the block has been stopped.
  uint32_t Stopped;
  /// The place in the source where a gang last yielded.
  const char *LastWait;
  abi::WarpBarriers Barriers;
};

/// The address of a field of it, in a kernel or in a gang's function.
inline llvm::Value *inHeader(llvm::IRBuilderBase &B, size_t Offset) {
  return B.CreatePtrAdd(
      createPrimitive(B, Primitive::BlockCounter, B.getPtrTy()),
      B.getInt64(Offset));
}

} // namespace gpucc

#endif
