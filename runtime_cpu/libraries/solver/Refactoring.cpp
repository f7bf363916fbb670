// Sparse LU with permutations that are known, of one matrix or of a batch. The
// pattern of the factors follows from them, so the given factors go unused.
#include "solver/SparseFactors.h"

#include <cusolverRf.h>

#include <cstdlib>

using namespace gpucc::libraries;

struct cusolverRfCommon {
  cusolverRfMatrixFormat_t Format = CUSOLVERRF_MATRIX_FORMAT_CSR;
  double Zero = 0;
  cusolverRfUnitDiagonal_t Diagonal = CUSOLVERRF_UNIT_DIAGONAL_STORED_L;
  /// For a GPU, a zero pivot is one that it has boosted to zero.
  cusolverRfNumericBoostReport_t Boosting = CUSOLVERRF_NUMERIC_BOOST_NOT_USED;
  // These are only read back.
  cusolverRfFactorization_t Factoring = CUSOLVERRF_FACTORIZATION_ALG0;
  cusolverRfTriangularSolve_t Solving = CUSOLVERRF_TRIANGULAR_SOLVE_ALG1;
  cusolverRfResetValuesFastMode_t FastMode =
      CUSOLVERRF_RESET_VALUES_FAST_MODE_OFF;

  bool IsAnalyzed = false;
  /// No new values have come since the last factorisation.
  bool IsFactored = false;
  /// Each is P A Q^T.
  std::vector<Triplets> Matrices;
  std::vector<std::unique_ptr<SparseFactors>> Factors;
};

namespace {

void setZero(cusolverRfHandle_t Handle, double Zero, double Boost) {
  if (Boost != 0)
    unsupported("boosting small pivots");
  Handle->Zero = Zero;
}

void load(cusolverRfHandle_t Handle, CsrInput A, double *const *Values,
          int Count, const int *P, const int *Q) {
  require(Values && Count > 0 && P && Q);
  runAndWait(nullptr, [&] {
    Owned<int> NewRow = own(cs_di_pinv(P, A.Rows));
    Owned<int> NewColumn = own(cs_di_pinv(Q, A.Rows));
    Handle->Matrices.clear();
    Handle->IsFactored = false;
    for (double *Each : std::span(Values, Count)) {
      A.Values.Data = &deref(Each);
      for (auto &[Row, Column, Value] :
           Handle->Matrices.emplace_back(A.read()).Entries) {
        if (Handle->Format == CUSOLVERRF_MATRIX_FORMAT_CSC)
          std::swap(Row, Column);
        Row = NewRow.get()[Row];
        Column = NewColumn.get()[Column];
      }
    }
  });
}

void analyze(cusolverRfHandle_t Handle) {
  require(!Handle->Matrices.empty());
  Handle->IsAnalyzed = true;
}

/// U, and L without its unit diagonal.
Triplets bundled(const SparseFactors &Factors) {
  Triplets Both = Factors.factor(true);
  for (const Triplets::Entry &Each : Factors.factor(false).Entries)
    if (Each.Row != Each.Column)
      Both.Entries.push_back(Each);
  return Both;
}

/// A GPU factors in place, so without new values it factors the factors.
void refactor(cusolverRfHandle_t Handle) {
  require(Handle->IsAnalyzed);
  const bool IsRepeated = std::exchange(Handle->IsFactored, true);
  std::vector<Triplets> &Matrices = Handle->Matrices;
  Handle->Factors.resize(Matrices.size());
  runAndWait(nullptr, [&] {
    parallelForEach(
        std::ssize(Matrices), 100 * std::ssize(Matrices[0].Entries),
        [&](Index I) {
          std::unique_ptr<SparseFactors> &Factors = Handle->Factors[I];
          if (IsRepeated && Factors && !Factors->hasBrokenDown())
            Matrices[I] = bundled(*Factors);
          Factors = SparseFactors::create(Matrices[I], Method::Lu, false, 0);
        });
  });
}

void reportZeroPivots(cusolverRfHandle_t Handle, int *Positions) {
  require(Handle->IsFactored);
  bool IsRegular = true;
  for (const auto &Each : Handle->Factors) {
    int Position = deref(Each.get()).firstSmallPivot(Handle->Zero);
    IsRegular &= Position < 0;
    if (Positions)
      *Positions++ = Position;
  }
  Handle->Boosting = IsRegular ? CUSOLVERRF_NUMERIC_BOOST_NOT_USED
                               : CUSOLVERRF_NUMERIC_BOOST_USED;
  require(IsRegular, CUSOLVER_STATUS_ZERO_PIVOT);
}

/// Where the program receives a matrix, in arrays that it has to free.
struct Extracted {
  int *Count, **Offsets, **Indices;
  double **Values;

  template <class T> static T *allocate(T **Place, Index Size) {
    deref(Place) = static_cast<T *>(std::malloc((Size + 1) * sizeof(T)));
    require(*Place != nullptr, Statuses.AllocationFailed);
    return *Place;
  }

  void write(const Triplets &Factor, bool WithDiagonal = true) const {
    const int Entries = deref(Count) =
        toInt(Factor.Entries.size()) - (WithDiagonal ? 0 : Factor.Rows);
    CsrOutput{0,
              {allocate(Values, Entries), CUDA_R_64F},
              allocate(Offsets, Factor.Rows),
              allocate(Indices, Entries)}
        .write(Factor, WithDiagonal);
  }
};

const SparseFactors &factorsToExtract(cusolverRfHandle_t Handle) {
  require(Handle->Factors.size() == 1);
  if (Handle->Format != CUSOLVERRF_MATRIX_FORMAT_CSR ||
      Handle->Diagonal == CUSOLVERRF_UNIT_DIAGONAL_STORED_U ||
      Handle->Diagonal == CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_U)
    unsupported("extracting factors by columns, or with a unit diagonal in U");
  return deref(Handle->Factors[0].get());
}

void extractSplit(cusolverRfHandle_t Handle, const Extracted &L,
                  const Extracted &U) {
  const SparseFactors &Factors = factorsToExtract(Handle);
  L.write(Factors.factor(false),
          Handle->Diagonal == CUSOLVERRF_UNIT_DIAGONAL_STORED_L);
  U.write(Factors.factor(true));
}

void solve(cusolverRfHandle_t Handle, const int *P, const int *Q, int Count,
           double *const *Sides, int Leading) {
  require(Handle->IsFactored && P && Q && Sides);
  runAndWait(nullptr, [&] {
    for (const auto &Each : Handle->Factors) {
      const SparseFactors &Factors = deref(Each.get());
      require(holds(Leading, Factors.Rows));
      std::vector<Complex> Values(Factors.Rows);
      double *X = *Sides++;
      for (Index Column = 0; Column < Count; ++Column, X += Leading) {
        for (Index Row = 0; Row < Factors.Rows; ++Row)
          Values[Row] = X[P[Row]];
        for (Index Row = 0; Complex Value : Factors.solve(Values))
          X[Q[Row++]] = Value.real();
      }
    }
  });
}

} // namespace

#include "solver/Refactoring.inc"
