#include "sparse/Matrix.h"

#include <algorithm>
#include <numeric>

namespace gpucc::libraries {
namespace {

void *advance(void *Indices, cusparseIndexType_t Type, Index Count) {
  return static_cast<char *>(Indices) +
         Count * (Type == CUSPARSE_INDEX_64I ? 8 : 4);
}

} // namespace

SparseMatrix SparseMatrix::operator[](Index Member) const {
  SparseMatrix One = *this;
  if (Batch.Count > 1) {
    One.Outer = advance(Outer, OuterType, Member * Batch.OuterStride);
    One.Inner = advance(Inner, InnerType, Member * Batch.InnerStride);
    One.Values = values().at(Member * Batch.Stride);
  }
  return One;
}

SparseMatrix csrMatrix(int Rows, int Columns, int Entries,
                       const cusparseMatDescr &Description, const void *Values,
                       cudaDataType Type, const int *Offsets,
                       const int *Indices) {
  require(Description.Type == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  require(Entries >= 0 && isWithin(Description.Base, 0, 1));
  return {Rows,
          Columns,
          Entries,
          const_cast<int *>(Offsets),
          const_cast<int *>(Indices),
          const_cast<void *>(Values),
          CUSPARSE_INDEX_32I,
          CUSPARSE_INDEX_32I,
          Description.Base,
          Type,
          CUSPARSE_FORMAT_CSR};
}

SparseMatrix withBlocks(SparseMatrix Matrix, const BlockShape &Block) {
  Matrix.Format = CUSPARSE_FORMAT_BSR;
  Matrix.Block = Block;
  Matrix.Rows = toInt(Index(Matrix.Rows) * Block.Rows);
  Matrix.Columns = toInt(Index(Matrix.Columns) * Block.Columns);
  Matrix.Entries = toInt(Index(Matrix.Entries) * toInt(Block.size()));
  return Matrix;
}

SparseMatrix bsrMatrix(int Rows, int Columns, int Blocks,
                       const cusparseMatDescr &Description, const void *Values,
                       cudaDataType Type, const int *Offsets,
                       const int *Indices, const BlockShape &Block) {
  SparseMatrix Matrix = csrMatrix(Rows, Columns, Blocks, Description, Values,
                                  Type, Offsets, Indices);
  Matrix.Fill = Description.Fill;
  Matrix.Diagonal = Description.Diagonal;
  return withBlocks(Matrix, Block);
}

SparseMatrix withEntriesCounted(SparseMatrix Matrix) {
  const int *Offsets = static_cast<int *>(Matrix.Outer);
  if (Matrix.Rows > 0)
    Matrix.Entries =
        toInt((Offsets[Matrix.Rows / Matrix.Block.Rows] - Matrix.Base) *
              Matrix.Block.size());
  return Matrix;
}

const int *readIndices(const void *Indices, cusparseIndexType_t Type,
                       Index Count, std::vector<int> &Storage) {
  if (Type == CUSPARSE_INDEX_32I)
    return static_cast<const int *>(Indices);
  const auto *Wide = static_cast<const int64_t *>(Indices);
  Storage.assign(Wide, Wide + Count);
  return Storage.data();
}

void writeIndices(std::span<const int> Indices, int Base, void *Target,
                  cusparseIndexType_t Type) {
  auto Shift = [=](int Value) { return Value + Base; };
  if (Type == CUSPARSE_INDEX_32I)
    std::ranges::transform(Indices, static_cast<int *>(Target), Shift);
  else
    std::ranges::transform(Indices, static_cast<int64_t *>(Target), Shift);
}

Lines::Lines(const SparseMatrix &Matrix)
    : ByColumns(Matrix.Format == CUSPARSE_FORMAT_CSC),
      Count(ByColumns ? Matrix.Columns : Matrix.Rows),
      AverageLength(Matrix.Entries / std::max(Count, 1) + 1),
      Format(Matrix.Format), Block(Matrix.Block), Base(Matrix.Base),
      EllColumns(Matrix.EllColumns), SliceRows(Matrix.SliceRows) {
  if (Matrix.Entries == 0) { // The arrays may be null.
    groupByRow(nullptr, 0);
    return;
  }
  Indices = readIndices(Matrix.Inner, Matrix.InnerType,
                        Matrix.Entries / Block.size(), IndexStorage);
  if (Format == CUSPARSE_FORMAT_COO) {
    std::vector<int> Storage;
    groupByRow(
        readIndices(Matrix.Outer, Matrix.OuterType, Matrix.Entries, Storage),
        Matrix.Entries);
  } else if (Format != CUSPARSE_FORMAT_BLOCKED_ELL) {
    Index Height = std::max(Block.Rows, SliceRows);
    Offsets = readIndices(Matrix.Outer, Matrix.OuterType,
                          (Count + Height - 1) / Height + 1, OffsetStorage);
  }
}

void Lines::groupByRow(const int *RowOf, int Entries) {
  std::span Given(RowOf, Entries);
  std::vector<int> SortedRows;
  if (std::ranges::is_sorted(Given)) {
    Format = CUSPARSE_FORMAT_CSR;
  } else {
    Order.resize(Entries);
    std::iota(Order.begin(), Order.end(), 0);
    std::ranges::sort(Order, {}, [=](int I) { return std::pair(RowOf[I], I); });
    for (int I : Order)
      SortedRows.push_back(RowOf[I]);
    Given = SortedRows;
  }
  require(Given.empty() ||
          (Given.front() >= Base && Given.back() - Base < Count));
  // Each row notes where it ends, and an empty one ends where the last did.
  OffsetStorage.assign(Index(Count) + 1, Base);
  int *Ends = OffsetStorage.data() + 1;
  for (int End = Base, First = Base; int Row : Given)
    Ends[Row - First] = ++End;
  std::partial_sum(OffsetStorage.begin(), OffsetStorage.end(),
                   OffsetStorage.begin(), std::ranges::max);
  Offsets = OffsetStorage.data();
}

Pattern::Pattern(const SparseMatrix &Matrix, bool Transposed)
    : Rows(Transposed ? Matrix.Columns : Matrix.Rows), Stored(Matrix),
      Offsets(Stored.Offsets), Columns(Stored.Indices), Base(Matrix.Base) {
  bool Across = Stored.ByColumns != Transposed;
  if (!Across &&
      isWithin(Stored.Format, CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_CSC))
    return;
  auto ForEachEntry = [&](const auto &Visit) {
    for (Index Line = 0; Line < Stored.Count; ++Line)
      Stored.forEach(Line, [&](Index Place, Index Source) {
        Visit(Across ? Place : Line, Across ? Line : Place, Source);
      });
  };
  // A stable counting sort. Filling row R moves element R + 1 from its start to
  // that of the next row.
  std::vector<int> &Starts = OffsetStorage;
  Starts.resize(Index(Rows) + 2);
  ForEachEntry([&](Index Row, Index, Index) { ++Starts.at(Row + 2); });
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  Sources.resize(Starts.back());
  ColumnStorage.resize(Starts.back());
  ForEachEntry([&](Index Row, Index Column, Index Source) {
    int Place = Starts[Row + 1]++;
    ColumnStorage[Place] = Column;
    Sources[Place] = Source;
  });
  Offsets = Starts.data();
  Columns = ColumnStorage.data();
  Base = 0;
}

} // namespace gpucc::libraries
