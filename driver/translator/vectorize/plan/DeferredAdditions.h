// Nobody can tell when an atomic addition takes place, as long as its result is
// unused and nothing that comes after it touches the same memory or tells other
// blocks. Vector code then logs it, and the runtime applies many at once.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_DEFERREDADDITIONS_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_DEFERREDADDITIONS_H

#include "gpucc/gang_abi.h"
#include "vectorize/analysis/ShapeAnalysis.h"

#include "llvm/ADT/SetVector.h"

namespace gpucc {

/// Where a pointer into global memory comes from: a variable, or else this
/// offset among the arguments.
using PointerOrigin = std::pair<llvm::GlobalVariable *, int64_t>;

/// The additions of one type share a log.
struct DeferredAdditions {
  abi::AddendType Type;
  llvm::SmallPtrSet<const llvm::Instruction *, 8> Members = {};
  /// Unless each pair points into two allocations, nothing waits in the log.
  llvm::SmallSetVector<std::pair<PointerOrigin, PointerOrigin>, 4> Apart = {};
};

llvm::SmallVector<DeferredAdditions, 0>
planDeferredAdditions(const ShapeAnalysis &Shapes);

} // namespace gpucc

#endif
