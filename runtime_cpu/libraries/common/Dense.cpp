#include "common/Dense.h"

#include "common/Blas.h"
#include "openblas/Prepare.h"

#include <gpucc/library_call.h>

namespace gpucc::libraries {
namespace {

/// The largest product, in multiplications, that OpenBLAS keeps on one thread.
constexpr Index SerialCost = 64 * 64 * 65;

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

int factorWithoutPivoting(const Array &A, int Rows, int Columns) {
  int Info = 0;
  if (Rows > 0 && Columns > 0)
    withType(A.Type, [&]<class T>(T) {
      Info = factorHalves(static_cast<T *>(A.at()), A.Leading, Rows, Columns);
    });
  return Info;
}

} // namespace gpucc::libraries
