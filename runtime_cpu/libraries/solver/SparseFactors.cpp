#include "solver/SparseFactors.h"

#include <algorithm>

namespace gpucc::libraries {
namespace {

/// CXSparse does not say where Cholesky fails, so this bisects for the first
/// leading block that is not positive definite.
int firstIndefinite(const cs_di &Upper) {
  int Good = 0, Bad = Upper.n;
  while (Bad - Good > 1) {
    cs_di Block = Upper;
    Block.m = Block.n = (Good + Bad) / 2;
    Owned<cs_din> Factors(
        cs_di_chol(&Block, own(cs_di_schol(0, &Block)).get()));
    (Factors ? Good : Bad) = Block.n;
  }
  return Good;
}

/// The column that depends most on those before it, by the diagonal of R.
int mostDependentColumn(const cs_di &A) {
  Owned<cs_din> Factors = own(cs_di_qr(&A, own(cs_di_sqr(0, &A, true)).get()));
  const cs_di &R = *Factors->U;
  auto Pivot = [&](int End) { return std::abs(R.x[End - 1]); };
  return std::ranges::min_element(R.p + 1, R.p + 1 + A.n, {}, Pivot) - R.p - 1;
}

/// CXSparse's Cholesky reads the upper triangle.
Owned<cs_di> lowerAsUpper(const cs_di &A) {
  return own(
      cs_di_symperm(own(cs_di_transpose(&A, true)).get(), nullptr, true));
}

} // namespace

CsrInput csr(int Rows, int Columns, int Entries,
             const cusparseMatDescr &Description, const int *Offsets,
             const int *Indices, const Array &Values) {
  require(Description.Type == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  require(Rows > 0 && Columns > 0 && Entries > 0 && Offsets && Indices);
  return {Rows, Columns, Entries, Description.Base, Offsets, Indices, Values};
}

Owned<cs_di> CsrInput::read(double Shift) const {
  std::vector<double> Wide(Entries, 1);
  if (Values.Data)
    convert(Values.Data, Values.Type, Wide.data(), CUDA_R_64F, Entries);
  Owned<cs_di> Triplets =
      own(cs_di_spalloc(Rows, Columns, Entries + Rows, true, true));
  for (int Row = 0; Row < Rows; ++Row) {
    for (int Entry = Offsets[Row] - Base; Entry < Offsets[Row + 1] - Base;
         ++Entry)
      require(
          cs_di_entry(Triplets.get(), Row, Indices[Entry] - Base, Wide[Entry]));
    if (Row < Columns) // The pattern must not depend on the shift.
      cs_di_entry(Triplets.get(), Row, Row, -Shift);
  }
  Owned<cs_di> Matrix = own(cs_di_compress(Triplets.get()));
  require(Matrix->n == Columns && cs_di_dupl(Matrix.get()));
  return Matrix;
}

SparseFactors::SparseFactors(const cs_di &A, Method How, bool Reorder)
    : Rows(A.m), Columns(A.n), How(How) {
  require(Rows >= Columns);
  // CXSparse's orderings: 1 suits Cholesky, 2 suits LU and 3 suits QR.
  int Order = Reorder ? static_cast<int>(How) + 1 : 0;
  Symbolic =
      own(How == Method::Cholesky ? cs_di_schol(Order, lowerAsUpper(A).get())
                                  : cs_di_sqr(Order, &A, How == Method::Qr));
}

void SparseFactors::factor(const cs_di &A, double Threshold) {
  require(A.m == Rows && A.n == Columns);
  if (How == Method::Cholesky) {
    Owned<cs_di> Upper = lowerAsUpper(A);
    Numeric.reset(cs_di_chol(Upper.get(), Symbolic.get()));
    Breakdown = Numeric ? -1 : firstIndefinite(*Upper);
  } else if (How == Method::Lu) {
    Numeric.reset(cs_di_lu(&A, Symbolic.get(), Threshold));
    Breakdown = Numeric ? -1 : mostDependentColumn(A);
  } else {
    Numeric = own(cs_di_qr(&A, Symbolic.get()));
  }
}

const cs_din &SparseFactors::numeric() const {
  require(Breakdown < 0, CUSOLVER_STATUS_ZERO_PIVOT);
  return deref(Numeric.get());
}

int SparseFactors::firstSmallPivot(double Tolerance) const {
  if (Breakdown >= 0)
    return Breakdown;
  const cs_di *L = numeric().L, *U = numeric().U;
  for (int Column = 0; Column < Columns; ++Column)
    if (!(std::abs(U ? U->x[U->p[Column + 1] - 1] : L->x[L->p[Column]]) >
          Tolerance))
      return Column;
  return -1;
}

void SparseFactors::solve(std::vector<double> &Values) const {
  const cs_din &Factors = numeric();
  std::vector<double> Storage(How == Method::Qr ? Symbolic->m2 : Rows);
  double *Work = Storage.data();
  cs_di_ipvec(How == Method::Lu ? Factors.pinv : Symbolic->pinv, Values.data(),
              Work, Rows);
  if (How == Method::Qr)
    for (int Column = 0; Column < Columns; ++Column)
      cs_di_happly(Factors.L, Column, Factors.B[Column], Work);
  else
    cs_di_lsolve(Factors.L, Work);
  if (How == Method::Cholesky) {
    cs_di_ltsolve(Factors.L, Work);
    cs_di_pvec(Symbolic->pinv, Work, Values.data(), Columns);
  } else {
    cs_di_usolve(Factors.U, Work);
    cs_di_ipvec(Symbolic->q, Work, Values.data(), Columns);
  }
}

} // namespace gpucc::libraries
