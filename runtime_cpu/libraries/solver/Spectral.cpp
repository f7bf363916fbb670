// Symmetric eigenvalues and singular values.
#include "solver/Context.h"

#include <algorithm>
#include <vector>

using namespace gpucc::libraries;

namespace {

/// The Jacobi functions use LAPACK's direct methods too. Those reach working
/// precision whatever the tolerance, make no sweeps, sort their results, and
/// leave nothing off the diagonal.
struct JacobiReport {
  int Sweeps = 0;
  double OffDiagonal = 0;
};

template <class T>
void eigen(cusolverDnHandle_t Handle, char Job, char Fill, int N, T *A, int Lda,
           Real<T> *Values, int *Infos, int Count) {
  require(holds(Lda, N));
  submit(Handle, Infos, Count, N, [=](Index I) {
    return GPUCC_LAPACK_PAIR(syevd, heevd, Job, Fill, N, A + I * Lda * N, Lda,
                             Values + I * N);
  });
}

/// Values in (Low, High], or those from First to Last, counted from 1.
struct Selection {
  cusolverEigRange_t Range;
  double Low, High;
  int First, Last;
};

template <class T>
void selectedEigen(cusolverDnHandle_t Handle, char Job, char Fill, int N, T *A,
                   int Lda, Real<T> *Values, int *Info, const Selection &Wanted,
                   int *Found) {
  bool ByIndex = Wanted.Range == CUSOLVER_EIG_RANGE_I;
  bool ByValue = Wanted.Range == CUSOLVER_EIG_RANGE_V;
  require(Found && (ByIndex   ? Wanted.First >= 1 && Wanted.Last <= N &&
                                    Wanted.First <= Wanted.Last + 1
                    : ByValue ? Wanted.Low < Wanted.High
                              : Wanted.Range == CUSOLVER_EIG_RANGE_ALL));
  eigen(Handle, Job, Fill, N, A, Lda, Values, Info, 1);
  runAndWait(Handle->Stream, [&] {
    auto Above = [&](double Bound) {
      return std::upper_bound(Values, Values + N, Bound) - Values;
    };
    Index Begin = ByIndex ? Wanted.First - 1 : ByValue ? Above(Wanted.Low) : 0;
    Index End = ByIndex ? Wanted.Last : ByValue ? Above(Wanted.High) : N;
    *Found = End - Begin;
    for (Index I = Begin; Begin > 0 && I < End; ++I) {
      Values[I - Begin] = Values[I];
      std::copy_n(A + I * Lda, N, A + (I - Begin) * Lda);
    }
  });
}

template <class T>
void generalizedEigen(cusolverDnHandle_t Handle, cusolverEigType_t Kind,
                      char Job, char Fill, int N, T *A, int Lda, T *B, int Ldb,
                      Real<T> *Values, int *Info) {
  require(isWithin(Kind, 1, 3) && holds(Lda, N) && holds(Ldb, N));
  submit(Handle, Info, 1, 0, [=](Index) {
    return GPUCC_LAPACK_PAIR(sygvd, hegvd, Kind, Job, Fill, N, A, Lda, B, Ldb,
                             Values);
  });
}

template <class T> struct Decomposition {
  int M, N;
  T *A;
  int Lda;
  Real<T> *Values;
  T *U;
  int Ldu;
  T *V;
  int Ldv;
};

/// Here V receives its adjoint.
template <class T>
int decompose(char JobU, char JobV, const Decomposition<T> &D) {
  std::vector<Real<T>> Unconverged(std::min(D.M, D.N) + 1);
  return GPUCC_LAPACK(gesvd, JobU, JobV, D.M, D.N, D.A, D.Lda, D.Values, D.U,
                      std::max(D.Ldu, 1), D.V, std::max(D.Ldv, 1),
                      Unconverged.data());
}

template <class T>
void gesvd(cusolverDnHandle_t Handle, char JobU, char JobV,
           const Decomposition<T> &D, int *Info) {
  auto Fits = [](char Job, int Leading, int Rows) {
    return Job == 'N' || Job == 'O' ||
           ((Job == 'A' || Job == 'S') && holds(Leading, Rows));
  };
  // A GPU takes no matrix that is wider than tall.
  require(D.M >= D.N && holds(D.Lda, D.M) && Fits(JobU, D.Ldu, D.M) &&
          Fits(JobV, D.Ldv, D.N) && (JobU != 'O' || JobV != 'O'));
  submit(Handle, Info, 1, 0, [=](Index) { return decompose(JobU, JobV, D); });
}

template <class T>
void gesvdj(cusolverDnHandle_t Handle, char Vectors, bool Economy,
            const Decomposition<T> &D, int *Infos, int Count) {
  char Job = Vectors == 'N' ? 'N' : Economy ? 'S' : 'A';
  require(holds(D.Lda, D.M) &&
          (Job == 'N' || (holds(D.Ldu, D.M) && holds(D.Ldv, D.N))));
  int Rank = std::min(D.M, D.N);
  int Kept = Job == 'N' ? 0 : Economy ? Rank : D.N;
  submit(Handle, Infos, Count, std::max(D.M, D.N), [=](Index I) {
    std::vector<T> Adjoint(Index(Kept) * D.N);
    int Info = decompose<T>(Job, Job,
                            {D.M, D.N, D.A + I * D.Lda * D.N, D.Lda,
                             D.Values + I * Rank, D.U + I * D.Ldu * D.M, D.Ldu,
                             Adjoint.data(), Kept});
    for (Index Column = 0; Column < Kept; ++Column)
      for (Index Row = 0; Row < D.N; ++Row)
        D.V[Row + (I * D.N + Column) * D.Ldv] =
            conjugateIf(true, Adjoint[Column + Row * Kept]);
    return Info;
  });
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
struct syevjInfo : JacobiReport {};
struct gesvdjInfo : JacobiReport {};
// NOLINTEND(readability-identifier-naming)

#include "solver/Spectral.inc"
