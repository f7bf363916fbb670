// Dense LU, Cholesky and QR.
#include "solver/Context.h"

#include <vector>

using namespace gpucc::libraries;

const StatusCodes gpucc::libraries::Statuses = {
    CUSOLVER_STATUS_NOT_INITIALIZED, CUSOLVER_STATUS_ALLOC_FAILED,
    CUSOLVER_STATUS_INVALID_VALUE, CUSOLVER_STATUS_EXECUTION_FAILED,
    CUSOLVER_STATUS_NOT_SUPPORTED};

/// On a GPU this chooses among algorithms that give the same result.
struct cusolverDnParams {};

namespace {

template <class T, class Pivot>
void getrf(cusolverDnHandle_t Handle, int M, int N, T *A, int Lda,
           Pivot *Pivots, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    if (!holds(Lda, M)) // Here a GPU names the argument and returns success.
      return -4;
    std::vector<int> Rows(Pivots ? std::min(M, N) : 0);
    int Result = factorLu(M, N, A, Lda, Pivots ? Rows.data() : nullptr);
    std::ranges::copy(Rows, Pivots);
    return Result;
  });
}

template <class T, class Pivot>
void getrs(cusolverDnHandle_t Handle, char Trans, int N, int Count, const T *A,
           int Lda, const Pivot *Pivots, T *B, int Ldb, int *Info) {
  require(holds(Lda, N) && holds(Ldb, N));
  submit(Handle, Info, 1, 0, [=](Index) {
    std::vector<int> Rows(Pivots, Pivots ? Pivots + N : nullptr);
    solveLu(Trans, N, Count, A, Lda, Pivots ? Rows.data() : nullptr, B, Ldb);
    return 0;
  });
}

template <class T>
void laswp(cusolverDnHandle_t Handle, int N, T *A, int Lda, int First, int Last,
           const int *Pivots, int Increment) {
  submit(Handle, nullptr, 1, 0, [=](Index) {
    return GPUCC_LAPACK(laswp, N, A, Lda, First, Last, Pivots, Increment);
  });
}

template <class T>
void potrf(cusolverDnHandle_t Handle, char Fill, int N, const Array &A,
           int *Infos, int Count) {
  require(holds(A.Leading, N));
  submit(Handle, Infos, Count, N, [=](Index I) {
    return GPUCC_LAPACK(potrf, Fill, N, static_cast<T *>(A[I].at()), A.Leading);
  });
}

/// A whole batch has one Info.
template <class T>
void potrs(cusolverDnHandle_t Handle, char Fill, int N, int Columns,
           const Array &A, const Array &B, int *Info, int Count) {
  require(holds(A.Leading, N) && holds(B.Leading, N));
  submit(Handle, Info, 1, 0, [=](Index) {
    forEachInBatch(Count, Index(N) * N * Columns, [&](Index I) {
      GPUCC_LAPACK(potrs, Fill, N, Columns, static_cast<T *>(A[I].at()),
                   A.Leading, static_cast<T *>(B[I].at()), B.Leading);
    });
    return 0;
  });
}

template <class T>
void trtri(cusolverDnHandle_t Handle, char Fill, char Diagonal, int N, T *A,
           int Lda, int *Info) {
  require(holds(Lda, N));
  submit(Handle, Info, 1, 0,
         [=](Index) { return GPUCC_LAPACK(trtri, Fill, Diagonal, N, A, Lda); });
}

template <class T>
void geqrf(cusolverDnHandle_t Handle, int M, int N, T *A, int Lda, T *Tau,
           int *Info) {
  require(holds(Lda, M));
  submit(Handle, Info, 1, 0, [=](Index) {
    return M && N ? GPUCC_LAPACK(geqrf, M, N, A, Lda, Tau) : 0;
  });
}

template <class T>
void formQ(cusolverDnHandle_t Handle, int M, int N, int K, T *A, int Lda,
           const T *Tau, int *Info) {
  require(holds(Lda, M) && N <= M && K <= N);
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK_PAIR(orgqr, ungqr, M, N, K, A, Lda, Tau);
  });
}

template <class T>
void applyQ(cusolverDnHandle_t Handle, char Side, char Trans, int M, int N,
            int K, const T *A, int Lda, const T *Tau, T *C, int Ldc,
            int *Info) {
  int Order = Side == 'L' ? M : N;
  require(holds(Lda, Order) && holds(Ldc, M) && K <= Order &&
          Trans != (IsComplex<T> ? 'T' : 'C'));
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK_PAIR(ormqr, unmqr, Side, Trans, M, N, K, A, Lda, Tau, C,
                             Ldc);
  });
}

} // namespace

#include "solver/Factorizations.inc"
