// The limits that bound the time and memory which one version of a kernel
// takes, its code generation included. They count instructions and not seconds,
// so that a kernel gets the same code on every machine.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_BUDGET_H
#define GPUCC_TRANSLATOR_VECTORIZE_BUDGET_H

#include <cstdint>

namespace gpucc::budget {

// A kernel past one of these gets leaner code, and its description says so.

/// A kernel of more instructions unrolls only loops with barriers or shuffles.
inline constexpr unsigned FreelyUnrolled = 300;
/// The instructions that unrolling may add.
inline constexpr unsigned UnrollingGrowth = 8000;
/// Instructions times lanes, unless the gang is a warp or is narrow.
inline constexpr unsigned LaneInstructions = 24000;
inline constexpr unsigned NarrowGang = 8, WidestGang = 64;
/// Instructions times lanes that get an unmasked copy beside the masked one.
inline constexpr unsigned UnmaskedLaneInstructions = 16000;
/// The barriers that each end one loop over the gangs and start the next.
inline constexpr unsigned Segments = 32;
/// Vector code of more instructions skips LLVM's loop optimisations.
inline constexpr unsigned OptimizedLoops = 4000;

/// The operations that an access may repeat to compute its address.
inline constexpr unsigned RepeatedOperations = 128;

// A kernel past one of these is tried again with each Economy, and then
// refused.

/// The instructions of the scalar kernel. No economy helps with this one.
inline constexpr unsigned KernelInstructions = 40000;
/// The operations of the vector code; see measureCode.
inline constexpr uint64_t VectorOperations = 60000;

} // namespace gpucc::budget

#endif
