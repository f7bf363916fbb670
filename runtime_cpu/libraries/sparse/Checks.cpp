#include "sparse/Checks.h"

namespace gpucc::libraries {
namespace {

/// A set of formats.
enum Formats : unsigned {
  Csr = 1 << CUSPARSE_FORMAT_CSR,
  Csc = 1 << CUSPARSE_FORMAT_CSC,
  Coo = 1 << CUSPARSE_FORMAT_COO,
  BlockedEll = 1 << CUSPARSE_FORMAT_BLOCKED_ELL,
  Bsr = 1 << CUSPARSE_FORMAT_BSR,
  SlicedEll = 1 << CUSPARSE_FORMAT_SLICED_ELLPACK,
  Plain = Csr | Csc | Coo,
  ForVectors = Plain | Bsr | SlicedEll,
  ForMatrices = Plain | Bsr | BlockedEll,
};

bool hasFormat(const SparseMatrix &Matrix, unsigned Set) {
  return Set >> Matrix.Format & 1;
}

/// The types of a product, and the formats with which each routine takes them.
struct Combination {
  cudaDataType Left, Right, Result, Compute;
  unsigned SpMV, SpMM, SDDMM;
};

#define TYPES(Left, Right, Result, Compute)                                    \
  CUDA_##Left, CUDA_##Right, CUDA_##Result, CUDA_##Compute
constexpr Combination Combinations[] = {
    {TYPES(R_32F, R_32F, R_32F, R_32F), ForVectors, ForMatrices, Csr | Bsr},
    {TYPES(R_64F, R_64F, R_64F, R_64F), ForVectors, ForMatrices, Csr | Bsr},
    {TYPES(C_32F, C_32F, C_32F, C_32F), ForVectors, Plain | Bsr, Csr | Bsr},
    {TYPES(C_64F, C_64F, C_64F, C_64F), ForVectors, Plain | Bsr, Csr | Bsr},
    {TYPES(R_16F, R_16F, R_16F, R_16F), 0, BlockedEll, 0},
    {TYPES(R_16F, R_16F, R_16F, R_32F), ForVectors, ForMatrices, Csr | Bsr},
    {TYPES(R_16F, R_16F, R_32F, R_32F), ForVectors, ForMatrices, Csr | Bsr},
    {TYPES(R_16BF, R_16BF, R_16BF, R_32F), ForVectors, ForMatrices, Bsr},
    {TYPES(R_16BF, R_16BF, R_32F, R_32F), ForVectors, ForMatrices, Bsr},
    {TYPES(C_16F, C_16F, C_16F, C_32F), ForVectors, Plain, 0},
    {TYPES(C_16BF, C_16BF, C_16BF, C_32F), ForVectors, Plain, 0},
    {TYPES(R_8I, R_8I, R_32F, R_32F), ForVectors, Plain | Bsr, 0},
    {TYPES(R_8I, R_8I, R_32I, R_32I), ForVectors, ForMatrices, 0},
    {TYPES(R_32F, R_64F, R_64F, R_64F), ForVectors, 0, 0},
    {TYPES(R_32F, C_32F, C_32F, C_32F), ForVectors, Plain, 0},
    {TYPES(R_64F, C_64F, C_64F, C_64F), ForVectors, Plain, 0},
};

/// The formats that each algorithm is for, by its number.
constexpr unsigned VectorAlgorithms[] = {~0U, Coo,       Csr | Csc, Csr | Csc,
                                         Coo, SlicedEll, Bsr};
constexpr unsigned MatrixAlgorithms[] = {
    ~0U, Coo, Coo, Coo, Csr | Csc, Coo,        Csr | Csc, 0,
    0,   0,   0,   0,   Csr,       BlockedEll, Bsr};

Combination combination(cudaDataType Left, cudaDataType Right,
                        cudaDataType Result, cudaDataType Compute) {
  for (const Combination &Each : Combinations)
    if (Each.Left == Left && Each.Right == Right && Each.Result == Result &&
        Each.Compute == Compute)
      return Each;
  fail(CUSPARSE_STATUS_NOT_SUPPORTED);
}

void requireFormat(const SparseMatrix &Matrix, unsigned Set) {
  toInt(Matrix.Rows + Matrix.FurtherRows);
  toInt(Matrix.Columns + Matrix.FurtherColumns);
  requireSupport(hasFormat(Matrix, Set) &&
                 Matrix.InnerType != CUSPARSE_INDEX_16U);
}

void requireAlgorithm(const SparseMatrix &Matrix, size_t Algorithm,
                      std::span<const unsigned> Table) {
  require(Algorithm < Table.size() && hasFormat(Matrix, Table[Algorithm]));
}

/// Only what is complex can be conjugated.
void requireOperation(Operation Op, cudaDataType Type) {
  require(!Op.Conjugated || isComplex(Type));
}

void requireBatches(int Left, int Right, int Result) {
  require((Left == 1 || Left == Result) && (Right == 1 || Right == Result));
}

bool isFloatingPoint(cudaDataType Type) {
  cudaDataType Part = realType(Type);
  return Part == CUDA_R_16F || Part == CUDA_R_16BF || Part == CUDA_R_32F ||
         Part == CUDA_R_64F;
}

} // namespace

void checkSpMV(Operation Op, const SparseMatrix &A, const DenseMatrix &X,
               const DenseMatrix &Y, cudaDataType Compute,
               cusparseSpMVAlg_t Algorithm) {
  requireShapes(Op, {}, A, X, Y);
  requireOperation(Op, Compute);
  requireFormat(
      A, combination(A.Type, X.Values.Type, Y.Values.Type, Compute).SpMV);
  requireFormat(A, Op.Transposed ? ~Bsr : ~0U);
  requireAlgorithm(A, Algorithm, VectorAlgorithms);
  requireBatches(A.Batch.Count, 1, 1);
}

void checkSpMM(Operation OpA, Operation OpB, const SparseMatrix &A,
               const DenseMatrix &B, const DenseMatrix &C, cudaDataType Compute,
               cusparseSpMMAlg_t Algorithm) {
  requireShapes(OpA, OpB, A, B, C);
  requireOperation(OpA, Compute);
  requireOperation(OpB, Compute);
  requireFormat(
      A, combination(A.Type, B.Values.Type, C.Values.Type, Compute).SpMM);
  requireFormat(A, OpA.Transposed ? Plain : ForMatrices);
  requireAlgorithm(A, Algorithm, MatrixAlgorithms);
  requireBatches(A.Batch.Count, B.BatchCount, C.BatchCount);
}

void checkSDDMM(Operation OpA, Operation OpB, const DenseMatrix &A,
                const DenseMatrix &B, const SparseMatrix &C,
                cudaDataType Compute) {
  requireShapes(OpA, OpB, A, B, C);
  requireOperation(OpA, Compute);
  requireOperation(OpB, Compute);
  requireFormat(
      C, combination(A.Values.Type, B.Values.Type, C.Type, Compute).SDDMM);
  requireBatches(A.BatchCount, B.BatchCount, C.Batch.Count);
}

void checkSpGEMM(Operation OpA, Operation OpB, const SparseMatrix &A,
                 const SparseMatrix &B, const SparseMatrix &C,
                 cudaDataType Compute) {
  requireSupport(!OpA.Transposed && !OpB.Transposed &&
                 isFloatingPoint(Compute));
  for (const SparseMatrix *Each : {&A, &B, &C}) {
    requireFormat(*Each, Csr);
    requireSupport(Each->Type == Compute);
  }
  requireShapes(OpA, OpB, A, B, C);
}

void checkSpSV(Operation Op, const SparseMatrix &A) {
  require(A.Rows == A.Columns);
  requireOperation(Op, A.Type);
  requireFormat(A, Csr | Coo | SlicedEll);
  requireSupport(A.Type == arithmeticType(A.Type));
}

void checkSpSM(Operation OpA, Operation OpB, const SparseMatrix &A,
               const DenseMatrix &B, const DenseMatrix &C) {
  checkSpSV(OpA, A);
  requireSupport(!OpB.Conjugated && B.Values.Type == A.Type &&
                 C.Values.Type == A.Type);
}

void checkSpVV(const SparseMatrix &X, const DenseMatrix &Y,
               cudaDataType Compute) {
  checkVectors(X, Y, true);
  requireSupport(Compute == arithmeticType(X.Type) ||
                 (X.Type == CUDA_R_8I && Compute == CUDA_R_32I));
}

void checkVectors(const SparseMatrix &X, const DenseMatrix &Y, bool OnlyMoves) {
  require(X.Rows == Y.Rows);
  requireFormat(X, Coo);
  requireSupport(
      X.Type == Y.Values.Type &&
      (isFloatingPoint(X.Type) || (OnlyMoves && X.Type == CUDA_R_8I)));
}

void checkConversion(const SparseMatrix &A, const DenseMatrix &B,
                     bool ToSparse) {
  require(A.Rows == B.Rows && A.Columns == B.Columns);
  requireFormat(A, ToSparse ? Plain | BlockedEll : Plain);
  requireSupport(A.Type == B.Values.Type);
}

void expectOnDevice(const SparseMatrix &Matrix, const char *Name) {
  if (Matrix.Entries == 0)
    return;
  expectOnDevice(Matrix.Outer, Name, hasFormat(Matrix, Coo | BlockedEll));
  expectOnDevice(Matrix.Inner, Name);
  expectOnDevice(Matrix.Values, Name);
}

void expectOnDevice(const DenseMatrix &Matrix, const char *Name) {
  if (Matrix.Rows > 0 && Matrix.Columns > 0)
    expectOnDevice(Matrix.Values.Data, Name);
}

} // namespace gpucc::libraries
