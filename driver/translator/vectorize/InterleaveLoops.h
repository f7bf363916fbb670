// A GPU runs all threads' iteration k before any thread's iteration k + 1, and
// kernels lay out their data for that. Run gang by gang, such a loop would
// touch a few bytes of each of many distant pages.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_INTERLEAVELOOPS_H
#define GPUCC_TRANSLATOR_VECTORIZE_INTERLEAVELOOPS_H

#include "vectorize/Shapes.h"

namespace gpucc {

/// Calls Interleave on the back edge of each loop that streams through memory
/// in large steps, so that the gangs take turns.
void interleaveLoops(const Shapes &Known);

} // namespace gpucc

#endif
