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
/// Of those, what any kernel gets for loops over private arrays or constants.
inline constexpr unsigned FoldingGrowth = 2400;
/// Instructions times lanes, unless the gang is a warp or is narrow.
inline constexpr unsigned LaneInstructions = 24000;
inline constexpr unsigned NarrowGang = 8, WidestGang = 64;
/// Instructions times lanes that get an unmasked copy beside the masked one.
/// In registers wider than UsualBits, a lane counts for that much less.
inline constexpr unsigned UnmaskedLaneInstructions = 16000, UsualBits = 256;
/// The barriers that each end one loop over the gangs and start the next.
inline constexpr unsigned Segments = 32;
/// Vector code of more instructions skips LLVM's loop optimisations, and so
/// does any code with more loops.
inline constexpr unsigned LoopOptimizedInstructions = 4000,
                          OptimizedLoops = 256;
/// Fiber code with more loops is left unoptimised.
inline constexpr unsigned OptimizedFiberLoops = 512;

/// Vector code of a larger CodeSize skips most others, and the code
/// generator's.
inline constexpr uint64_t OptimizedOperations = 60000;

/// The operations that an access may repeat to compute its address.
inline constexpr unsigned RepeatedOperations = 128;

// A kernel past one of these is refused.

/// Of the scalar kernel: its instructions and loops, and see exceedsLiveValues.
inline constexpr unsigned KernelInstructions = 40000, KernelLoops = 1024;
inline constexpr uint64_t LiveValues = 1000000;
/// Of the vector code, once each Economy has been tried.
inline constexpr uint64_t VectorOperations = 200000, VectorBlocks = 12000;

} // namespace gpucc::budget

#endif
