// Routines for sparse vectors.
#include "sparse/Matrix.h"

#include <cstring>

using namespace gpucc::libraries;

namespace {

void expectBothOnDevice(const SparseMatrix &X, const DenseMatrix &Y) {
  expectOnDevice(X, "the sparse vector");
  expectOnDevice(Y, "the dense vector");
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
  checkVectors(X, Y, false);
  expectBothOnDevice(X, Y);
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
  checkVectors(X, Y, true);
  expectBothOnDevice(X, Y);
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
  checkSpVV(X, Y, Compute);
  expectBothOnDevice(X, Y);
  if (Handle->scalarsOnDevice())
    expectOnDevice(Result, "result");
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

void rotate(cusparseHandle_t Handle, const Scalar &Cosine, const Scalar &Sine,
            const SparseMatrix &X, const DenseMatrix &Y) {
  checkVectors(X, Y, false);
  expectBothOnDevice(X, Y);
  withType(X.Type, [&]<class T>(T) {
    enqueue(Handle->Stream, [=] {
      T C = Cosine.as<T>(), S = Sine.as<T>();
      Staged<T> First(X.values(), X.Entries, 1), Second(Y.Values, Y.Rows, 1);
      forEachEntry(X, [&](Index Entry, Index Position) {
        T &U = First(Entry, 0), &V = Second(Position, 0);
        V = C * V - S * std::exchange(U, C * U + S * V);
      });
      First.commit();
      Second.commit();
    });
  });
}

/// Y = Alpha op(A) X + Beta Y, where A is dense and X is sparse.
template <class T>
void gemvi(cusparseHandle_t Handle, Operation Op, const Scalar &Alpha,
           const DenseMatrix &A, std::span<const T> Values, const int *Indices,
           int Base, const Scalar &Beta, T *Y) {
  enqueue(Handle->Stream, [=] {
    Dense<T> Matrix(A, Op.Transposed);
    T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
    parallelForEach(Op.rows(A), std::ssize(Values), [&](Index Row) {
      T Sum = T();
      for (size_t I = 0; I < Values.size(); ++I)
        Sum += conjugateIf(Op.Conjugated, Matrix(Row, Indices[I] - Base)) *
               Values[I];
      Y[Row] = AlphaValue * Sum + scaleOld(BetaValue, Y[Row]);
    });
  });
}

} // namespace

#include "sparse/Vectors.inc"
