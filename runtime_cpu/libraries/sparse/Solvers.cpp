// Triangular and tridiagonal solves, and factorisations without fill-in.
#include "common/Lapack.h"
#include "sparse/Matrix.h"

#include <optional>

using namespace gpucc::libraries;

namespace {

/// What an analysis keeps. Like a GPU's it holds its own copy of the values.
class Triangle {
public:
  Triangle(const SparseMatrix &Matrix, Operation Op) : Matrix(Matrix), Op(Op) {}
  virtual ~Triangle() = default;

  virtual void load(const void *Values) = 0;
  virtual void loadDiagonal(const void *Values) = 0;
  virtual void solve(const Scalar &Alpha, const DenseMatrix &B, Operation OpB,
                     const DenseMatrix &X) const = 0;

  const SparseMatrix Matrix;
  const Operation Op;
};

template <class T> class TriangleOf : public Triangle {
public:
  using Triangle::Triangle;

  void load(const void *Values) override {
    SparseMatrix Current = Matrix;
    Current.Values = const_cast<void *>(Values);
    Csr<T> A(Current, Op);
    Diagonal.assign(A.Rows, isUnit() ? 1 : 0);
    Offsets.assign(1, 0);
    Terms.clear();
    for (int Row = 0; Row < A.Rows; ++Row) {
      for (int Entry = A.begin(Row); Entry < A.end(Row); ++Entry) {
        int Column = A.column(Entry);
        if (Column == Row && !isUnit())
          Diagonal[Row] = A.value(Entry);
        else if (isLower() ? Column < Row : Column > Row)
          Terms.push_back({Column, A.value(Entry)});
      }
      Offsets.push_back(Terms.size());
    }
  }

  void loadDiagonal(const void *Values) override {
    Staged<T> Given({Values, Matrix.Type}, Matrix.Rows, 1);
    for (int Row = 0; !isUnit() && Row < Matrix.Rows; ++Row)
      Diagonal[Row] = conjugateIf(Op.Conjugated, Given(Row, 0));
  }

  void solve(const Scalar &Alpha, const DenseMatrix &B, Operation OpB,
             const DenseMatrix &X) const override {
    Dense<T> Given(B, OpB.Transposed), Solution(X);
    T Factor = Alpha.as<T>();
    parallelFor(X.Columns, Terms.size() + X.Rows, [&](Index Begin, Index End) {
      for (Index Column = Begin; Column < End; ++Column)
        for (int Step = 0; Step < X.Rows; ++Step) {
          int Row = isLower() ? Step : X.Rows - 1 - Step;
          T Rest = Factor * conjugateIf(OpB.Conjugated, Given(Row, Column));
          for (int I = Offsets[Row]; I < Offsets[Row + 1]; ++I)
            Rest -= Terms[I].Value * Solution(Terms[I].Column, Column);
          Solution(Row, Column) = Rest / Diagonal[Row];
        }
    });
    Solution.commit();
  }

private:
  struct Term {
    int Column;
    T Value;
  };

  bool isUnit() const { return Matrix.Diagonal == CUSPARSE_DIAG_TYPE_UNIT; }
  bool isLower() const {
    return (Matrix.Fill == CUSPARSE_FILL_MODE_LOWER) != Op.Transposed;
  }

  std::vector<int> Offsets;
  std::vector<Term> Terms;
  std::vector<T> Diagonal;
};

struct SolvePlan {
  std::shared_ptr<Triangle> Analysis;
};

void update(cusparseHandle_t Handle, const SolvePlan &Plan, const void *Values,
            bool OnlyDiagonal) {
  require(Plan.Analysis != nullptr);
  enqueue(Handle->Stream, [=] {
    OnlyDiagonal ? Plan.Analysis->loadDiagonal(Values)
                 : Plan.Analysis->load(Values);
  });
}

void analyze(cusparseHandle_t Handle, Operation Op, const SparseMatrix &A,
             cudaDataType Compute, SolvePlan &Plan) {
  require(A.Rows == A.Columns);
  require(A.Type == Compute, CUSPARSE_STATUS_NOT_SUPPORTED);
  withType(Compute, [&]<class T>(T) {
    Plan.Analysis = std::make_shared<TriangleOf<T>>(A, Op);
  });
  update(Handle, Plan, A.Values, false);
}

void solve(cusparseHandle_t Handle, Operation OpB, const Scalar &Alpha,
           const DenseMatrix &B, const DenseMatrix &X, const SolvePlan &Plan) {
  require(Plan.Analysis && X.Rows == Plan.Analysis->Matrix.Rows &&
          OpB.rows(B) == X.Rows && OpB.columns(B) == X.Columns);
  enqueue(Handle->Stream, [=] { Plan.Analysis->solve(Alpha, B, OpB, X); });
}

struct FactorInfo {
  /// The first row with a zero pivot, in the matrix's index base, or else -1.
  std::shared_ptr<int> ZeroPivot = std::make_shared<int>(-1);
  /// A tolerance, and the value that replaces pivots within it.
  std::optional<std::pair<Scalar, Scalar>> Boost;

  void noteZeroPivot(int Position) const {
    if (*ZeroPivot < 0 || Position < *ZeroPivot)
      *ZeroPivot = Position;
  }
};

/// For each row the entry on the diagonal, or else -1.
std::vector<int> diagonalEntries(const Pattern &A) {
  std::vector<int> Entries(A.Rows, -1);
  for (int Row = 0; Row < A.Rows; ++Row)
    for (int Entry = A.begin(Row); Entry < A.end(Row); ++Entry)
      if (A.column(Entry) == Row)
        Entries[Row] = Entry;
  return Entries;
}

void findMissingDiagonal(cusparseHandle_t Handle, const SparseMatrix &A,
                         const FactorInfo &Info) {
  enqueue(Handle->Stream, [=] {
    *Info.ZeroPivot = -1;
    for (int Row = A.Base; int Entry : diagonalEntries({A, false})) {
      if (Entry < 0)
        Info.noteZeroPivot(Row);
      ++Row;
    }
  });
}

/// The state of a factorisation that goes row by row through sorted columns.
template <class T> struct IncompleteFactors {
  const Pattern &A;
  T *Values;
  std::vector<int> Diagonal = diagonalEntries(A);
  /// The entry of the current row in each column, or else -1.
  std::vector<int> EntryAt = std::vector<int>(A.Rows, -1);

  T pivot(int Row) const {
    return Diagonal[Row] < 0 ? T() : Values[Diagonal[Row]];
  }

  void eliminateLu(int Row) {
    for (int Entry = A.begin(Row); Entry < A.end(Row) && A.column(Entry) < Row;
         ++Entry) {
      int Above = A.column(Entry);
      Values[Entry] /= pivot(Above);
      for (int Other = A.begin(Above); Other < A.end(Above); ++Other)
        if (int Column = A.column(Other);
            Column > Above && EntryAt[Column] >= 0)
          Values[EntryAt[Column]] -= Values[Entry] * Values[Other];
    }
  }

  void eliminateCholesky(int Row) {
    for (int Entry = A.begin(Row); Entry < A.end(Row) && A.column(Entry) <= Row;
         ++Entry) {
      int Above = A.column(Entry);
      T Rest = Values[Entry];
      for (int Other = A.begin(Above); Other < A.end(Above); ++Other)
        if (int Column = A.column(Other);
            Column < Above && EntryAt[Column] >= 0)
          Rest -= Values[EntryAt[Column]] * conjugateIf(true, Values[Other]);
      Values[Entry] = Above < Row
                          ? Rest / pivot(Above)
                          : std::sqrt(std::max<Real<T>>(std::real(Rest), 0));
    }
  }
};

template <class T>
void factorIncompletely(cusparseHandle_t Handle, const SparseMatrix &Matrix,
                        const FactorInfo &Info, bool Cholesky) {
  enqueue(Handle->Stream, [=] {
    Pattern A(Matrix, false);
    IncompleteFactors<T> Factors{A, static_cast<T *>(Matrix.Values)};
    *Info.ZeroPivot = -1;
    for (int Row = 0; Row < A.Rows; ++Row) {
      for (int Entry = A.begin(Row); Entry < A.end(Row); ++Entry)
        Factors.EntryAt[A.column(Entry)] = Entry;
      Cholesky ? Factors.eliminateCholesky(Row) : Factors.eliminateLu(Row);
      for (int Entry = A.begin(Row); Entry < A.end(Row); ++Entry)
        Factors.EntryAt[A.column(Entry)] = -1;
      if (Info.Boost && Factors.Diagonal[Row] >= 0 &&
          std::abs(Factors.pivot(Row)) <= Info.Boost->first.as<double>())
        Factors.Values[Factors.Diagonal[Row]] = Info.Boost->second.as<T>();
      if (Factors.pivot(Row) == T())
        Info.noteZeroPivot(Row + Matrix.Base);
    }
  });
}

void reportZeroPivot(cusparseHandle_t Handle, const FactorInfo &Info,
                     int *Position) {
  require(Position != nullptr);
  runAndWait(Handle->Stream, [&] { *Position = *Info.ZeroPivot; });
  require(*Info.ZeroPivot < 0, CUSPARSE_STATUS_ZERO_PIVOT);
}

/// Count systems with Columns right-hand sides each. One of the two is 1, and
/// Stride separates the others.
template <class T>
void solveTridiagonal(cusparseHandle_t Handle, int Size, const T *Lower,
                      const T *Diagonal, const T *Upper, T *B, int Columns,
                      int Stride, int Count) {
  require(Size >= 3 && Stride >= Size);
  enqueue(Handle->Stream, [=] {
    parallelFor(Count, 8 * Index(Size), [&](Index Begin, Index End) {
      // LAPACK overwrites the bands.
      std::vector<T> Below, On, Above;
      for (Index Start = Begin * Stride; Start < End * Stride;
           Start += Stride) {
        Below.assign(Lower + Start + 1, Lower + Start + Size);
        On.assign(Diagonal + Start, Diagonal + Start + Size);
        Above.assign(Upper + Start, Upper + Start + Size - 1);
        GPUCC_LAPACK(gtsv_work, Size, Columns, Below.data(), On.data(),
                     Above.data(), B + Start, Stride);
      }
    });
  });
}

} // namespace

struct cusparseSpSVDescr : SolvePlan {};
struct cusparseSpSMDescr : SolvePlan {};
// NOLINTBEGIN(readability-identifier-naming)
struct csrilu02Info : FactorInfo {};
struct csric02Info : FactorInfo {};
// NOLINTEND(readability-identifier-naming)

#include "sparse/Solvers.inc"
