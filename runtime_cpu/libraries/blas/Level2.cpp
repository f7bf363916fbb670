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

/// Trans may also be 'R', which conjugates without transposing.
template <class T>
void gemvOne(char Trans, int M, int N, T Alpha, const Array &A, const Array &X,
             T Beta, const Array &Y) {
  bool Transposed = Trans == 'T' || Trans == 'C';
  int Inputs = Transposed ? M : N, Outputs = Transposed ? N : M;
  Staged<T> Matrix(A, M, Alpha == T() ? 0 : N);
  Staged<T> From(X, 1, Alpha == T() ? 0 : Inputs), To(Y, 1, Outputs);
  // A GPU takes an increment of zero, and BLAS does not.
  std::vector<T> Repeated;
  if (X.Leading == 0)
    Repeated.assign(Inputs, Alpha == T() ? T() : From(0, 0));
  callBlas(GPUCC_BLAS(gemv), Trans, M, N, Alpha, Matrix.data(),
           Matrix.leading(), X.Leading ? From.data() : Repeated.data(),
           X.Leading ? From.leading() : 1, Beta, To.data(),
           Outputs == 1 ? 1 : To.leading());
  To.commit();
}

template <class T>
void gemv(cublasHandle_t Handle, char Trans, int M, int N, const Scalar &Alpha,
          const Array &A, const Array &X, const Scalar &Beta, const Array &Y,
          int Count) {
  require(A.Leading >= M);
  if (M == 0 || N == 0 || Count == 0)
    return;
  require(Y.Data && (Alpha.mayBeZero() || (A.Data && X.Data)));
  if (Y.Leading == 0 && (Trans == 'T' || Trans == 'C' ? N : M) > 1)
    unsupported("writing a vector with an increment of zero");
  submit(Handle, [=] {
    T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
    forEachInBatch(Count, Index(M) * N, [&](Index I) {
      gemvOne(Trans, M, N, AlphaValue, A[I], X[I], BetaValue, Y[I]);
    });
  });
}

} // namespace

#include "blas/Level2.inc"
