#include "common/Dense.h"

#include <gpucc/library_call.h>

#include <thread>

// OpenBLAS exports these, but not from the header that declares its routines.
// Only its builds with threads of their own have the last.
extern "C" {
int openblas_get_num_threads();     // NOLINT(readability-identifier-naming)
void openblas_set_num_threads(int); // NOLINT(readability-identifier-naming)
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak]] int gotoblas_pthread(int Threads, void (*Run)(void *),
                                   void *Argument, int Stride);
}

namespace gpucc::libraries {
namespace {

/// The largest product, in multiplications, that OpenBLAS keeps on one thread.
constexpr Index SerialCost = 64 * 64 * 65;

void adoptBlasThreads() {
  int Workers = __gpucc_worker_count();
  if (openblas_get_num_threads() > Workers)
    openblas_set_num_threads(Workers);
  if (!gotoblas_pthread)
    return;
  // The calling thread takes part, and the program's own must not gain access.
  std::thread([] {
    gotoblas_pthread(
        openblas_get_num_threads(),
        [](void *) { __gpucc_allow_device_access(); }, nullptr, 0);
  }).join();
}

} // namespace

void prepareBlas() {
  [[maybe_unused]] static const bool Once = (adoptBlasThreads(), true);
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
