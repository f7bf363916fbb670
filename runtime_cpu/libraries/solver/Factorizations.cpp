// Dense LU, Cholesky, LDL and QR.
#include "common/Log.h"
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
  submit(Handle, Info, 1, 0, [=](Index) {
    return solveLu(Trans, N, Count, A, Lda, Pivots, B, Ldb);
  });
}

template <class T>
void laswp(cusolverDnHandle_t Handle, int N, T *A, int Lda, int First, int Last,
           const int *Pivots, int Increment) {
  submit(Handle, nullptr, 1, 0, [=](Index) {
    return GPUCC_LAPACK(laswp, N, A, Lda, First, Last, Pivots, Increment);
  });
}

/// A GPU goes on past a negative pivot, whose root is a NaN. Only for one lower
/// triangle does it report a NaN that came from the input.
template <class T>
int cholesky(char Fill, int N, T *A, Index Lda, bool ReportsNaN) {
  int Info = GPUCC_LAPACK(potrf, Fill, N, A, Lda);
  if (Info > 0 && std::real(A[(Info - 1) * (Lda + 1)]) < 0)
    A[(Info - 1) * (Lda + 1)] = notANumber<T>();
  for (Index I = 0; ReportsNaN && I < (Info > 0 ? Info : N); ++I)
    if (std::isnan(std::real(A[I * (Lda + 1)])))
      return I + 1;
  return Info;
}

template <class T>
void potrf(cusolverDnHandle_t Handle, char Fill, int N, const Array &A,
           int *Infos, int Count) {
  submit(Handle, Infos, Count, N, [=](Index I) {
    return N == 0 ? 0
                  : cholesky(Fill, N, static_cast<T *>(A[I].at()), A.Leading,
                             Fill == 'L' && !A.Indirect);
  });
}

/// For a singular factor a GPU reports nothing, and its result is not finite.
template <class T>
void potri(cusolverDnHandle_t Handle, char Fill, int N, T *A, int Lda,
           int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    if (GPUCC_LAPACK(potri, Fill, N, A, Lda) > 0)
      GPUCC_LAPACK(laset, Fill, N, N, notANumber<T>(), notANumber<T>(), A, Lda);
    return 0;
  });
}

/// L D L^T or U^T D U with no exchanges, which LAPACK lacks. Like a GPU, it
/// writes the other triangle too.
template <class T> int factorSymmetric(char Fill, Index N, T *A, Index Lda) {
  auto At = [=](Index Row, Index Column) -> T & {
    return Fill == 'L' ? A[Row + Column * Lda] : A[Column + Row * Lda];
  };
  int Info = 0;
  for (Index K = 0; K < N; ++K) {
    if (At(K, K) == T() && Info == 0)
      Info = K + 1;
    for (Index Column = K + 1; Column < N; ++Column) {
      T Factor = At(Column, K) / At(K, K);
      for (Index Row = Column; Row < N; ++Row)
        At(Row, Column) -= At(Row, K) * Factor;
      At(K, Column) = Fill == 'L' ? At(Column, K) : Factor;
      At(Column, K) = Factor;
    }
  }
  return Info;
}

template <class T>
void sytrf(cusolverDnHandle_t Handle, char Fill, int N, T *A, int Lda,
           int *Pivots, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return Pivots && N > 0 ? GPUCC_LAPACK(sytrf, Fill, N, A, Lda, Pivots)
                           : factorSymmetric(Fill, N, A, Lda);
  });
}

template <class T>
void sytri(cusolverDnHandle_t Handle, char Fill, int N, T *A, int Lda,
           const int *Pivots, int *Info) {
  if (Fill == 'U' && !Pivots)
    unsupported("an upper triangle without pivots");
  warnOnce("sytri inverts the matrix here, but in NVIDIA's cuSOLVER of CUDA "
           "13.0 it returns success and does nothing");
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK(sytri, Fill, N, A, Lda, exchanges(Pivots, N).data());
  });
}

template <class T>
void sytrs(cusolverDnHandle_t Handle, char Fill, int N, int Count, const T *A,
           int Lda, const int64_t *Pivots, T *B, int Ldb, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    std::vector<int> Rows = exchanges(Pivots, N);
    if (Pivots || Fill == 'L')
      return GPUCC_LAPACK(sytrs, Fill, N, Count, A, Lda, Rows.data(), B, Ldb);
    // LAPACK's upper form would be U D U^T.
    std::vector<T> Lower(Index(N) * Lda);
    for (Index Column = 0; Column < N; ++Column)
      for (Index Row = Column; Row < N; ++Row)
        Lower[Row + Column * Lda] = A[Column + Row * Lda];
    return GPUCC_LAPACK(sytrs, 'L', N, Count, Lower.data(), Lda, Rows.data(), B,
                        Ldb);
  });
}

/// A whole batch has one Info.
template <class T>
void potrs(cusolverDnHandle_t Handle, char Fill, int N, int Columns,
           const Array &A, const Array &B, int *Info, int Count) {
  submit(Handle, Info, 1, 0, [=](Index) {
    forEachInBatch(Count, Index(N) * N * Columns, [&](Index I) {
      GPUCC_LAPACK(potrs, Fill, N, Columns, static_cast<T *>(A[I].at()),
                   A.Leading, static_cast<T *>(B[I].at()), B.Leading);
    });
    return 0;
  });
}

/// Unlike LAPACK, a GPU writes a unit diagonal out.
template <class T>
void trtri(cusolverDnHandle_t Handle, char Fill, char Diagonal, int N, T *A,
           int Lda, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    for (Index I = 0; Diagonal == 'U' && I < N; ++I)
      A[I + I * Lda] = 1;
    return GPUCC_LAPACK(trtri, Fill, Diagonal, N, A, Lda);
  });
}

template <class T>
void geqrf(cusolverDnHandle_t Handle, int M, int N, T *A, int Lda, T *Tau,
           int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return M && N ? GPUCC_LAPACK(geqrf, M, N, A, Lda, Tau) : 0;
  });
}

template <class T>
void formQ(cusolverDnHandle_t Handle, int M, int N, int K, T *A, int Lda,
           const T *Tau, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK_PAIR(orgqr, ungqr, M, N, K, A, Lda, Tau);
  });
}

template <class T>
void applyQ(cusolverDnHandle_t Handle, char Side, char Trans, int M, int N,
            int K, const T *A, int Lda, const T *Tau, T *C, int Ldc,
            int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK_PAIR(ormqr, unmqr, Side, Trans, M, N, K, A, Lda, Tau, C,
                             Ldc);
  });
}

/// The triangle T for which a product of reflectors is I - V T V^H.
template <class T>
void larft(cusolverDnHandle_t Handle, int N, int K, const T *V, int Ldv,
           const T *Tau, T *Triangle, int Ldt) {
  submit(Handle, nullptr, 1, 0, [=](Index) {
    fill(Triangle, Ldt, K, K, T());
    return GPUCC_LAPACK(larft, 'F', 'C', N, K, V, Ldv, Tau, Triangle, Ldt);
  });
}

} // namespace

#include "solver/Factorizations.inc"
