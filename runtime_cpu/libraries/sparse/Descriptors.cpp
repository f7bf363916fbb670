#include "sparse/Descriptors.h"
#include "common/Log.h"

#include <climits>
#include <cstring>

using namespace gpucc::libraries;

// A null handle is an invalid value here.
const StatusCodes gpucc::libraries::Statuses = {
    CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_EXECUTION_FAILED,
    CUSPARSE_STATUS_NOT_SUPPORTED};

namespace {

#define STATUS(Name, Text)                                                     \
  {CUSPARSE_STATUS_##Name, "CUSPARSE_STATUS_" #Name, Text}
constexpr StatusText StatusTexts[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "initialization error"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "invalid value"),
    STATUS(ARCH_MISMATCH, "architecture mismatch"),
    STATUS(MAPPING_ERROR, "mapping error"),
    STATUS(EXECUTION_FAILED, "execution failed"),
    STATUS(INTERNAL_ERROR, "internal error"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported"),
    STATUS(ZERO_PIVOT, "zero pivot"),
    STATUS(NOT_SUPPORTED, "operation not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "insufficient resources"),
    {-1, "unrecognized error code", "unrecognized error code"},
};

template <class Descriptor> Descriptor *newSparse(const SparseMatrix &Matrix) {
  require(Matrix.Format == CUSPARSE_FORMAT_SLICED_ELLPACK ||
          Matrix.Entries <= int64_t(Matrix.Rows) * Matrix.Columns);
  requireSupport(Matrix.OuterType == Matrix.InnerType);
  return new Descriptor{Matrix};
}

SparseMatrix withSizes(int64_t Rows, int64_t Columns, SparseMatrix Matrix) {
  require(Rows >= 0 && Columns >= 0 &&
          (Matrix.InnerType == CUSPARSE_INDEX_64I ||
           std::in_range<int>(std::max(Rows, Columns))));
  Matrix.Rows = std::min<int64_t>(Rows, INT_MAX);
  Matrix.Columns = std::min<int64_t>(Columns, INT_MAX);
  Matrix.FurtherRows = Rows - Matrix.Rows;
  Matrix.FurtherColumns = Columns - Matrix.Columns;
  return Matrix;
}

SparseMatrix asBlockedEll(SparseMatrix Matrix, int64_t BlockSize,
                          int EllColumns) {
  Matrix.Format = CUSPARSE_FORMAT_BLOCKED_ELL;
  Matrix.Block = {BlockSize, BlockSize, CUSPARSE_DIRECTION_ROW};
  require(Matrix.Rows % BlockSize == 0 && Matrix.Columns % BlockSize == 0 &&
          EllColumns % BlockSize == 0);
  Matrix.EllColumns = EllColumns;
  Matrix.Entries = toInt(Index(Matrix.Rows) * EllColumns);
  return Matrix;
}

SparseMatrix asSlicedEll(SparseMatrix Matrix, int Stored, int SliceRows) {
  require(SliceRows > 0 && Stored >= Matrix.Entries);
  Matrix.Format = CUSPARSE_FORMAT_SLICED_ELLPACK;
  Matrix.SliceRows = SliceRows;
  Matrix.SliceEntries = std::exchange(Matrix.Entries, Stored);
  return Matrix;
}

void reportSize(const SparseMatrix &Matrix, int64_t &Rows, int64_t &Columns,
                int64_t &Entries) {
  Rows = Matrix.Rows + Matrix.FurtherRows;
  Columns = Matrix.Columns + Matrix.FurtherColumns;
  Entries = Matrix.SliceRows ? Matrix.SliceEntries : Matrix.Entries;
}

template <class Void>
void describe(const SparseMatrix &Matrix, int64_t *Rows, int64_t *Columns,
              int64_t *Entries, Void **Outer, Void **Inner, Void **Values,
              cusparseIndexType_t *OuterType, cusparseIndexType_t *InnerType,
              cusparseIndexBase_t *Base, cudaDataType *Type) {
  give(Rows, Matrix.Rows + Matrix.FurtherRows, Columns,
       Matrix.Columns + Matrix.FurtherColumns, Entries, Matrix.Entries);
  give(Outer, Matrix.Outer, Inner, Matrix.Inner, Values, Matrix.Values);
  give(OuterType, Matrix.OuterType, InnerType, Matrix.InnerType);
  give(Base, Matrix.Base, Type, Matrix.Type);
}

template <class Void>
void describe(const DenseMatrix &Matrix, int64_t *Rows, int64_t *Columns,
              int64_t *Leading, Void **Values, cudaDataType *Type,
              cusparseOrder_t *Order) {
  give(Rows, Matrix.Rows, Columns, Matrix.Columns, Order, Matrix.Order);
  give(Leading, Matrix.Values.Leading, Values, Matrix.Values.at(), Type,
       Matrix.Values.Type);
}

void setPointers(SparseMatrix &Matrix, void *Outer, void *Inner, void *Values,
                 cusparseFormat_t Format) {
  require(Matrix.Format == Format);
  Matrix.Outer = Outer;
  Matrix.Inner = Inner;
  Matrix.Values = Values;
}

void *attributeOf(const SparseMatrix &Matrix, cusparseSpMatAttribute_t Name,
                  const void *Data, size_t Size) {
  require(isWithin(Name, 0, 1) && Data && Size == sizeof(int));
  auto &Changeable = const_cast<SparseMatrix &>(Matrix);
  if (Name == CUSPARSE_SPMAT_FILL_MODE)
    return &Changeable.Fill;
  return &Changeable.Diagonal;
}

} // namespace

#include "sparse/Descriptors.inc"
