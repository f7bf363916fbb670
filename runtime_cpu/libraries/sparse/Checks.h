// What the generic routines accept, as recorded on a GPU.
#ifndef GPUCC_LIBRARIES_SPARSE_CHECKS_H
#define GPUCC_LIBRARIES_SPARSE_CHECKS_H

#include "sparse/Descriptors.h"

namespace gpucc::libraries {

void requireShapes(Operation OpA, Operation OpB, const auto &A, const auto &B,
                   const auto &C) {
  require(OpA.rows(A) == C.Rows && OpB.columns(B) == C.Columns &&
          OpA.columns(A) == OpB.rows(B));
}

void checkSpMV(Operation Op, const SparseMatrix &A, const DenseMatrix &X,
               const DenseMatrix &Y, cudaDataType Compute,
               cusparseSpMVAlg_t Algorithm);
void checkSpMM(Operation OpA, Operation OpB, const SparseMatrix &A,
               const DenseMatrix &B, const DenseMatrix &C, cudaDataType Compute,
               cusparseSpMMAlg_t Algorithm);
void checkSDDMM(Operation OpA, Operation OpB, const DenseMatrix &A,
                const DenseMatrix &B, const SparseMatrix &C,
                cudaDataType Compute);
void checkSpGEMM(Operation OpA, Operation OpB, const SparseMatrix &A,
                 const SparseMatrix &B, const SparseMatrix &C,
                 cudaDataType Compute);
void checkSpSV(Operation Op, const SparseMatrix &A);
void checkSpSM(Operation OpA, Operation OpB, const SparseMatrix &A,
               const DenseMatrix &B, const DenseMatrix &C);
void checkSpVV(const SparseMatrix &X, const DenseMatrix &Y,
               cudaDataType Compute);
/// Only moving elements about works with 8-bit integers.
void checkVectors(const SparseMatrix &X, const DenseMatrix &Y, bool OnlyMoves);
void checkConversion(const SparseMatrix &A, const DenseMatrix &B,
                     bool ToSparse);

/// For a matrix whose arrays the work will use.
void expectOnDevice(const SparseMatrix &Matrix, const char *Name);
void expectOnDevice(const DenseMatrix &Matrix, const char *Name);

/// A GPU needs no buffer for a matrix without entries.
inline void requireBuffer(const void *Buffer, const SparseMatrix &Matrix) {
  require(Buffer || Matrix.Entries == 0);
}

} // namespace gpucc::libraries

#endif
