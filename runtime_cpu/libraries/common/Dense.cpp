#include "common/Dense.h"

#include "openblas/Prepare.h"

#include <gpucc/library_call.h>

namespace gpucc::libraries {
namespace {

/// The largest product, in multiplications, that OpenBLAS keeps on one thread.
constexpr Index SerialCost = 64 * 64 * 65;

} // namespace

void prepareBlas() {
  __gpucc_prepare_blas(__gpucc_worker_count());
  // OpenBLAS ends its threads before a fork, even in the middle of a routine.
  delayForksDuringWork();
}

void forEachInBatch(Index Count, Index CostOfEach,
                    const std::function<void(Index)> &Body) {
  if (CostOfEach <= SerialCost)
    return parallelForEach(Count, CostOfEach, Body);
  for (Index I = 0; I < Count; ++I)
    Body(I);
}

} // namespace gpucc::libraries
