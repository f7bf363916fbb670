// Products with sparse matrices and vectors.
#include "sparse/Matrix.h"

#include <algorithm>
#include <cstring>

using namespace gpucc::libraries;

namespace {

/// The product of two sparse matrices, in CSR form.
struct SparseProduct {
  std::vector<int> Offsets = {0}, Columns;
  /// Elements of an arithmetic type.
  std::shared_ptr<const void> Values;
  cudaDataType Type;
};

} // namespace

struct cusparseSpGEMMDescr {
  std::shared_ptr<const SparseProduct> Computed;
};

namespace {

void checkProduct(Operation OpA, Operation OpB, const auto &A, const auto &B,
                  const auto &C) {
  require(OpA.rows(A) == C.Rows && OpB.columns(B) == C.Columns &&
          OpA.columns(A) == OpB.rows(B));
}

/// Inputs may be narrower than the compute type, but never wider.
void checkTypes(cudaDataType Compute,
                std::initializer_list<cudaDataType> Types) {
  for (cudaDataType Type : Types)
    require(sizeOf(Type) <= sizeOf(Compute) &&
                isComplex(Type) <= isComplex(Compute),
            CUSPARSE_STATUS_NOT_SUPPORTED);
}

void checkBatch(int Operand, int Result) {
  require(Operand == 1 || Operand == Result);
}

/// C = Alpha op(A) op(B) + Beta C for one member of a batch.
template <class T> struct DenseProduct {
  T Alpha, Beta;
  Lines A;
  Staged<T> Values;
  Dense<T> B, C;
  bool ConjugateA, ConjugateB;
  Index Rows, Width;

  T term(Index Source, Index Row, Index Column) const {
    return conjugateIf(ConjugateA, Values.data()[Source]) *
           conjugateIf(ConjugateB, B(Row, Column));
  }
  void finish(Index Row, Index Column, T Sum) const {
    C(Row, Column) = Alpha * Sum + scaleOld(Beta, C(Row, Column));
  }

  /// For lines that are the rows of op(A).
  void gather(Index Begin, Index End) const {
    if (Width == 1 || !B.hasContiguousRows()) {
      for (Index Column = 0; Column < Width; ++Column)
        for (Index Row = Begin; Row < End; ++Row) {
          T Sum = T();
          A.forEach(Row, [&](Index Place, Index Source) {
            Sum += term(Source, Place, Column);
          });
          finish(Row, Column, Sum);
        }
      return;
    }
    std::vector<T> Sums(Width);
    for (Index Row = Begin; Row < End; ++Row) {
      A.forEach(Row, [&](Index Place, Index Source) {
        const T Factor = conjugateIf(ConjugateA, Values.data()[Source]);
        const T *Terms = &B(Place, 0);
        for (Index Column = 0; Column < Width; ++Column)
          Sums[Column] += Factor * conjugateIf(ConjugateB, Terms[Column]);
      });
      for (Index Column = 0; Column < Width; ++Column)
        finish(Row, Column, std::exchange(Sums[Column], T()));
    }
  }

  /// For lines that are its columns. Parts of them add into sums of their own;
  /// their number, and so the result, does not depend on the machine.
  void scatter(Index Column) const {
    Index Entries = A.AverageLength * A.Count;
    Index Parts = std::clamp<Index>(Entries / (4 * Rows + 4096), 1, 16);
    std::vector<T> Sums(Parts * Rows);
    parallelFor(Parts, Entries / Parts, [&](Index Begin, Index End) {
      for (Index Part = Begin; Part < End; ++Part)
        for (Index Line = Part * A.Count / Parts,
                   Last = (Part + 1) * A.Count / Parts;
             Line < Last; ++Line)
          A.forEach(Line, [&](Index Row, Index Source) {
            Sums[Part * Rows + Row] += term(Source, Line, Column);
          });
    });
    parallelFor(Rows, Parts, [&](Index Begin, Index End) {
      for (Index Row = Begin; Row < End; ++Row) {
        for (Index Part = 1; Part < Parts; ++Part)
          Sums[Row] += Sums[Part * Rows + Row];
        finish(Row, Column, Sums[Row]);
      }
    });
  }
};

void multiply(cusparseHandle_t Handle, Operation OpA, Operation OpB,
              const Scalar &Alpha, const SparseMatrix &A, const DenseMatrix &B,
              const Scalar &Beta, const DenseMatrix &C, cudaDataType Compute) {
  checkProduct(OpA, OpB, A, B, C);
  checkTypes(Compute, {A.Type, B.Values.Type, C.Values.Type});
  checkBatch(A.Batch.Count, C.BatchCount);
  checkBatch(B.BatchCount, C.BatchCount);
  withType(Compute, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      for (Index Member = 0; Member < C.BatchCount; ++Member) {
        DenseProduct<T> Product{Alpha.as<T>(),
                                Beta.as<T>(),
                                Lines(A[Member]),
                                {A[Member].values(), A.Entries, 1},
                                Dense<T>(B, OpB.Transposed, Member),
                                Dense<T>(C, false, Member),
                                OpA.Conjugated,
                                OpB.Conjugated,
                                C.Rows,
                                C.Columns};
        if (Product.A.ByColumns == OpA.Transposed)
          parallelFor(
              C.Rows, Product.A.AverageLength * C.Columns,
              [&](Index Begin, Index End) { Product.gather(Begin, End); });
        else
          for (Index Column = 0; Column < C.Columns; ++Column)
            Product.scatter(Column);
        Product.C.commit();
      }
    });
  });
}

/// The older interface's product of a BSR matrix and Width columns.
void multiplyBlocks(cusparseHandle_t Handle, Operation OpA, Operation OpB,
                    const Scalar &Alpha, const SparseMatrix &A, const Array &B,
                    const Scalar &Beta, const Array &C, int Width) {
  require(!OpA.Transposed && !OpB.Conjugated);
  multiply(Handle, {}, {}, Alpha, A,
           denseMatrix(A.Columns, Width, B, OpB.Transposed), Beta,
           denseMatrix(A.Rows, Width, C), A.Type);
}

/// Updates only the listed rows of blocks, each of which has its own end.
template <class T>
void multiplyMasked(cusparseHandle_t Handle, Operation Op, const Scalar &Alpha,
                    const SparseMatrix &A, std::span<const int> Mask,
                    const int *Ends, const T *X, const Scalar &Beta, T *Y) {
  require(!Op.Transposed);
  enqueue(Handle->Stream, [=] {
    Lines Blocks(A);
    const auto *Starts = static_cast<const int *>(A.Outer);
    const auto *Values = static_cast<const T *>(A.Values);
    T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
    for (int Listed : Mask)
      for (Index Line = Listed - A.Base, Row = 0; Row < A.Block.Rows; ++Row) {
        T Sum = T(), &Result = Y[Line * A.Block.Rows + Row];
        Blocks.forEachInBlocks(Row, Starts[Line] - A.Base, Ends[Line] - A.Base,
                               [&](Index Column, Index Source) {
                                 Sum += Values[Source] * X[Column];
                               });
        Result = AlphaValue * Sum + scaleOld(BetaValue, Result);
      }
  });
}

/// A dense product, evaluated only where C has entries.
void sample(cusparseHandle_t Handle, Operation OpA, Operation OpB,
            const Scalar &Alpha, const DenseMatrix &A, const DenseMatrix &B,
            const Scalar &Beta, const SparseMatrix &C, cudaDataType Compute) {
  checkProduct(OpA, OpB, A, B, C);
  checkTypes(Compute, {A.Values.Type, B.Values.Type, C.Type});
  checkBatch(A.BatchCount, C.Batch.Count);
  checkBatch(B.BatchCount, C.Batch.Count);
  require(
      (C.Format == CUSPARSE_FORMAT_CSR || C.Format == CUSPARSE_FORMAT_BSR) &&
          !OpA.Conjugated && !OpB.Conjugated,
      CUSPARSE_STATUS_NOT_SUPPORTED);
  Index Depth = OpA.columns(A);
  withType(Compute, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
      for (Index Member = 0; Member < C.Batch.Count; ++Member) {
        Dense<T> Left(A, OpA.Transposed, Member),
            Right(B, OpB.Transposed, Member);
        Lines Where(C[Member]);
        Staged<T> Values(C[Member].values(), C.Entries, 1);
        parallelFor(
            C.Rows, Where.AverageLength * Depth, [&](Index Begin, Index End) {
              for (Index Row = Begin; Row < End; ++Row)
                Where.forEach(Row, [&](Index Column, Index Entry) {
                  T Sum = T();
                  for (Index K = 0; K < Depth; ++K)
                    Sum += Left(Row, K) * Right(K, Column);
                  Values(Entry, 0) =
                      AlphaValue * Sum + scaleOld(BetaValue, Values(Entry, 0));
                });
            });
        Values.commit();
      }
    });
  });
}

/// Gustavson's algorithm. Entries that cancel to zero stay, as on a GPU.
template <class T>
SparseProduct multiplySparse(const Csr<T> &A, const Csr<T> &B, int Width) {
  SparseProduct Product{.Columns = {}, .Values = {}, .Type = TypeOf<T>};
  auto Values = std::make_shared<std::vector<T>>();
  std::vector<T> Sums(Width);
  std::vector<int> LastRow(Width, -1), &Columns = Product.Columns;
  for (int Row = 0; Row < A.Rows; ++Row) {
    for (int Left = A.begin(Row); Left < A.end(Row); ++Left)
      for (int Right = B.begin(A.column(Left)); Right < B.end(A.column(Left));
           ++Right) {
        int Column = B.column(Right);
        if (std::exchange(LastRow[Column], Row) != Row)
          Columns.push_back(Column);
        Sums[Column] += A.value(Left) * B.value(Right);
      }
    std::span Added = std::span(Columns).subspan(Product.Offsets.back());
    std::ranges::sort(Added);
    for (int Column : Added)
      Values->push_back(std::exchange(Sums[Column], T()));
    Product.Offsets.push_back(toInt(Columns.size()));
  }
  Product.Values = {Values, Values->data()};
  return Product;
}

/// Blocks, because the program must learn the size of C.
void computeProduct(cusparseHandle_t Handle, Operation OpA, Operation OpB,
                    const SparseMatrix &A, const SparseMatrix &B,
                    SparseMatrix &C, cudaDataType Compute,
                    cusparseSpGEMMDescr &Product) {
  require(!OpA.Transposed && !OpB.Transposed &&
              A.Format == CUSPARSE_FORMAT_CSR && B.Format == A.Format &&
              C.Format == A.Format,
          CUSPARSE_STATUS_NOT_SUPPORTED);
  checkProduct(OpA, OpB, A, B, C);
  checkTypes(Compute, {A.Type, B.Type, C.Type});
  withType(Compute, [&]<class T>(T) {
    runAndWait(Handle->Stream, [&] {
      Product.Computed = std::make_shared<SparseProduct>(
          multiplySparse<T>({A, OpA}, {B, OpB}, C.Columns));
    });
  });
  C.Entries = Product.Computed->Offsets.back();
}

void copyProduct(cusparseHandle_t Handle, const Scalar &Alpha,
                 const Scalar &Beta, const SparseMatrix &C,
                 const cusparseSpGEMMDescr &Descriptor) {
  std::shared_ptr<const SparseProduct> Product = Descriptor.Computed;
  require(Product && C.Entries == Product->Offsets.back() && C.Outer &&
          (C.Entries == 0 || (C.Inner && C.Values)));
  withType(Product->Type, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      writeIndices(Product->Offsets, C.Base, C.Outer, C.OuterType);
      writeIndices(Product->Columns, C.Base, C.Inner, C.InnerType);
      T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
      const T *Computed = static_cast<const T *>(Product->Values.get());
      Staged<T> Values(C.values(), C.Entries, 1);
      for (Index I = 0; I < C.Entries; ++I)
        Values(I, 0) =
            AlphaValue * Computed[I] + scaleOld(BetaValue, Values(I, 0));
      Values.commit();
    });
  });
}

void checkVectors(const SparseMatrix &X, const DenseMatrix &Y) {
  require(X.Rows == Y.Rows);
  require(X.Type == Y.Values.Type, CUSPARSE_STATUS_NOT_SUPPORTED);
}

/// Calls Visit with each entry of a sparse vector and its position.
void forEachEntry(const SparseMatrix &X, const auto &Visit) {
  std::vector<int> Storage;
  const int *Positions = readIndices(X.Inner, X.InnerType, X.Entries, Storage);
  for (Index Entry = 0; Entry < X.Entries; ++Entry)
    Visit(Entry, Positions[Entry] - X.Base);
}

void axpby(cusparseHandle_t Handle, const Scalar &Alpha, const SparseMatrix &X,
           const Scalar &Beta, const DenseMatrix &Y) {
  checkVectors(X, Y);
  withType(X.Type, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
      Staged<T> Terms(X.values(), X.Entries, 1), Sums(Y.Values, Y.Rows, 1);
      for (T &Sum : std::span(Sums.data(), Y.Rows))
        Sum = scaleOld(BetaValue, Sum);
      forEachEntry(X, [&](Index Entry, Index Position) {
        Sums(Position, 0) += AlphaValue * Terms(Entry, 0);
      });
      Sums.commit();
    });
  });
}

void transfer(cusparseHandle_t Handle, const SparseMatrix &X,
              const DenseMatrix &Y, bool Gather) {
  checkVectors(X, Y);
  enqueue(Handle->Stream, [=] {
    size_t Size = sizeOf(X.Type);
    forEachEntry(X, [&](Index Entry, Index Position) {
      char *Packed = static_cast<char *>(X.Values) + Entry * Size;
      char *Spread = static_cast<char *>(const_cast<void *>(Y.Values.Data)) +
                     Position * Size;
      std::memcpy(Gather ? Packed : Spread, Gather ? Spread : Packed, Size);
    });
  });
}

void dot(cusparseHandle_t Handle, Operation Op, const SparseMatrix &X,
         const DenseMatrix &Y, void *Result, cudaDataType Compute) {
  require(Result != nullptr);
  checkVectors(X, Y);
  checkTypes(Compute, {X.Type});
  withType(Compute, [&]<class T>(T) {
    deliver(Handle->Stream, Handle->scalarsOnDevice(), [=] {
      Staged<T> Left(X.values(), X.Entries, 1), Right(Y.Values, Y.Rows, 1);
      T Sum = T();
      forEachEntry(X, [&](Index Entry, Index Position) {
        Sum += conjugateIf(Op.Conjugated, Left(Entry, 0)) * Right(Position, 0);
      });
      store(Sum, Result, Compute);
    });
  });
}

} // namespace

#include "sparse/Products.inc"
