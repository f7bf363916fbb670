// Products of sparse and dense matrices.
#include "sparse/Matrix.h"

#include <algorithm>

using namespace gpucc::libraries;

namespace {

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
    parallelForEach(Parts, Entries / Parts, [&](Index Part) {
      for (Index Line = Part * A.Count / Parts,
                 Last = (Part + 1) * A.Count / Parts;
           Line < Last; ++Line)
        A.forEach(Line, [&](Index Row, Index Source) {
          Sums[Part * Rows + Row] += term(Source, Line, Column);
        });
    });
    parallelForEach(Rows, Parts, [&](Index Row) {
      for (Index Part = 1; Part < Parts; ++Part)
        Sums[Row] += Sums[Part * Rows + Row];
      finish(Row, Column, Sums[Row]);
    });
  }
};

void multiply(cusparseHandle_t Handle, Operation OpA, Operation OpB,
              const Scalar &Alpha, const SparseMatrix &A, const DenseMatrix &B,
              const Scalar &Beta, const DenseMatrix &C, cudaDataType Compute) {
  if (!Alpha.mayBeZero() && A.Entries > 0) {
    expectOnDevice(A, "the sparse matrix");
    expectOnDevice(B, "the dense input");
  } else if (A.Entries > 0 && B.Columns > 0) {
    Alpha.expectOperand(A.Inner, "the sparse matrix");
    Alpha.expectOperand(A.Values, "the sparse matrix");
    Alpha.expectOperand(B.Values.Data, "the dense input");
  }
  expectOnDevice(C, "the result");
  withType(Compute, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      for (Index Member = 0; Member < C.BatchCount; ++Member) {
        SparseMatrix Read = A[Member];
        if (Alpha.as<T>() == T()) // Not even a NaN gets through.
          Read.Entries = 0;
        DenseProduct<T> Product{Alpha.as<T>(),
                                Beta.as<T>(),
                                Lines(Read),
                                {Read.values(), Read.Entries, 1},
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

/// Not every algorithm of a GPU needs a buffer.
void requireProductBuffer(const void *Buffer, const SparseMatrix &A,
                          const DenseMatrix &C, cusparseSpMMAlg_t Algorithm) {
  require(Buffer || A.Entries == 0 || A.Format != CUSPARSE_FORMAT_CSR ||
              C.byRows() || Algorithm != CUSPARSE_SPMM_ALG_DEFAULT,
          CUSPARSE_STATUS_INTERNAL_ERROR);
}

/// The older interface's product of a BSR matrix and Width columns.
void multiplyBlocks(cusparseHandle_t Handle, Operation OpA, Operation OpB,
                    const Scalar &Alpha, const SparseMatrix &A, const Array &B,
                    const Scalar &Beta, const Array &C, int Width) {
  require(!OpA.Transposed && !OpB.Conjugated && A.Block.Rows > 1);
  multiply(Handle, {}, {}, Alpha, A,
           denseMatrix(A.Columns, Width, B, OpB.Transposed), Beta,
           denseMatrix(A.Rows, Width, C), A.Type);
}

/// Updates only the listed rows of blocks, each of which has its own end.
template <class T>
void multiplyMasked(cusparseHandle_t Handle, Operation Op, const Scalar &Alpha,
                    const SparseMatrix &A, std::span<const int> Mask,
                    const int *Ends, const T *X, const Scalar &Beta, T *Y) {
  require(!Op.Transposed && A.Block.Rows > 1);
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
  expectOnDevice(A, "the first matrix");
  expectOnDevice(B, "the second matrix");
  expectOnDevice(C, "the result");
  Index Depth = OpA.columns(A);
  withType(Compute, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
      for (Index Member = 0; Member < C.Batch.Count; ++Member) {
        Dense<T> Left(A, OpA.Transposed, Member),
            Right(B, OpB.Transposed, Member);
        Lines Where(C[Member]);
        Staged<T> Values(C[Member].values(), C.Entries, 1);
        parallelForEach(C.Rows, Where.AverageLength * Depth, [&](Index Row) {
          Where.forEach(Row, [&](Index Column, Index Entry) {
            T Sum = T();
            for (Index K = 0; K < Depth; ++K)
              Sum += conjugateIf(OpA.Conjugated, Left(Row, K)) *
                     conjugateIf(OpB.Conjugated, Right(K, Column));
            Values(Entry, 0) =
                AlphaValue * Sum + scaleOld(BetaValue, Values(Entry, 0));
          });
        });
        Values.commit();
      }
    });
  });
}

} // namespace

#include "sparse/Products.inc"
