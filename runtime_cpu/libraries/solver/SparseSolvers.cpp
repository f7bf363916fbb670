// cuSOLVER's sparse solvers. Every call blocks, and runs in stream order so
// that it can take host and device memory alike.
#include "common/Lapack.h"
#include "solver/SparseFactors.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

using namespace gpucc::libraries;

namespace {

/// A factorisation that the program takes step by step.
struct Steps {
  /// The analysis sets it.
  std::optional<Method> How;
  /// The matrix, for the interface that takes it before it factors it.
  std::optional<Triplets> Matrix;
  std::unique_ptr<SparseFactors> Factors;

  void factor(const Triplets &A, double Threshold = 1) {
    require(How.has_value());
    // At exactly zero CXSparse would take a zero on the diagonal for a pivot.
    Factors = SparseFactors::create(
        A, *How, false,
        std::max(Threshold, std::numeric_limits<double>::min()));
  }
  const SparseFactors &factors() const { return deref(Factors.get()); }
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
struct csrcholInfo : Steps {};
struct csrcholInfoHost : Steps {};
struct csrqrInfo : Steps {};
struct csrqrInfoHost : Steps {};
struct csrluInfoHost : Steps {};
// NOLINTEND(readability-identifier-naming)

namespace {

/// Objects that were compiled against our older headers pass a double where
/// CUDA's pass a float, in the same register. A float leaves its upper half
/// empty, or as it was in the double that it was converted from.
double eitherWidth(double Passed) {
  auto Bits = std::bit_cast<uint64_t>(Passed);
  return Bits >> 32 ? Passed : std::bit_cast<float>(uint32_t(Bits));
}

void solveInto(const SparseFactors &Factors, const Array &B, const Array &X) {
  writeVector(Factors.solve(readVector(B, Factors.Rows)), X);
}

/// On the device, a GPU's Cholesky counts from 1 where a pivot is not positive,
/// and from 0 where it is only small.
int singularity(const SparseFactors &Factors, double Tolerance,
                bool IsDeviceCholesky) {
  return Factors.firstSmallPivot(Tolerance) +
         (IsDeviceCholesky && Factors.hasBrokenDown());
}

void solveOnce(cusolverSpHandle_t Handle, const CsrInput &A, const Array &B,
               double Tolerance, int Reorder, const Array &X, int &Singularity,
               Method How, bool IsDeviceCholesky = false) {
  require(isWithin(Reorder, 0, 3));
  runAndWait(Handle->Stream, [&] {
    auto Factors = SparseFactors::create(A.read(), How, Reorder != 0);
    Singularity = singularity(*Factors, Tolerance, IsDeviceCholesky);
    solveInto(*Factors, B, X);
  });
}

int singularity(const Steps &Info, double Tolerance, bool OnDevice) {
  return singularity(Info.factors(), Tolerance,
                     OnDevice && Info.How == Method::Cholesky);
}

void analyze(const CsrInput &A, Steps &Info, Method How) {
  require(A.Rows >= A.Columns);
  Info.How = How;
}

void factor(cusolverSpHandle_t Handle, const CsrInput &A, Steps &Info,
            double Threshold = 1) {
  runAndWait(Handle->Stream, [&] { Info.factor(A.read(), Threshold); });
}

void solve(cusolverSpHandle_t Handle, const Steps &Info, const Array &B,
           const Array &X) {
  runAndWait(Handle->Stream, [&] { solveInto(Info.factors(), B, X); });
}

void copyPivots(cusolverSpHandle_t Handle, const Steps &Info, const Array &To) {
  runAndWait(Handle->Stream, [&] { writeVector(Info.factors().pivots(), To); });
}

void setUpQr(cusolverSpHandle_t Handle, const CsrInput &A, Complex Shift,
             Steps &Info) {
  runAndWait(Handle->Stream, [&] { Info.Matrix = A.read(Shift); });
}

void factorQr(cusolverSpHandle_t Handle, Steps &Info, const Array &B,
              const Array &X) {
  require(Info.Matrix.has_value());
  runAndWait(Handle->Stream, [&] {
    Info.factor(*Info.Matrix);
    if (B.Data && X.Data)
      solveInto(Info.factors(), B, X);
  });
}

/// Systems with one pattern, whose values and vectors follow one another.
void solveBatch(cusolverSpHandle_t Handle, const CsrInput &A, const Array &B,
                const Array &X, int Count, const Steps &Info) {
  require(Info.How && B.Data && X.Data);
  runAndWait(Handle->Stream, [&] {
    parallelForEach(Count, 100 * Index(A.Entries), [&](Index I) {
      CsrInput One = A;
      One.Values.Data = A.Values.at(I * A.Entries);
      solveInto(*SparseFactors::create(One.read(), Method::Qr),
                {B.at(I * A.Rows), B.Type}, {X.at(I * A.Columns), X.Type});
    });
  });
}

/// L goes without its unit diagonal.
void countLu(const Steps &Info, int &InL, int &InU) {
  InL = Info.factors().factor(false).Entries.size() - Info.factors().Rows;
  InU = Info.factors().factor(true).Entries.size();
}

void extractLu(const Steps &Info, int *P, int *Q, const CsrOutput &L,
               const CsrOutput &U) {
  const SparseFactors &Factors = Info.factors();
  for (int Row = 0; Row < Factors.Rows; ++Row)
    P[Factors.rowPlaces()[Row]] = Row;
  std::iota(Q, Q + Factors.Rows, 0);
  L.write(Factors.factor(false), false);
  U.write(Factors.factor(true), true);
}

/// The norm of X - Factor Y.
double distance(const std::vector<Complex> &X, Complex Factor,
                const std::vector<Complex> &Y) {
  double Sum = 0;
  for (size_t I = 0; I < X.size(); ++I)
    Sum += std::norm(X[I] - Factor * Y[I]);
  return std::sqrt(Sum);
}

std::vector<Complex> dense(const Triplets &A) {
  std::vector<Complex> All(Index(A.Rows) * A.Columns);
  for (auto [Row, Column, Value] : A.Entries)
    All[Row + Index(Column) * A.Rows] += Value;
  return All;
}

/// The least-squares solution of least norm. Returns the rank.
int fit(const Triplets &A, double Tolerance, std::vector<Complex> &Values) {
  if (A.Rows >= A.Columns)
    if (auto Factors = SparseFactors::create(A, Method::Qr);
        Factors->firstSmallPivot(Tolerance) < 0) {
      Values = Factors->solve(Values);
      return A.Columns;
    }
  // CXSparse cannot reveal a rank.
  std::vector<Complex> All = dense(A);
  std::vector<int> Order(A.Columns);
  double Largest = LAPACKE_zlange(LAPACK_COL_MAJOR, 'M', A.Rows, A.Columns,
                                  All.data(), A.Rows);
  int Rank = 0;
  Values.resize(std::max(A.Rows, A.Columns));
  checkedInfo(LAPACKE_zgelsy(LAPACK_COL_MAJOR, A.Rows, A.Columns, 1, All.data(),
                             A.Rows, Values.data(), Values.size(), Order.data(),
                             Tolerance / Largest, &Rank));
  Values.resize(A.Columns);
  return Rank;
}

void leastSquares(cusolverSpHandle_t Handle, const CsrInput &A, const Array &B,
                  double Tolerance, int &Rank, const Array &X, int *Order,
                  void *Residual) {
  require(Order && Residual);
  runAndWait(Handle->Stream, [&] {
    Triplets Matrix = A.read();
    std::vector<Complex> Wanted = readVector(B, A.Rows), Values = Wanted;
    Rank = fit(Matrix, Tolerance, Values);
    writeVector(Values, X);
    std::iota(Order, Order + A.Columns, 0);
    store(distance(Matrix.times(Values), 1, Wanted), Residual,
          realType(X.Type));
  });
}

/// The eigenvalue nearest to Guess and its vector, by inverse iteration.
void nearestEigenpair(cusolverSpHandle_t Handle, const CsrInput &A,
                      Complex Guess, const Array &Start, int MostIterations,
                      double Tolerance, void *Value, const Array &Vector) {
  runAndWait(Handle->Stream, [&] {
    Triplets Matrix = A.read();
    auto Shifted = SparseFactors::create(A.read(Guess), Method::Qr);
    std::vector<Complex> X = readVector(Start, A.Rows);
    Complex Quotient = Guess;
    for (int Iteration = 0; Iteration < MostIterations; ++Iteration) {
      X = Shifted->solve(X);
      for (double Norm = distance(X, 0, X); Complex &Element : X)
        Element /= Norm;
      std::vector<Complex> Image = Matrix.times(X);
      Quotient = 0;
      for (Index I = 0; I < A.Rows; ++I)
        Quotient += std::conj(X[I]) * Image[I];
      if (distance(Image, Quotient, X) <= Tolerance)
        break;
    }
    store(Quotient, Value, Vector.Type);
    writeVector(X, Vector);
  });
}

/// How many eigenvalues lie in a box of the complex plane.
void countEigenvalues(cusolverSpHandle_t Handle, const CsrInput &A,
                      Complex Lowest, Complex Highest, int &Count) {
  runAndWait(Handle->Stream, [&] {
    std::vector<Complex> All = dense(A.read()), Values(A.Rows);
    require(std::ranges::all_of(All, isFinite<Complex>) &&
                checkedInfo(LAPACKE_zgeev(LAPACK_COL_MAJOR, 'N', 'N', A.Rows,
                                          All.data(), A.Rows, Values.data(),
                                          nullptr, 1, nullptr, 1)) == 0,
            CUSOLVER_STATUS_INTERNAL_ERROR);
    Count = std::ranges::count_if(Values, [&](Complex Value) {
      return Value.real() > Lowest.real() && Value.real() < Highest.real() &&
             Value.imag() > Lowest.imag() && Value.imag() < Highest.imag();
    });
  });
}

} // namespace

#include "solver/SparseSolvers.inc"
