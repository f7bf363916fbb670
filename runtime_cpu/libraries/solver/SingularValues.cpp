// Singular values. LAPACK may loop on a matrix that is not finite; here its
// results are all NaNs, as on a GPU.
#include "solver/Jacobi.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

using namespace gpucc::libraries;

namespace {

template <class T> struct Decomposition {
  int M, N;
  T *A;
  int Lda;
  Real<T> *Values;
  T *U;
  int Ldu;
  T *V;
  int Ldv;

  int rank() const { return std::min(M, N); }

  /// LAPACK's form, in which V receives its adjoint.
  int solve(char JobU, char JobV) const {
    if (isFinite(A, Lda, M, N)) {
      std::vector<Real<T>> Unconverged(rank() + 1);
      return GPUCC_LAPACK(gesvd, JobU, JobV, M, N, A, Lda, Values, U,
                          std::max(Ldu, 1), V, std::max(Ldv, 1),
                          Unconverged.data());
    }
    std::fill_n(Values, rank(), notANumber<Real<T>>());
    if (JobU == 'A' || JobU == 'S')
      fill(U, Ldu, M, JobU == 'A' ? M : rank(), notANumber<T>());
    if (JobV == 'A' || JobV == 'S')
      fill(V, Ldv, JobV == 'A' ? N : rank(), N, notANumber<T>());
    if (JobU == 'O' || JobV == 'O')
      fill(A, Lda, M, N, notANumber<T>());
    return rank();
  }

  /// Stores the first Kept values and so many columns of U and of V, and leaves
  /// A alone.
  int solveLeading(int Kept, int ColumnsOfU, int ColumnsOfV) const {
    auto Job = [&](int Columns) {
      return Columns == 0 ? 'N' : Columns > rank() ? 'A' : 'S';
    };
    int Wide = std::max(ColumnsOfU, rank()),
        Tall = std::max(ColumnsOfV, rank());
    std::vector<T> Copy = copyOf(A, Lda, M, N),
                   Left(ColumnsOfU ? Index(M) * Wide : 0),
                   Adjoint(ColumnsOfV ? Index(Tall) * N : 0);
    std::vector<Real<T>> All(rank());
    int Info =
        Decomposition{M,          N,           Copy.data(), std::max(M, 1),
                      All.data(), Left.data(), M,           Adjoint.data(),
                      Tall}
            .solve(Job(ColumnsOfU), Job(ColumnsOfV));
    std::copy_n(All.begin(), Kept, Values);
    convert({Left.data(), TypeOf<T>, M}, {U, TypeOf<T>, Ldu}, M, ColumnsOfU);
    for (Index Column = 0; Column < ColumnsOfV; ++Column)
      for (Index Row = 0; Row < N; ++Row)
        V[Row + Column * Ldv] = conjugateIf(true, Adjoint[Column + Row * Tall]);
    return Info;
  }

  /// The norm of A V - U S, for so many columns.
  double residual(int Columns) const {
    double Sum = 0;
    for (Index Column = 0; Column < Columns; ++Column) {
      std::vector<T> Rest(U + Column * Ldu, U + Column * Ldu + M);
      for (T &Element : Rest)
        Element *= Values[Column];
      for (Index K = 0; K < N; ++K)
        for (Index Row = 0; Row < M; ++Row)
          Rest[Row] -= A[Row + K * Lda] * V[K + Column * Ldv];
      for (T Element : Rest)
        Sum += std::norm(Element);
    }
    return std::sqrt(Sum);
  }

  Decomposition moved(Index InA, Index InValues, Index InU, Index InV) const {
    return {M, N, A + InA, Lda, Values + InValues, U + InU, Ldu, V + InV, Ldv};
  }
};

bool isJob(char Job) { return std::string_view("ASON").find(Job) < 4; }

template <class T>
void gesvd(cusolverDnHandle_t Handle, char JobU, char JobV,
           const Decomposition<T> &D, int *Info) {
  submit(Handle, Info, 1, 0, [=](Index) { return D.solve(JobU, JobV); });
}

/// Without options, by a direct method.
template <class T>
void gesvdj(cusolverDnHandle_t Handle, char Job, bool Economy,
            const Decomposition<T> &All, int *Infos, int Count,
            const std::optional<JacobiOptions> &Options) {
  int InU = Job == 'N' ? 0 : Economy ? All.rank() : All.M;
  int InV = Job == 'N' ? 0 : Economy ? All.rank() : All.N;
  submit(Handle, Infos, Count, std::max(All.M, All.N), [=](Index I) {
    Decomposition<T> D = All.moved(I * All.Lda * All.N, I * All.rank(),
                                   I * All.Ldu * InU, I * All.Ldv * InV);
    JacobiReport Report;
    if (D.rank() > 0 && Options && Options->iterates(std::max(D.M, D.N)) &&
        isFinite(D.A, D.Lda, D.M, D.N))
      Report = jacobiSingular(*Options, D.M, D.N, {D.A, TypeOf<T>, D.Lda},
                              D.Values, {D.U, TypeOf<T>, D.Ldu}, InU,
                              {D.V, TypeOf<T>, D.Ldv}, InV);
    else
      Report.HasConverged = D.solveLeading(D.rank(), InU, InV) == 0;
    if (Options && Options->Last)
      *Options->Last = Report;
    return Report.HasConverged ? 0 : D.rank() + 1;
  });
}

/// The largest values and their vectors, which a GPU only approximates.
template <class T>
void leading(cusolverDnHandle_t Handle, int Rank, bool WithU, bool WithV,
             const Decomposition<T> &All, int *Infos, int Count = 1,
             const std::array<Index, 4> &Strides = {},
             double *Residuals = nullptr) {
  submit(Handle, Infos, Count, All.M, [=](Index I) {
    Decomposition<T> D = All.moved(I * Strides[0], I * Strides[1],
                                   I * Strides[2], I * Strides[3]);
    int Info = D.solveLeading(Rank, WithU ? Rank : 0, WithV ? Rank : 0);
    if (Residuals)
      Residuals[I] = D.residual(WithU && WithV ? Rank : 0);
    return Info;
  });
  if (Residuals) // They are on the host.
    runAndWait(Handle->Stream, [] {});
}

} // namespace

#include "solver/SingularValues.inc"
