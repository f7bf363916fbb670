// Conversions between formats, and sums of sparse matrices.
#include "sparse/Matrix.h"

#include <algorithm>
#include <cstring>
#include <numeric>

using namespace gpucc::libraries;

namespace {

void toDense(cusparseHandle_t Handle, const SparseMatrix &A,
             const DenseMatrix &B) {
  checkConversion(A, B, false);
  expectOnDevice(A, "the sparse matrix");
  expectOnDevice(B, "the dense matrix");
  withType(A.Type, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      // Go along the lines that are contiguous in B.
      Operation Along(B.byRows() ? CUSPARSE_OPERATION_NON_TRANSPOSE
                                 : CUSPARSE_OPERATION_TRANSPOSE);
      Csr<T> Source(A, Along);
      Dense<T> Target(B, Along.Transposed);
      for (Index Line = 0; Line < Source.Rows; ++Line) {
        std::fill_n(&Target(Line, 0), Along.columns(B), T());
        for (Index Entry = Source.begin(Line); Entry < Source.end(Line);
             ++Entry)
          Target(Line, Source.column(Entry)) = Source.value(Entry);
      }
      Target.commit();
    });
  });
}

/// The non-zero elements of a dense matrix, by rows or by columns.
struct Nonzeros {
  std::vector<int> Offsets = {0}, Inner;

  /// Also stores their values, if given where. They must fit.
  Nonzeros(const DenseMatrix &A, bool ByColumns,
           const SparseMatrix *Target = nullptr) {
    Operation Along(ByColumns ? CUSPARSE_OPERATION_TRANSPOSE
                              : CUSPARSE_OPERATION_NON_TRANSPOSE);
    withType(A.Values.Type, [&]<class T>(T) {
      Dense<T> Source(A, ByColumns);
      std::vector<T> Values;
      for (int Line = 0; Line < Along.rows(A); ++Line) {
        for (int Place = 0; Place < Along.columns(A); ++Place)
          if (Source(Line, Place) != T()) {
            Inner.push_back(Place);
            Values.push_back(Source(Line, Place));
          }
        Offsets.push_back(toInt(Inner.size()));
      }
      if (!Target)
        return;
      require(std::ssize(Values) <= Target->Entries);
      convert(Values.data(), TypeOf<T>, Target->Values, Target->Type,
              Values.size());
    });
  }
};

void expand(const int *Offsets, int Rows, int *Indices, int Base) {
  for (int Row = 0; Row < Rows; ++Row)
    std::fill(Indices + Offsets[Row] - Base, Indices + Offsets[Row + 1] - Base,
              Row + Base);
}

/// The program chooses the blocks, and this copies their elements.
void toBlockedEll(cusparseHandle_t Handle, const DenseMatrix &A,
                  const SparseMatrix &B, bool Convert) {
  if (!Convert)
    return;
  withType(B.Type, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      Dense<T> Source(A);
      Lines Where(B);
      Staged<T> Values(B.values(), B.Entries, 1);
      for (Index Row = 0; Row < B.Rows; ++Row)
        Where.forEach(Row, [&](Index Column, Index Entry) {
          Values(Entry, 0) = Source(Row, Column);
        });
      Values.commit();
    });
  });
}

/// The analysis sets the offsets and the size; the conversion fills B in.
void toSparse(cusparseHandle_t Handle, const DenseMatrix &A, SparseMatrix &B,
              bool Convert) {
  checkConversion(B, A, true);
  expectOnDevice(A, "the dense matrix");
  if (B.Format == CUSPARSE_FORMAT_BLOCKED_ELL)
    return toBlockedEll(Handle, A, B, Convert);
  bool IsCoo = B.Format == CUSPARSE_FORMAT_COO;
  bool ByColumns = B.Format == CUSPARSE_FORMAT_CSC;
  if (!Convert)
    return runAndWait(Handle->Stream, [&] {
      Nonzeros Found(A, ByColumns);
      B.Entries = Found.Offsets.back();
      if (!IsCoo && B.Outer)
        writeIndices(Found.Offsets, B.Base, B.Outer, B.OuterType);
    });
  require(B.Entries == 0 || (B.Outer && B.Inner && B.Values));
  if (!B.Inner) // The analysis has written all that there is room for.
    return;
  expectOnDevice(B, "the sparse matrix");
  enqueue(Handle->Stream, [A, B, IsCoo, ByColumns] {
    Nonzeros Found(A, ByColumns, &B);
    writeIndices(Found.Inner, B.Base, B.Inner, B.InnerType);
    if (IsCoo)
      expand(Found.Offsets.data(), B.Rows, Found.Inner.data(), 0);
    if (B.Outer)
      writeIndices(IsCoo ? Found.Inner : Found.Offsets, B.Base, B.Outer,
                   B.OuterType);
  });
}

void countNonzeros(cusparseHandle_t Handle, cusparseDirection_t Direction,
                   const DenseMatrix &A, int *Counts, int *Total) {
  require(Total != nullptr);
  deliverTotal(Handle, Total, [=] {
    std::vector<int> Offsets =
        Nonzeros(A, Direction == CUSPARSE_DIRECTION_COLUMN).Offsets;
    std::adjacent_difference(Offsets.begin() + 1, Offsets.end(), Counts);
    return Offsets.back();
  });
}

/// Each entry of A stands for a block, which moves as it is.
void transpose(cusparseHandle_t Handle, const SparseMatrix &A, void *Values,
               int *Offsets, int *Indices, const BlockShape &Block = {}) {
  size_t Size = sizeOf(A.Type) * Block.size();
  enqueue(Handle->Stream, [=] {
    Pattern Transposed(A, true);
    for (Index Column = 0; Column <= A.Columns; ++Column)
      Offsets[Column] = Transposed.begin(Column) + A.Base;
    for (Index Entry = 0; Entry < Transposed.begin(A.Columns); ++Entry) {
      Indices[Entry] = Transposed.column(Entry) + A.Base;
      if (Values)
        std::memcpy(static_cast<char *>(Values) + Entry * Size,
                    static_cast<char *>(A.Values) +
                        Transposed.source(Entry) * Size,
                    Size);
    }
  });
}

/// The result of cutting a matrix into other blocks. Without Indices only its
/// offsets are written, and without Values only its pattern.
struct Reblocked {
  BlockShape Block;
  int Base;
  int *Offsets, *Indices = nullptr;
  void *Values = nullptr;

  /// Returns the number of blocks.
  int write(const SparseMatrix &Given) const {
    SparseMatrix A = withEntriesCounted(Given);
    Lines Source(A);
    std::vector<int> Columns;
    Index Written = 0;
    Offsets[0] = Base;
    for (Index First = 0; First < A.Rows; First += Block.Rows) {
      Index Last = std::min<Index>(First + Block.Rows, A.Rows);
      Columns.clear();
      for (Index Row = First; Row < Last; ++Row)
        Source.forEach(Row, [&](Index Column, Index) {
          Columns.push_back(Column / Block.Columns);
        });
      std::ranges::sort(Columns);
      Columns.erase(std::ranges::unique(Columns).begin(), Columns.end());
      if (Indices)
        writeIndices(Columns, Base, Indices + Written, CUSPARSE_INDEX_32I);
      if (Values)
        copyRows(A, Source, First, Last, Columns, Written);
      Written += std::ssize(Columns);
      Offsets[First / Block.Rows + 1] = toInt(Written + Base);
    }
    return Written;
  }

  void copyRows(const SparseMatrix &A, const Lines &Source, Index First,
                Index Last, std::span<const int> Columns, Index Before) const {
    size_t Size = sizeOf(A.Type);
    char *Target = static_cast<char *>(Values) + Before * Block.size() * Size;
    std::memset(Target, 0, Columns.size() * Block.size() * Size);
    for (Index Row = First; Row < Last; ++Row)
      Source.forEach(Row, [&](Index Column, Index Entry) {
        Index Which =
            std::ranges::lower_bound(Columns, Column / Block.Columns) -
            Columns.begin();
        Index Place = Which * Block.size() +
                      Block.offset(Row - First, Column % Block.Columns);
        std::memcpy(Target + Place * Size,
                    static_cast<char *>(A.Values) + Entry * Size, Size);
      });
  }
};

void countBlocks(cusparseHandle_t Handle, const SparseMatrix &A,
                 const Reblocked &Result, int *Total) {
  deliverTotal(Handle, Total,
               [=] { return Result.Offsets ? Result.write(A) : 0; });
}

void reblock(cusparseHandle_t Handle, const SparseMatrix &A,
             const Reblocked &Result) {
  if (Result.Offsets)
    enqueue(Handle->Stream, [=] { Result.write(A); });
}

void compressRows(cusparseHandle_t Handle, const int *Indices, int Entries,
                  int Rows, int *Offsets, cusparseIndexBase_t Base) {
  enqueue(Handle->Stream, [=] {
    for (int Row = 0, Entry = 0; Row <= Rows; ++Row) {
      while (Entry < Entries && Indices[Entry] - Base < Row)
        ++Entry;
      Offsets[Row] = Entry + Base;
    }
  });
}

void expandRows(cusparseHandle_t Handle, const int *Offsets, int Rows,
                int *Indices, cusparseIndexBase_t Base) {
  enqueue(Handle->Stream, [=] { expand(Offsets, Rows, Indices, Base); });
}

/// Visits in order each column that a sorted row has in A or B, with its entry
/// in each, or -1.
void mergeRows(const Pattern &A, const Pattern &B, int Row, const auto &Visit) {
  for (int Left = A.begin(Row), Right = B.begin(Row);
       Left < A.end(Row) || Right < B.end(Row);) {
    int InA = Left < A.end(Row) ? A.column(Left) : INT_MAX;
    int InB = Right < B.end(Row) ? B.column(Right) : INT_MAX;
    Visit(std::min(InA, InB), InA <= InB ? Left++ : -1,
          InB <= InA ? Right++ : -1);
  }
}

void countSum(cusparseHandle_t Handle, const SparseMatrix &A,
              const SparseMatrix &B, int Base, int *Offsets, int *Total) {
  deliverTotal(Handle, Total, [=] {
    Pattern Left(A, false), Right(B, false);
    int Count = 0;
    Offsets[0] = Base;
    for (int Row = 0; Row < A.Rows; ++Row) {
      mergeRows(Left, Right, Row, [&](int, int, int) { ++Count; });
      Offsets[Row + 1] = Count + Base;
    }
    return Count;
  });
}

template <class T>
void add(cusparseHandle_t Handle, const Scalar &Alpha, const SparseMatrix &A,
         const Scalar &Beta, const SparseMatrix &B, int Base, T *Values,
         int *Indices) {
  enqueue(Handle->Stream, [=] {
    Csr<T> Left(A, {}), Right(B, {});
    T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
    for (int Row = 0, Entry = 0; Row < A.Rows; ++Row)
      mergeRows(Left, Right, Row, [&](int Column, int InA, int InB) {
        Indices[Entry] = Column + Base;
        Values[Entry++] = (InA < 0 ? T() : AlphaValue * Left.value(InA)) +
                          (InB < 0 ? T() : BetaValue * Right.value(InB));
      });
  });
}

} // namespace

#include "sparse/Conversions.inc"
