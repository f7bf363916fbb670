// cuSPARSE's handle and descriptors. Work keeps copies of descriptors, since
// the program may change or destroy them before it runs.
#ifndef GPUCC_LIBRARIES_SPARSE_DESCRIPTORS_H
#define GPUCC_LIBRARIES_SPARSE_DESCRIPTORS_H

#include "common/Elements.h"

#include <cusparse.h>

struct cusparseContext {
  cudaStream_t Stream = nullptr;
  cusparsePointerMode_t PointerMode = CUSPARSE_POINTER_MODE_HOST;

  bool scalarsOnDevice() const {
    return PointerMode == CUSPARSE_POINTER_MODE_DEVICE;
  }
};

struct cusparseMatDescr {
  cusparseIndexBase_t Base = CUSPARSE_INDEX_BASE_ZERO;
  cusparseMatrixType_t Type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t Fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t Diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
};

namespace gpucc::libraries {

/// Routines allocate for themselves. But some take a null buffer for a question
/// about its size, and that is what allocating no bytes would give.
constexpr size_t BufferBytes = 256;

/// The dense blocks that a matrix is made of. Plain formats have blocks of 1.
struct BlockShape {
  int Rows = 1, Columns = 1;
  bool ByColumns = false;

  BlockShape() = default;
  BlockShape(int64_t Rows, int64_t Columns, cusparseDirection_t Direction)
      : Rows(toInt(Rows)), Columns(toInt(Columns)),
        ByColumns(Direction == CUSPARSE_DIRECTION_COLUMN) {
    require(Rows > 0 && Columns > 0 && isWithin(Direction, 0, 1));
  }

  Index size() const { return Index(Rows) * Columns; }
  Index offset(Index Row, Index Column) const {
    return ByColumns ? Row + Column * Rows : Row * Columns + Column;
  }
};

/// A sparse vector is a column that has only Inner.
struct SparseMatrix {
  /// These count elements, not blocks. Entries includes any padding.
  int Rows, Columns, Entries;
  /// Offsets and indices, or for COO the rows and the columns.
  void *Outer, *Inner, *Values;
  cusparseIndexType_t OuterType, InnerType;
  cusparseIndexBase_t Base;
  cudaDataType Type;
  cusparseFormat_t Format = CUSPARSE_FORMAT_COO;
  cusparseFillMode_t Fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t Diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  BlockShape Block = {};
  /// For blocked ELL the elements in each row. For sliced ELL the rows in each
  /// slice, and the entries that are not padding.
  int EllColumns = 0, SliceRows = 0, SliceEntries = 0;
  struct {
    int Count = 1;
    int64_t OuterStride = 0, InnerStride = 0, Stride = 0;
  } Batch = {};
  /// What Rows and Columns leave out of sizes beyond 32 bits. Such a matrix can
  /// only be described.
  int64_t FurtherRows = 0, FurtherColumns = 0;

  SparseMatrix operator[](Index Member) const;
  Array values() const { return {Values, Type, Entries}; }
};

/// A dense vector is a column.
struct DenseMatrix {
  int Rows, Columns;
  Array Values;
  cusparseOrder_t Order = CUSPARSE_ORDER_COL;
  int BatchCount = 1;

  bool byRows() const { return Order == CUSPARSE_ORDER_ROW; }
};

/// The matrix that a function of the older interface takes piece by piece.
SparseMatrix csrMatrix(int Rows, int Columns, int Entries,
                       const cusparseMatDescr &Description, const void *Values,
                       cudaDataType Type, const int *Offsets,
                       const int *Indices);

/// The same for BSR, with sizes that count blocks.
SparseMatrix bsrMatrix(int Rows, int Columns, int Blocks,
                       const cusparseMatDescr &Description, const void *Values,
                       cudaDataType Type, const int *Offsets,
                       const int *Indices, const BlockShape &Block);

/// Turns a matrix whose entries stand for blocks into one of their elements.
SparseMatrix withBlocks(SparseMatrix Matrix, const BlockShape &Block);

inline Scalar scalar(cusparseHandle_t Handle, const void *Pointer,
                     cudaDataType Type) {
  return {Pointer, Type, Handle->scalarsOnDevice()};
}

/// Runs Count, and stores the number that it gives where the pointer mode says.
inline void deliverTotal(cusparseHandle_t Handle, int *Total,
                         std::function<int()> Count) {
  if (Handle->scalarsOnDevice())
    expectOnDevice(Total, "the total", true);
  deliver(Handle->Stream, Handle->scalarsOnDevice(),
          [Total, Count = std::move(Count)] { give(Total, Count()); });
}

/// A column-major argument of the older interface that has this shape, once
/// transposed if that is asked for.
inline DenseMatrix denseMatrix(int Rows, int Columns, const Array &Values,
                               bool Transposed = false) {
  require(Values.Leading >= (Transposed ? Columns : Rows));
  return {Rows, Columns, Values,
          Transposed ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL};
}

/// What a cusparseOperation_t does to a matrix.
struct Operation {
  bool Transposed = false, Conjugated = false;

  Operation(cusparseOperation_t Op = CUSPARSE_OPERATION_NON_TRANSPOSE)
      : Transposed(Op != CUSPARSE_OPERATION_NON_TRANSPOSE),
        Conjugated(Op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) {
    require(isWithin(Op, 0, 2));
  }

  int rows(const auto &Matrix) const {
    return Transposed ? Matrix.Columns : Matrix.Rows;
  }
  int columns(const auto &Matrix) const {
    return Transposed ? Matrix.Rows : Matrix.Columns;
  }
};

} // namespace gpucc::libraries

struct cusparseSpMatDescr : gpucc::libraries::SparseMatrix {};
struct cusparseSpVecDescr : gpucc::libraries::SparseMatrix {};
struct cusparseDnMatDescr : gpucc::libraries::DenseMatrix {};
struct cusparseDnVecDescr : gpucc::libraries::DenseMatrix {};

#endif
