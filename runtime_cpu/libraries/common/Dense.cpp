#include "common/Blas.h"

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

/// Splits the columns in two, so that most of the work is matrix products.
template <class T> int factorHalves(T *A, Index Lda, int Rows, int Columns) {
  int Left = std::min(Rows, Columns) / 2, Right = Columns - Left;
  if (Left == 0) {
    if (A[0] == T())
      return 1;
    for (int Row = 1; Row < Rows; ++Row)
      A[Row] /= A[0];
    return 0;
  }
  T *Upper = A + Left * Lda, *Trailing = Upper + Left;
  int First = factorHalves(A, Lda, Rows, Left);
  callBlas(GPUCC_BLAS(trsm), 'L', 'L', 'N', 'U', Left, Right, T(1), A, Lda,
           Upper, Lda);
  callBlas(GPUCC_BLAS(gemm), 'N', 'N', Rows - Left, Right, Left, T(-1),
           A + Left, Lda, Upper, Lda, T(1), Trailing, Lda);
  int Second = factorHalves(Trailing, Lda, Rows - Left, Right);
  return First || !Second ? First : Left + Second;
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

int factorWithoutPivoting(const Array &A, int Rows, int Columns) {
  int Info = 0;
  if (Rows > 0 && Columns > 0)
    withType(A.Type, [&]<class T>(T) {
      Info = factorHalves(static_cast<T *>(A.at()), A.Leading, Rows, Columns);
    });
  return Info;
}

} // namespace gpucc::libraries
