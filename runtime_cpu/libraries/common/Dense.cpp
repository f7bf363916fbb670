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
  auto Run = [&](Index Begin, Index End) {
    for (Index I = Begin; I < End; ++I)
      Body(I);
  };
  if (CostOfEach <= SerialCost)
    parallelFor(Count, CostOfEach, Run);
  else
    Run(0, Count);
}

} // namespace gpucc::libraries
