// The forms in which routines read matrices, whatever their format, index type
// and element type. They borrow the program's arrays where those already fit.
#ifndef GPUCC_LIBRARIES_SPARSE_MATRIX_H
#define GPUCC_LIBRARIES_SPARSE_MATRIX_H

#include "sparse/Checks.h"

#include <vector>

namespace gpucc::libraries {

/// An index array as 32-bit integers, which Storage holds if need be.
const int *readIndices(const void *Indices, cusparseIndexType_t Type,
                       Index Count, std::vector<int> &Storage);

/// Stores indices that count from zero.
void writeIndices(std::span<const int> Indices, int Base, void *Target,
                  cusparseIndexType_t Type);

/// Counts the entries of a CSR or BSR argument that came without their number.
SparseMatrix withEntriesCounted(SparseMatrix Matrix);

/// The entries of a matrix in the lines that its format stores them in: columns
/// for CSC, and otherwise rows. Only COO that is out of order is sorted.
class Lines {
public:
  explicit Lines(const SparseMatrix &Matrix);
  Lines(const Lines &) = delete;

  /// Calls Visit with each entry's place along the line, from zero, and its
  /// place in the program's array of values.
  void forEach(Index Line, const auto &Visit) const {
    switch (Format) {
    case CUSPARSE_FORMAT_COO:
      for (Index I = begin(Line); I < begin(Line + 1); ++I)
        Visit(Indices[Order[I]] - Base, Order[I]);
      return;
    case CUSPARSE_FORMAT_BSR:
      return forEachInBlocks(Line % Block.Rows, begin(Line / Block.Rows),
                             begin(Line / Block.Rows + 1), Visit);
    case CUSPARSE_FORMAT_BLOCKED_ELL:
      for (Index I = 0; I < EllColumns; ++I)
        if (Index At =
                Indices[(Line / Block.Rows * EllColumns + I) / Block.Columns];
            At >= Base)
          Visit((At - Base) * Block.Columns + I % Block.Columns,
                Line * EllColumns + I);
      return;
    case CUSPARSE_FORMAT_SLICED_ELLPACK:
      for (Index I = begin(Line / SliceRows) + Line % SliceRows,
                 End = begin(Line / SliceRows + 1);
           I < End; I += SliceRows)
        if (Indices[I] >= Base)
          Visit(Indices[I] - Base, I);
      return;
    default:
      for (Index I = begin(Line), End = begin(Line + 1); I < End; ++I)
        Visit(Indices[I] - Base, I);
    }
  }

  /// The same for one row within a range of BSR's blocks.
  void forEachInBlocks(Index Row, Index Begin, Index End,
                       const auto &Visit) const {
    for (Index I = Begin; I < End; ++I)
      for (Index Column = 0; Column < Block.Columns; ++Column)
        Visit((Indices[I] - Base) * Index(Block.Columns) + Column,
              I * Block.size() + Block.offset(Row, Column));
  }

  const bool ByColumns;
  const int Count;
  const Index AverageLength;

private:
  friend class Pattern;

  Index begin(Index Line) const { return Offsets[Line] - Base; }
  void groupByRow(const int *RowOf, int Entries);

  cusparseFormat_t Format;
  BlockShape Block;
  int Base, EllColumns, SliceRows;
  const int *Offsets = nullptr, *Indices = nullptr;
  std::vector<int> OffsetStorage, IndexStorage, Order;
};

/// The positions of a sparse matrix or its transpose, row by row, from zero.
class Pattern {
public:
  Pattern(const SparseMatrix &Matrix, bool Transposed);

  int begin(Index Row) const { return Offsets[Row] - Base; }
  int end(Index Row) const { return begin(Row + 1); }
  int column(Index Entry) const { return Columns[Entry] - Base; }
  /// Where the program's array of values holds this entry.
  int source(Index Entry) const {
    return Sources.empty() ? Entry : Sources[Entry];
  }

  const int Rows;

protected:
  std::vector<int> Sources;

private:
  Lines Stored;
  const int *Offsets, *Columns;
  int Base;
  std::vector<int> OffsetStorage, ColumnStorage;
};

/// Op(Matrix), row by row.
template <class T> class Csr : public Pattern {
public:
  Csr(const SparseMatrix &Matrix, Operation Op)
      : Pattern(Matrix, Op.Transposed),
        Given(Matrix.values(), Matrix.Entries, 1), Values(Given.data()) {
    if (Sources.empty() && !Op.Conjugated)
      return;
    Arranged.resize(begin(Rows));
    for (Index Entry = 0; Entry < begin(Rows); ++Entry)
      Arranged[Entry] = conjugateIf(Op.Conjugated, Values[source(Entry)]);
    Values = Arranged.data();
  }

  T value(Index Entry) const { return Values[Entry]; }

private:
  Staged<T> Given;
  std::vector<T> Arranged;
  const T *Values;
};

/// One matrix of a batch, or its transpose. Conjugation is left to the reader.
template <class T> class Dense {
public:
  explicit Dense(const DenseMatrix &Matrix, bool Transposed = false,
                 Index Member = 0)
      : Stored(Matrix.Values[Matrix.BatchCount > 1 ? Member : 0],
               Matrix.byRows() ? Matrix.Columns : Matrix.Rows,
               Matrix.byRows() ? Matrix.Rows : Matrix.Columns) {
    (Matrix.byRows() != Transposed ? RowStep : ColumnStep) = Stored.leading();
  }

  T &operator()(Index Row, Index Column) const {
    return Stored.data()[Row * RowStep + Column * ColumnStep];
  }
  bool hasContiguousRows() const { return ColumnStep == 1; }
  void commit() const { Stored.commit(); }

private:
  Staged<T> Stored;
  Index RowStep = 1, ColumnStep = 1;
};

} // namespace gpucc::libraries

#endif
