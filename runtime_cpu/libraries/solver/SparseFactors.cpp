#include "solver/SparseFactors.h"

#include <algorithm>
#include <bit>
#include <numeric>

/// CXSparse's routine of this name for the element type T.
#define GPUCC_CS(Name) pick<T>(0, cs_di_##Name, 0, cs_ci_##Name)

namespace gpucc::libraries {
namespace {

/// CXSparse 3 has the complex numbers of C++, and CXSparse 4 those of C.
template <class T> auto narrow(Complex Value) {
  if constexpr (IsComplex<T>)
    return std::bit_cast<cs_complex_t>(Value);
  else
    return Value.real();
}

/// CXSparse's orderings.
enum { ForCholesky = 1, ForLu, ForQr };

template <class T> auto compress(const Triplets &A) {
  auto Listed = own(GPUCC_CS(spalloc)(A.Rows, A.Columns,
                                      toInt(A.Entries.size()), true, true));
  for (auto [Row, Column, Value] : A.Entries)
    GPUCC_CS(entry)(Listed.get(), Row, Column, narrow<T>(Value));
  auto Matrix = own(GPUCC_CS(compress)(Listed.get()));
  require(GPUCC_CS(dupl)(Matrix.get()), Statuses.AllocationFailed);
  return Matrix;
}

template <class T> class FactorsOf final : public SparseFactors {
  using Matrix = std::conditional_t<IsComplex<T>, cs_ci, cs_di>;
  using Pattern = std::conditional_t<IsComplex<T>, cs_cis, cs_dis>;
  using Values = std::conditional_t<IsComplex<T>, cs_cin, cs_din>;

public:
  FactorsOf(const Triplets &Given, Method How, bool Reorder, double Threshold)
      : SparseFactors(Given.Rows, Given.Columns), How(How) {
    require(Rows >= Columns);
    Owned<Matrix> A = compress<T>(Given);
    if (How == Method::Cholesky) {
      factorSymmetric(*A, Reorder);
      return;
    }
    const int Order = !Reorder ? 0 : How == Method::Lu ? ForLu : ForQr;
    Symbolic = own(GPUCC_CS(sqr)(Order, A.get(), How == Method::Qr));
    if (How == Method::Qr)
      Numeric = own(GPUCC_CS(qr)(A.get(), Symbolic.get()));
    else
      Numeric.reset(GPUCC_CS(lu)(A.get(), Symbolic.get(), Threshold));
    Breakdown = Numeric ? -1 : mostDependentColumn(Given);
  }

  std::vector<Complex> pivots() const override {
    const Matrix *L = numeric().L, *U = numeric().U;
    std::vector<Complex> All(Columns);
    for (int Column = 0; Column < Columns; ++Column)
      All[Column] =
          Complex(U ? U->x[U->p[Column + 1] - 1] : L->x[L->p[Column]]);
    return All;
  }

  std::vector<Complex> solve(const std::vector<Complex> &B) const override {
    if (Breakdown >= 0)
      return std::vector<Complex>(Columns, notANumber<Complex>());
    const Values &Factors = *Numeric;
    std::vector<decltype(narrow<T>({}))> X(Rows),
        Storage(How == Method::Qr ? Symbolic->m2 : Rows);
    std::ranges::transform(B, X.begin(), narrow<T>);
    auto *Work = Storage.data();
    GPUCC_CS(ipvec)(How == Method::Lu ? Factors.pinv : Symbolic->pinv, X.data(),
                    Work, Rows);
    if (How == Method::Qr)
      for (int Column = 0; Column < Columns; ++Column)
        GPUCC_CS(happly)(Factors.L, Column, Factors.B[Column], Work);
    else
      GPUCC_CS(lsolve)(Factors.L, Work);
    if (How == Method::Cholesky) {
      GPUCC_CS(ltsolve)(Factors.L, Work);
      GPUCC_CS(pvec)(Symbolic->pinv, Work, X.data(), Columns);
    } else {
      GPUCC_CS(usolve)(Factors.U, Work);
      GPUCC_CS(ipvec)(Symbolic->q, Work, X.data(), Columns);
    }
    return {X.begin(), X.begin() + Columns};
  }

  Triplets factor(bool Upper) const override {
    const Matrix &Stored = Upper ? *numeric().U : *numeric().L;
    Triplets All{Rows, Columns, IsComplex<T>};
    for (int Column = 0; Column < Columns; ++Column)
      for (int I = Stored.p[Column]; I < Stored.p[Column + 1]; ++I)
        All.Entries.push_back({Stored.i[I], Column, Stored.x[I]});
    return All;
  }

  const int *rowPlaces() const override { return numeric().pinv; }

private:
  /// Even without a reordering, a GPU takes the pivots in the postorder of the
  /// elimination tree, and it names them by their place there.
  void factorSymmetric(const Matrix &Lower, bool Reorder) {
    Owned<Matrix> Upper = own(GPUCC_CS(symperm)(
        own(GPUCC_CS(transpose)(&Lower, true)).get(), nullptr, true));
    const Owned<int> Order =
        own(Reorder ? GPUCC_CS(amd)(ForCholesky, Upper.get())
                    : cs_di_post(own(GPUCC_CS(etree)(Upper.get(), 0)).get(),
                                 Columns));
    Owned<int> Places = own(cs_di_pinv(Order.get(), Columns));
    Upper = own(GPUCC_CS(symperm)(Upper.get(), Places.get(), true));
    Symbolic = own(GPUCC_CS(schol)(0, Upper.get()));
    Numeric.reset(GPUCC_CS(chol)(Upper.get(), Symbolic.get()));
    Breakdown = Numeric ? -1 : firstIndefinite(*Upper);
    Symbolic->pinv = Places.release();
  }

  /// CXSparse does not say where Cholesky fails, so this bisects for the first
  /// leading block that is not positive definite.
  static int firstIndefinite(const Matrix &Upper) {
    int Good = 0, Bad = Upper.n;
    while (Bad - Good > 1) {
      Matrix Block = Upper;
      Block.m = Block.n = (Good + Bad) / 2;
      Owned<Values> Factors(
          GPUCC_CS(chol)(&Block, own(GPUCC_CS(schol)(0, &Block)).get()));
      (Factors ? Good : Bad) = Block.n;
    }
    return Good;
  }

  /// The column that depends most on those before it, by the diagonal of R.
  static int mostDependentColumn(const Triplets &A) {
    std::vector<Complex> Pivots = FactorsOf(A, Method::Qr, false, 1).pivots();
    return std::ranges::min_element(Pivots, {},
                                    [](Complex X) { return std::abs(X); }) -
           Pivots.begin();
  }

  const Values &numeric() const {
    require(Breakdown < 0, CUSOLVER_STATUS_ZERO_PIVOT);
    return *Numeric;
  }

  Method How;
  Owned<Pattern> Symbolic;
  Owned<Values> Numeric;
};

} // namespace

std::vector<Complex> Triplets::times(const std::vector<Complex> &X) const {
  std::vector<Complex> Product(Rows);
  for (auto [Row, Column, Value] : Entries)
    Product[Row] += Value * X[Column];
  return Product;
}

Owned<cs_di> Triplets::compressed() const { return compress<double>(*this); }

CsrInput csr(int Rows, int Columns, int Entries,
             const cusparseMatDescr &Description, const int *Offsets,
             const int *Indices, const Array &Values) {
  require(Description.Type == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  require(Rows > 0 && Columns > 0 && Entries > 0 && Offsets && Indices);
  return {Rows, Columns, Entries, Description.Base, Offsets, Indices, Values};
}

Triplets CsrInput::entries() const {
  std::vector<Complex> Wide = Values.Data ? readVector(Values, Entries)
                                          : std::vector<Complex>(Entries, 1);
  Triplets All{Rows, Columns, isComplex(Values.Type)};
  for (int Row = 0; Row < Rows; ++Row)
    for (int I = Offsets[Row] - Base; I < Offsets[Row + 1] - Base; ++I) {
      require(isWithin(I, 0, Entries - 1) &&
              isWithin(Indices[I] - Base, 0, Columns - 1));
      All.Entries.push_back({Row, Indices[I] - Base, Wide[I]});
    }
  return All;
}

Triplets CsrInput::read(Complex Shift) const {
  Triplets All = entries();
  for (int I = 0; I < std::min(Rows, Columns); ++I)
    All.Entries.push_back({I, I, -Shift});
  return All;
}

void CsrOutput::write(Triplets Factor, bool WithDiagonal) const {
  std::ranges::sort(Factor.Entries, {}, [](const Triplets::Entry &Each) {
    return std::pair(Each.Row, Each.Column);
  });
  std::fill_n(Offsets, Factor.Rows + 1, 0);
  for (Index Count = 0; auto [Row, Column, Value] : Factor.Entries)
    if (WithDiagonal || Row != Column) {
      ++Offsets[Row + 1];
      Indices[Count] = Column + Base;
      store(Value, Values.at(Count++), Values.Type);
    }
  Offsets[0] = Base;
  std::partial_sum(Offsets, Offsets + Factor.Rows + 1, Offsets);
}

std::vector<Complex> readVector(const Array &From, Index Size) {
  require(From.Data != nullptr);
  std::vector<Complex> Values(Size);
  convert(From.Data, From.Type, Values.data(), CUDA_C_64F, Size);
  return Values;
}

void writeVector(const std::vector<Complex> &Values, const Array &To) {
  require(To.Data != nullptr);
  convert(Values.data(), CUDA_C_64F, To.at(), To.Type, std::ssize(Values));
}

std::unique_ptr<SparseFactors> SparseFactors::create(const Triplets &A,
                                                     Method How, bool Reorder,
                                                     double Threshold) {
  if (A.IsComplex)
    return std::make_unique<FactorsOf<Complex>>(A, How, Reorder, Threshold);
  return std::make_unique<FactorsOf<double>>(A, How, Reorder, Threshold);
}

int SparseFactors::firstSmallPivot(double Tolerance) const {
  if (Breakdown >= 0)
    return Breakdown;
  for (int Column = 0; Complex Pivot : pivots()) {
    if (!(std::abs(Pivot) > Tolerance))
      return Column;
    ++Column;
  }
  return -1;
}

} // namespace gpucc::libraries
