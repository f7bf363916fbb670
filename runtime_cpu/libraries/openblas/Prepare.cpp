#include "openblas/Prepare.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void openblas_set_num_threads(int);
void LAPACKE_set_nancheck(int);
/// Only builds with threads of their own have it.
[[gnu::weak]] int blas_thread_shutdown_();
}
// NOLINTEND(readability-identifier-naming)

void __gpucc_prepare_blas(int Threads) {
  [[maybe_unused]] static const bool Once = [=] {
    // A GPU computes with NaNs; LAPACKE would refuse them.
    LAPACKE_set_nancheck(0);
    openblas_set_num_threads(Threads);
    // The first large routine starts the threads again, as it does after a
    // fork. They inherit its access to device memory and its arithmetic.
    if (blas_thread_shutdown_)
      blas_thread_shutdown_();
    return true;
  }();
}
