// Linear systems and least squares in one call. A GPU may factor in a lower
// precision and refine; these factor in that of the matrix, which needs no
// more.
#include "solver/Context.h"

#include <vector>

using namespace gpucc::libraries;

struct cusolverDnIRSParams {
  /// A cusolverPrecType_t, once the program has set it.
  int Precision = 0;
  int MostIterations = 50;

  cudaDataType type() const {
    switch (Precision) {
    case CUSOLVER_R_32F:
      return CUDA_R_32F;
    case CUSOLVER_R_64F:
      return CUDA_R_64F;
    case CUSOLVER_C_32F:
      return CUDA_C_32F;
    case CUSOLVER_C_64F:
      return CUDA_C_64F;
    default:
      fail(CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC);
    }
  }
};

struct cusolverDnIRSInfos {
  int MostIterations = 0;
};

namespace {

cusolverDnIRSParams &optionsOf(cusolverDnIRSParams_t Params) {
  require(Params, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED);
  return *Params;
}

cusolverDnIRSInfos &reportOf(cusolverDnIRSInfos_t Infos) {
  require(Infos, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED);
  return *Infos;
}

/// A X = B, where A has M rows and N columns. A and B stay as they are.
template <class T> struct System {
  int M, N, Count;
  const T *A;
  int Lda;
  const T *B;
  int Ldb;
  T *X;
  int Ldx;

  int eliminate(int *Pivots) const {
    std::vector<int> Rows(N);
    GPUCC_LAPACK(lacpy, 'A', N, Count, B, Ldb, X, Ldx);
    int Info = GPUCC_LAPACK(gesv, N, Count, copyOf(A, Lda, N, N).data(), N,
                            Rows.data(), X, Ldx);
    if (Pivots)
      std::ranges::copy(Rows, Pivots);
    return Info;
  }

  int fit() const {
    std::vector<T> Sides = copyOf(B, Ldb, M, Count);
    int Info = GPUCC_LAPACK(gels, 'N', M, N, Count, copyOf(A, Lda, M, N).data(),
                            M, Sides.data(), M);
    GPUCC_LAPACK(lacpy, 'A', N, Count, Sides.data(), M, X, Ldx);
    return Info;
  }
};

/// What a GPU reports of a singular matrix, in place of the pivot.
constexpr struct {
  int Iterations, Info;
} SingularSystem = {-5, 0}, SingularFit = {-3, -30};

/// Blocks, since Iterations is on the host.
template <class T>
void solve(cusolverDnHandle_t Handle, const System<T> &S, bool IsFit,
           int *Pivots, int &Iterations, int *Info) {
  require(S.M >= S.N && S.N >= 0 && S.Count >= 0 && holds(S.Lda, S.M) &&
              holds(S.Ldb, S.M) && holds(S.Ldx, S.N),
          CUSOLVER_STATUS_IRS_PARAMS_INVALID);
  Iterations = 0;
  if (S.N == 0 || S.Count == 0)
    return submit(Handle, Info, 1, 0, [](Index) { return 0; });
  runAndWait(Handle->Stream, [&] {
    *Info = 0;
    if ((IsFit ? S.fit() : S.eliminate(Pivots)) == 0)
      return;
    fill(S.X, S.Ldx, S.N, S.Count, notANumber<T>());
    const auto &Report = IsFit ? SingularFit : SingularSystem;
    Iterations = Report.Iterations;
    *Info = Report.Info;
  });
}

} // namespace

#include "solver/Systems.inc"
