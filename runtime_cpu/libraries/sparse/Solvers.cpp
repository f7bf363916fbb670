// Triangular solves.
#include "sparse/Pivots.h"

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
    Diagonal.assign(A.Rows, 1); // A GPU takes an absent entry for 1.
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
    parallelForEach(X.Columns, Terms.size() + X.Rows, [&](Index Column) {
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
  expectOnDevice(Values, "values", Plan.Analysis->Matrix.Entries == 0);
  enqueue(Handle->Stream, [=] {
    OnlyDiagonal ? Plan.Analysis->loadDiagonal(Values)
                 : Plan.Analysis->load(Values);
  });
}

void analyze(cusparseHandle_t Handle, Operation Op, const SparseMatrix &A,
             cudaDataType Compute, SolvePlan &Plan) {
  checkSpSV(Op, A);
  if (A.Type != Compute)
    unsupported("a compute type other than the matrix's");
  expectOnDevice(A, "the sparse matrix");
  withType(Compute, [&]<class T>(T) {
    Plan.Analysis = std::make_shared<TriangleOf<T>>(A, Op);
  });
  update(Handle, Plan, A.Values, false);
}

void solve(cusparseHandle_t Handle, Operation OpB, const Scalar &Alpha,
           const DenseMatrix &B, const DenseMatrix &X, const SolvePlan &Plan) {
  require(Plan.Analysis != nullptr, CUSPARSE_STATUS_NOT_INITIALIZED);
  require(X.Rows == Plan.Analysis->Matrix.Rows && OpB.rows(B) == X.Rows &&
          OpB.columns(B) == X.Columns);
  expectOnDevice(B, "the right-hand side");
  expectOnDevice(X, "the solution");
  enqueue(Handle->Stream, [=] { Plan.Analysis->solve(Alpha, B, OpB, X); });
}

/// The older interface's solve, which reads the program's own blocks.
template <class T> struct BlockSolve {
  const SparseMatrix &Matrix;
  Operation Op;
  Lines A{Matrix};

  T value(Index Source) const {
    return conjugateIf(Op.Conjugated, static_cast<T *>(Matrix.Values)[Source]);
  }

  std::vector<T> diagonal(const PivotReport &Report) const {
    if (Matrix.Diagonal == CUSPARSE_DIAG_TYPE_UNIT)
      return std::vector<T>(A.Count, 1);
    std::vector<T> Diagonal;
    for (int Source : diagonalSources(A)) {
      Diagonal.push_back(Source < 0 ? T() : value(Source));
      if (Diagonal.back() == T())
        Report.note(Matrix, Diagonal.size() - 1);
    }
    return Diagonal;
  }

  void substitute(std::span<const T> Diagonal, std::span<T> X) const {
    bool IsLower = Matrix.Fill == CUSPARSE_FILL_MODE_LOWER;
    for (Index Step = 0; Step < A.Count; ++Step) {
      Index Row = IsLower != Op.Transposed ? Step : A.Count - 1 - Step;
      T Own = Op.Transposed ? X[Row] / Diagonal[Row] : X[Row];
      A.forEach(Row, [&](Index Column, Index Source) {
        if (IsLower ? Column >= Row : Column <= Row)
          return;
        if (Op.Transposed)
          X[Column] -= value(Source) * Own;
        else
          Own -= value(Source) * X[Column];
      });
      X[Row] = Op.Transposed ? Own : Own / Diagonal[Row];
    }
  }
};

void analyzeBlocks(cusparseHandle_t Handle, const SparseMatrix &A,
                   PivotReport &Report) {
  analyzePivots(Handle, A, Report, A.Diagonal != CUSPARSE_DIAG_TYPE_UNIT);
}

/// OpX applies to both B and X.
template <class T>
void solveBlocks(cusparseHandle_t Handle, Operation OpA, Operation OpX,
                 const Scalar &Alpha, const SparseMatrix &A, const Array &B,
                 const Array &X, int Width, const PivotReport &Report) {
  require(Report.IsAnalyzed && !OpX.Conjugated);
  DenseMatrix Given = denseMatrix(A.Rows, Width, B, OpX.Transposed);
  DenseMatrix Solution = denseMatrix(A.Rows, Width, X, OpX.Transposed);
  enqueue(Handle->Stream, [=] {
    BlockSolve<T> Solve{A, OpA};
    Report.clear();
    std::vector<T> Diagonal = Solve.diagonal(Report);
    Dense<T> From(Given), To(Solution);
    T Factor = Alpha.as<T>();
    parallelFor(Width, A.Entries, [&](Index Begin, Index End) {
      std::vector<T> Values(A.Rows);
      for (Index Column = Begin; Column < End; ++Column) {
        for (Index Row = 0; Row < A.Rows; ++Row)
          Values[Row] = Factor * From(Row, Column);
        Solve.substitute(Diagonal, Values);
        for (Index Row = 0; Row < A.Rows; ++Row)
          To(Row, Column) = Values[Row];
      }
    });
  });
}

} // namespace

struct cusparseSpSVDescr : SolvePlan {};
struct cusparseSpSMDescr : SolvePlan {};
// NOLINTBEGIN(readability-identifier-naming)
struct bsrsv2Info : PivotReport {};
struct bsrsm2Info : PivotReport {};
// NOLINTEND(readability-identifier-naming)

#include "sparse/Solvers.inc"
