// The forms in which routines read matrices, whatever their format, index type
// and element type. They borrow the program's arrays where those already fit.
#ifndef GPUCC_LIBRARIES_SPARSE_MATRIX_H
#define GPUCC_LIBRARIES_SPARSE_MATRIX_H

#include "sparse/Descriptors.h"

#include <vector>

namespace gpucc::libraries {

/// An index array as 32-bit integers, which Storage holds if need be.
const int *readIndices(const void *Indices, cusparseIndexType_t Type,
                       Index Count, std::vector<int> &Storage);

/// Stores indices that count from zero.
void writeIndices(std::span<const int> Indices, int Base, void *Target,
                  cusparseIndexType_t Type);

/// The positions of a sparse matrix or its transpose, row by row, from zero.
class Pattern {
public:
  Pattern(const SparseMatrix &Matrix, bool Transposed);
  Pattern(const Pattern &) = delete;

  int begin(Index Row) const { return Offsets[Row] - Base; }
  int end(Index Row) const { return begin(Row + 1); }
  int column(Index Entry) const { return Columns[Entry] - Base; }
  /// Where the program's array of values holds this entry.
  int source(Index Entry) const {
    return Sources.empty() ? Entry : Sources[Entry];
  }
  Index averageRow() const { return Entries / std::max(Rows, 1) + 1; }

  const int Rows, Entries;

protected:
  std::vector<int> Sources;

private:
  void sortByRow(const int *RowOf, const int *ColumnOf, int GivenBase);

  const int *Offsets, *Columns;
  int Base;
  std::vector<int> OffsetStorage, ColumnStorage;
};

/// Op(Matrix), row by row.
template <class T> class Csr : public Pattern {
public:
  Csr(const SparseMatrix &Matrix, Operation Op)
      : Pattern(Matrix, Op.Transposed), Given(Matrix.values(), Entries, 1),
        Values(Given.data()) {
    if (Sources.empty() && !Op.Conjugated)
      return;
    Arranged.resize(Entries);
    for (Index Entry = 0; Entry < Entries; ++Entry)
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
