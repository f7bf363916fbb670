// The LAPACK routines that cuBLAS offers. Where a function has an Info on the
// host, it reports on the arguments; Infos on the device report on matrices.
#include "blas/Context.h"
#include "common/Lapack.h"

#include <vector>

using namespace gpucc::libraries;

namespace {

void submitBatch(cublasHandle_t Handle, int Count, Index Size,
                 std::function<void(Index)> Body) {
  if (Size == 0)
    return;
  submit(Handle, [=, Body = std::move(Body)] {
    forEachInBatch(Count, Size * Size * Size, Body);
  });
}

template <class T> T *pivotsOf(T *Pivots, Index Matrix, int N) {
  return Pivots ? Pivots + Matrix * N : nullptr;
}

/// The position, from 1, of the first zero on the diagonal, or else 0.
template <class T> int firstZeroPivot(int N, const T *Factors, Index Lda) {
  for (Index I = 0; I < N; ++I)
    if (Factors[I + I * Lda] == T())
      return I + 1;
  return 0;
}

/// OpenBLAS does not divide by a NaN, and so leaves plausible factors below it.
template <class T> void spreadNaNPivot(int N, T *Factors, Index Lda) {
  for (Index I = 0; I + 1 < N; ++I)
    if (T *Pivot = Factors + I + I * Lda; std::isnan(std::real(*Pivot)))
      return fill(Pivot + 1, Lda, N - I - 1, N - I, *Pivot);
}

/// As on a GPU, the inverse of a singular matrix has elements that are not
/// finite.
template <class T>
int invert(int N, const T *Factors, int Lda, const int *Pivots, T *Inverse,
           int Ldc) {
  GPUCC_LAPACK(laset, 'A', N, N, T(), T(1), Inverse, Ldc);
  solveLu('N', N, N, Factors, Lda, Pivots, Inverse, Ldc);
  return firstZeroPivot(N, Factors, Lda);
}

template <class T>
void getrfBatched(cublasHandle_t Handle, int N, T *const *A, int Lda,
                  int *Pivots, int *Infos, int Count) {
  submitBatch(Handle, Count, N, [=](Index I) {
    Infos[I] = factorLu(N, N, A[I], Lda, pivotsOf(Pivots, I, N));
    spreadNaNPivot(N, A[I], Lda);
  });
}

template <class T>
void getrsBatched(cublasHandle_t Handle, char Trans, int N, int Columns,
                  const T *const *A, int Lda, const int *Pivots, T *const *B,
                  int Ldb, int *Info, int Count) {
  deref(Info) = 0;
  submitBatch(Handle, Count, N, [=](Index I) {
    solveLu(Trans, N, Columns, A[I], Lda, pivotsOf(Pivots, I, N), B[I], Ldb);
  });
}

template <class T>
void getriBatched(cublasHandle_t Handle, int N, const T *const *A, int Lda,
                  const int *Pivots, T *const *C, int Ldc, int *Infos,
                  int Count) {
  submitBatch(Handle, Count, N, [=](Index I) {
    Infos[I] = invert(N, A[I], Lda, pivotsOf(Pivots, I, N), C[I], Ldc);
  });
}

template <class T>
void matinvBatched(cublasHandle_t Handle, int N, const T *const *A, int Lda,
                   T *const *C, int Ldc, int *Infos, int Count) {
  submitBatch(Handle, Count, N, [=](Index I) {
    std::vector<T> Factors = copyOf(A[I], Lda, N, N);
    std::vector<int> Pivots(N);
    factorLu(N, N, Factors.data(), N, Pivots.data());
    spreadNaNPivot(N, Factors.data(), N);
    Infos[I] = invert(N, Factors.data(), N, Pivots.data(), C[I], Ldc);
  });
}

template <class T>
void geqrfBatched(cublasHandle_t Handle, int M, int N, T *const *A, int Lda,
                  T *const *Tau, int *Info, int Count) {
  deref(Info) = 0;
  submitBatch(Handle, Count, std::max(M, N),
              [=](Index I) { GPUCC_LAPACK(geqrf, M, N, A[I], Lda, Tau[I]); });
}

template <class T>
void gelsBatched(cublasHandle_t Handle, cublasOperation_t Op, int M, int N,
                 int Columns, T *const *A, int Lda, T *const *C, int Ldc,
                 int *Info, int *Infos, int Count) {
  deref(Info) = 0;
  requireSupport(Op == CUBLAS_OP_N && M >= N);
  submitBatch(Handle, Count, M, [=](Index I) {
    // LAPACK's gels would call zero the solution for a matrix of zeros.
    std::vector<T> Tau(N);
    GPUCC_LAPACK(geqrf, M, N, A[I], Lda, Tau.data());
    GPUCC_LAPACK_PAIR(ormqr, unmqr, 'L', IsComplex<T> ? 'C' : 'T', M, Columns,
                      N, A[I], Lda, Tau.data(), C[I], Ldc);
    int Result =
        GPUCC_LAPACK(trtrs, 'U', 'N', 'N', N, Columns, A[I], Lda, C[I], Ldc);
    if (Result > 0)
      fill(C[I], Ldc, N, Columns, notANumber<T>());
    if (Infos)
      Infos[I] = Result;
  });
}

template <class T>
void unpackTriangle(cublasHandle_t Handle, char Fill, int N, const T *Packed,
                    T *A, int Lda) {
  submit(Handle, [=] { GPUCC_LAPACK(tpttr_work, Fill, N, Packed, A, Lda); });
}

template <class T>
void packTriangle(cublasHandle_t Handle, char Fill, int N, const T *A, int Lda,
                  T *Packed) {
  submit(Handle, [=] { GPUCC_LAPACK(trttp_work, Fill, N, A, Lda, Packed); });
}

} // namespace

#include "blas/Factorizations.inc"
