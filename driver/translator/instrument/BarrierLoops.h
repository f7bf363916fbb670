// Tells the checker which loops a barrier lies in and when a thread leaves one,
// so that it sees threads that go round more often than others.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_BARRIERLOOPS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_BARRIERLOOPS_H

#include "instrument/Sites.h"

#include "llvm/Analysis/LoopInfo.h"

namespace gpucc {

/// Splits edges, so that Loops is stale afterwards.
void announceBarrierLoops(const llvm::LoopInfo &Loops, SiteTable &Sites);

} // namespace gpucc

#endif
