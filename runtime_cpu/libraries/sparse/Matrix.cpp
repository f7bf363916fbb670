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
    One.Inner = advance(Inner, InnerType, Member * Batch.Stride);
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

Pattern::Pattern(const SparseMatrix &Matrix, bool Transposed)
    : Rows(Transposed ? Matrix.Columns : Matrix.Rows), Entries(Matrix.Entries),
      Base(Matrix.Base) {
  if (Entries == 0) { // The arrays may be null.
    sortByRow(nullptr, nullptr, 0);
    return;
  }
  bool IsCoo = Matrix.Format == CUSPARSE_FORMAT_COO;
  bool ByColumns = Matrix.Format == CUSPARSE_FORMAT_CSC;
  int Lines = ByColumns ? Matrix.Columns : Matrix.Rows;
  Offsets = readIndices(Matrix.Outer, Matrix.OuterType,
                        IsCoo ? Entries : Index(Lines) + 1, OffsetStorage);
  Columns = readIndices(Matrix.Inner, Matrix.InnerType, Entries, ColumnStorage);
  if (!IsCoo && ByColumns == Transposed)
    return;

  const int *Outer = Offsets;
  std::vector<int> Expanded;
  if (!IsCoo) {
    Expanded.resize(Entries, Base);
    for (int Line = 0; Line < Lines; ++Line)
      std::fill_n(&Expanded[0] + begin(Line), end(Line) - begin(Line),
                  Line + Base);
    Outer = Expanded.data();
  }
  if (ByColumns == Transposed)
    sortByRow(Outer, Columns, Base);
  else
    sortByRow(Columns, Outer, Base);
}

/// A stable counting sort of the entries.
void Pattern::sortByRow(const int *RowOf, const int *ColumnOf, int GivenBase) {
  // Filling row R moves element R + 1 from its start to that of the next row.
  std::vector<int> Starts(Index(Rows) + 2), Sorted(Entries);
  for (int Entry = 0; Entry < Entries; ++Entry)
    ++Starts.at(RowOf[Entry] - GivenBase + 2);
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  Sources.resize(Entries);
  for (int Entry = 0; Entry < Entries; ++Entry) {
    int Place = Starts[RowOf[Entry] - GivenBase + 1]++;
    Sorted[Place] = ColumnOf[Entry] - GivenBase;
    Sources[Place] = Entry;
  }
  OffsetStorage = std::move(Starts);
  ColumnStorage = std::move(Sorted);
  Offsets = OffsetStorage.data();
  Columns = ColumnStorage.data();
  Base = 0;
}

} // namespace gpucc::libraries
