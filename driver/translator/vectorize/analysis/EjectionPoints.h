// Under a mask, the other lanes of the gang are held at later blocks until the
// active ones get there. That is one of the schedules that a GPU allows, unless
// the active lanes wait for a held one: at a barrier, at a warp operation whose
// mask names it, or in a loop. The gang tests for that at these points, and if
// it is so hands its threads to fibers (see transform/Ejection.h).
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_EJECTIONPOINTS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_EJECTIONPOINTS_H

#include "vectorize/analysis/ShapeAnalysis.h"

namespace gpucc {

/// The operations at which the gang may have to test.
llvm::SmallVector<llvm::CallInst *>
findEjectionPoints(const ShapeAnalysis &Shapes);

/// Once points are isolated: the one that starts the block, or null.
llvm::CallInst *ejectionPointOf(llvm::BasicBlock &Block);

/// Whether a lane that is held at the block may do, before its next barrier,
/// what the active lanes wait for at the point.
bool mayWaitFor(const llvm::CallInst &Point, const llvm::BasicBlock &Held);

/// Whether a loop looks as if all lanes contend in it, as for a lock. Nearly
/// every gang would then be ejected.
bool lanesLikelyContend(const ShapeAnalysis &Shapes);

} // namespace gpucc

#endif
