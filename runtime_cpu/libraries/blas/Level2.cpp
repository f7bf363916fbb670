// Matrix-vector routines. Most go from the table straight to BLAS.
#include "blas/Submit.h"

#include <vector>

using namespace gpucc::libraries;

namespace {

int increment(int64_t Value) {
  require(Value != 0);
  return toInt(Value);
}

/// BLAS has this update for complex matrices only at level 3.
template <class T>
void complexSyr2(cublasHandle_t Handle, char Fill, int N, const Scalar &Alpha,
                 const T *X, int IncX, const T *Y, int IncY, T *A, int Lda) {
  if (N == 0)
    return;
  submit(Handle, [=] {
    std::vector<T> Left(N), Right(N);
    callBlas(GPUCC_BLAS(copy), N, X, IncX, Left.data(), 1);
    callBlas(GPUCC_BLAS(copy), N, Y, IncY, Right.data(), 1);
    callBlas(GPUCC_BLAS(syr2k), Fill, 'N', N, 1, Alpha, Left.data(), N,
             Right.data(), N, T(1), A, Lda);
  });
}

template <class T>
void gemvBatched(cublasHandle_t Handle, char Trans, int M, int N,
                 const Scalar &Alpha, const Array &A, const Array &X,
                 const Scalar &Beta, const Array &Y, int Count) {
  require(holds(A.Leading, M));
  submit(Handle, [=] {
    forEachInBatch(Count, Index(M) * N, [&](Index I) {
      callBlas(GPUCC_BLAS(gemv), Trans, M, N, Alpha, A[I].Data, A.Leading,
               X[I].Data, X.Leading, Beta, Y[I].Data, Y.Leading);
    });
  });
}

} // namespace

#include "blas/Level2.inc"
