#include "common/Factor.h"

#include "common/Blas.h"

namespace gpucc::libraries {

/// Splits the columns in two, so that most of the work is matrix products.
template <class T>
static int factorHalves(T *A, Index Lda, int Rows, int Columns) {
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

int factorWithoutPivoting(const Array &A, int Rows, int Columns) {
  int Info = 0;
  if (Rows > 0 && Columns > 0)
    withType(A.Type, [&]<class T>(T) {
      Info = factorHalves(static_cast<T *>(A.at()), A.Leading, Rows, Columns);
    });
  return Info;
}

} // namespace gpucc::libraries
