// cuSOLVER's sparse solvers. Every call blocks, and runs in stream order so
// that it can take host and device memory alike.
#include "solver/SparseFactors.h"

#include <cusolverRf.h>

#include <limits>
#include <numeric>
#include <optional>

using namespace gpucc::libraries;

namespace {

/// A factorisation that the program takes step by step.
struct Steps {
  /// The matrix, for the interfaces that take it before they factor it.
  Owned<cs_di> Matrix;
  std::optional<SparseFactors> Factors;

  SparseFactors &factors() {
    require(Factors.has_value());
    return *Factors;
  }
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
struct csrcholInfo : Steps {};
struct csrcholInfoHost : Steps {};
struct csrqrInfo : Steps {};
struct csrqrInfoHost : Steps {};
struct csrluInfoHost : Steps {};
// NOLINTEND(readability-identifier-naming)

struct cusolverRfCommon : Steps {
  cusolverRfMatrixFormat_t Format = CUSOLVERRF_MATRIX_FORMAT_CSR;
  double Zero = 0;
};

namespace {

void solveInto(const SparseFactors &Factors, const Array &B, const Array &X) {
  std::vector<double> Values(Factors.Rows);
  convert(B.Data, B.Type, Values.data(), CUDA_R_64F, Factors.Rows);
  Factors.solve(Values);
  convert(Values.data(), CUDA_R_64F, X.at(), X.Type, Factors.Columns);
}

void solveOnce(cusolverSpHandle_t Handle, const CsrInput &A, const Array &B,
               double Tolerance, int Reorder, const Array &X, int &Singularity,
               Method How) {
  require(isWithin(Reorder, 0, 3));
  runAndWait(Handle->Stream, [&] {
    Owned<cs_di> Matrix = A.read();
    SparseFactors Factors(*Matrix, How, Reorder != 0);
    Factors.factor(*Matrix);
    Singularity = Factors.firstSmallPivot(Tolerance);
    if (Factors.firstSmallPivot(0) < 0)
      solveInto(Factors, B, X);
  });
}

void analyze(cusolverSpHandle_t Handle, const CsrInput &A, Steps &Info,
             Method How) {
  runAndWait(Handle->Stream,
             [&] { Info.Factors.emplace(*A.read(), How, false); });
}

void factor(cusolverSpHandle_t Handle, const CsrInput &A, Steps &Info,
            double Threshold = 1) {
  // At exactly zero CXSparse would take a zero on the diagonal for a pivot.
  Threshold = std::max(Threshold, std::numeric_limits<double>::min());
  runAndWait(Handle->Stream,
             [&] { Info.factors().factor(*A.read(), Threshold); });
}

void solve(cusolverSpHandle_t Handle, Steps &Info, const Array &B,
           const Array &X) {
  runAndWait(Handle->Stream, [&] { solveInto(Info.factors(), B, X); });
}

void setUpQr(cusolverSpHandle_t Handle, const CsrInput &A, double Shift,
             Steps &Info) {
  runAndWait(Handle->Stream, [&] { Info.Matrix = A.read(Shift); });
}

void factorQr(cusolverSpHandle_t Handle, Steps &Info, const Array &B,
              const Array &X) {
  Info.factors().factor(deref(Info.Matrix.get()));
  if (B.Data && X.Data)
    solve(Handle, Info, B, X);
}

/// L goes without its unit diagonal.
void countLu(Steps &Info, int &InL, int &InU) {
  const cs_din &Factors = Info.factors().numeric();
  int Size = Info.factors().Rows;
  InL = Factors.L->p[Size] - Size;
  InU = Factors.U->p[Size];
}

template <class T> struct CsrOutput {
  int Base;
  T *Values;
  int *Offsets, *Indices;

  void write(const cs_di *Factor, bool WithDiagonal) const {
    Owned<cs_di> Rows = own(cs_di_transpose(Factor, true));
    Offsets[0] = Base;
    for (int Row = 0, Count = 0; Row < Rows->n; Offsets[++Row] = Count + Base)
      for (int Entry = Rows->p[Row]; Entry < Rows->p[Row + 1]; ++Entry)
        if (WithDiagonal || Rows->i[Entry] != Row) {
          Indices[Count] = Rows->i[Entry] + Base;
          Values[Count++] = Rows->x[Entry];
        }
  }
};

template <class T>
void extractLu(Steps &Info, int *P, int *Q, const CsrOutput<T> &L,
               const CsrOutput<T> &U) {
  const cs_din &Factors = Info.factors().numeric();
  int Size = Info.factors().Rows;
  for (int Row = 0; Row < Size; ++Row)
    P[Factors.pinv[Row]] = Row;
  std::iota(Q, Q + Size, 0);
  L.write(Factors.L, false);
  U.write(Factors.U, true);
}

void setZero(cusolverRfHandle_t Handle, double Zero, double Boost) {
  if (Boost != 0)
    unsupported("boosting small pivots");
  Handle->Zero = Zero;
}

/// Keeps P A Q^T. The pattern of its factors follows from that.
void load(cusolverRfHandle_t Handle, const CsrInput &A, const int *P,
          const int *Q) {
  require(P && Q);
  runAndWait(nullptr, [&] {
    Owned<cs_di> Given = A.read();
    if (Handle->Format == CUSOLVERRF_MATRIX_FORMAT_CSC)
      Given = own(cs_di_transpose(Given.get(), true));
    Handle->Matrix = own(
        cs_di_permute(Given.get(), own(cs_di_pinv(P, A.Rows)).get(), Q, true));
  });
}

void analyze(cusolverRfHandle_t Handle) {
  Handle->Factors.emplace(deref(Handle->Matrix.get()), Method::Lu, false);
}

void refactor(cusolverRfHandle_t Handle) {
  Handle->factors().factor(*Handle->Matrix, 0);
  require(Handle->factors().firstSmallPivot(Handle->Zero) < 0,
          CUSOLVER_STATUS_ZERO_PIVOT);
}

void solve(cusolverRfHandle_t Handle, const int *P, const int *Q, int Count,
           double *X, int Leading) {
  const SparseFactors &Factors = Handle->factors();
  require(holds(Leading, Factors.Rows));
  runAndWait(nullptr, [&] {
    std::vector<double> Values(Factors.Rows);
    for (Index Column = 0; Column < Count; ++Column) {
      cs_di_pvec(P, X + Column * Leading, Values.data(), Factors.Rows);
      Factors.solve(Values);
      cs_di_ipvec(Q, Values.data(), X + Column * Leading, Factors.Rows);
    }
  });
}

} // namespace

#include "solver/SparseSolvers.inc"
