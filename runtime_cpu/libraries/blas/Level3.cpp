// Symmetric and triangular level 3 routines, and cuBLAS's own geam and dgmm.
#include "blas/Submit.h"

#include <vector>

using namespace gpucc::libraries;

namespace {

/// Unlike BLAS's, this trmm leaves B alone unless C is B.
template <class T>
void trmm(cublasHandle_t Handle, char Side, char Fill, char Trans,
          char Diagonal, int M, int N, const Scalar &Alpha, const T *A, int Lda,
          const T *B, int Ldb, T *C, int Ldc) {
  submit(Handle, [=] {
    if (B != C && Alpha.as<T>() != T())
      convert({B, TypeOf<T>, Ldb}, {C, TypeOf<T>, Ldc}, M, N);
    callBlas(GPUCC_BLAS(trmm), Side, Fill, Trans, Diagonal, M, N, Alpha, A, Lda,
             C, Ldc);
  });
}

template <class T>
void trsmBatched(cublasHandle_t Handle, char Side, char Fill, char Trans,
                 char Diagonal, int M, int N, const Scalar &Alpha,
                 const T *const *A, int Lda, T *const *B, int Ldb, int Count) {
  submit(Handle, [=] {
    forEachInBatch(Count, Index(M) * N * std::max(M, N), [&](Index I) {
      callBlas(GPUCC_BLAS(trsm), Side, Fill, Trans, Diagonal, M, N, Alpha, A[I],
               Lda, B[I], Ldb);
    });
  });
}

/// syrkx and herkx: one triangle of a general product. Adjoint is 'T' or 'C'.
template <class T>
void updateTriangle(char Adjoint, cublasHandle_t Handle, char Fill, char Trans,
                    int N, int K, const Scalar &Alpha, const T *A, int Lda,
                    const T *B, int Ldb, const Scalar &Beta, T *C, int Ldc) {
  ProductShape Shape = {Trans, Trans == 'N' ? Adjoint : 'N', N, N, K};
  submit(Handle, [=] {
    auto Storage = std::make_unique_for_overwrite<T[]>(Index(N) * N);
    Staged<T> Product({Storage.get(), TypeOf<T>, std::max(N, 1)}, N, N);
    multiply(Shape, Alpha.as<T>(), {A, TypeOf<T>, Lda}, {B, TypeOf<T>, Ldb},
             T(), Product);
    T BetaValue = Beta.as<T>();
    for (Index Column = 0; Column < N; ++Column) {
      T *Target = C + Column * Ldc;
      Index End = Fill == 'L' ? N : Column + 1;
      for (Index Row = Fill == 'L' ? Column : 0; Row < End; ++Row)
        Target[Row] = Product(Row, Column) + scaleOld(BetaValue, Target[Row]);
      if (Adjoint == 'C')
        Target[Column] = std::real(Target[Column]);
    }
  });
}

/// syrk and herk, whose Ex forms take one type of matrix.
void requireComplexFloats(cudaDataType A, cudaDataType C) {
  requireSupport(A == CUDA_C_32F && C == CUDA_C_32F);
}

/// symm with a packed triangle.
template <class T>
void spmm(cublasHandle_t Handle, char Side, char Fill, int M, int N,
          const Scalar &Alpha, const T *Packed, const T *B, int Ldb,
          const Scalar &Beta, T *C, int Ldc) {
  submit(Handle, [=] {
    Index Order = Side == 'L' ? M : N;
    std::vector<T> A(Order * Order);
    for (Index Column = 0, Next = 0; Column < Order; ++Column) {
      Index Top = Fill == 'L' ? Column : 0;
      Index Height = Fill == 'L' ? Order - Column : Column + 1;
      std::copy_n(Packed + Next, Height, &A[Top + Column * Order]);
      Next += Height;
    }
    callBlas(GPUCC_BLAS(symm), Side, Fill, M, N, Alpha, A.data(),
             std::max<Index>(Order, 1), B, Ldb, Beta, C, Ldc);
  });
}

/// Factor times op(A), which is not read when Factor is zero.
template <class T> struct ScaledOperand {
  T Factor;
  const T *Data;
  char Trans;
  Index Leading;

  T operator()(Index Row, Index Column) const {
    if (Factor == T())
      return T();
    return Factor * (Trans == 'N' ? Data[Row + Column * Leading]
                                  : conjugateIf(Trans == 'C',
                                                Data[Column + Row * Leading]));
  }
};

template <class T>
void geam(cublasHandle_t Handle, char TransA, char TransB, int M, int N,
          const Scalar &Alpha, const T *A, int Lda, const Scalar &Beta,
          const T *B, int Ldb, T *C, int Ldc) {
  require(C != A || (TransA == 'N' && Lda == Ldc));
  require(C != B || (TransB == 'N' && Ldb == Ldc));
  submit(Handle, [=] {
    // Tiles keep a transposed operand in the cache.
    constexpr Index Tile = 16;
    parallelFor((N + Tile - 1) / Tile, Tile * M, [&](Index Begin, Index End) {
      ScaledOperand<T> Left{Alpha.as<T>(), A, TransA, Lda};
      ScaledOperand<T> Right{Beta.as<T>(), B, TransB, Ldb};
      for (Index First = Begin * Tile; First < End * Tile; First += Tile)
        for (Index Top = 0; Top < M; Top += Tile)
          for (Index J = First; J < std::min<Index>(First + Tile, N); ++J)
            for (Index I = Top; I < std::min<Index>(Top + Tile, M); ++I)
              C[I + J * Ldc] = Left(I, J) + Right(I, J);
    });
  });
}

template <class T>
void dgmm(cublasHandle_t Handle, char Side, int M, int N, const T *A, int Lda,
          const T *X, int IncX, T *C, int Ldc) {
  submit(Handle, [=] {
    parallelForEach(N, M, [&](Index J) {
      for (Index I = 0; I < M; ++I)
        C[I + J * Ldc] =
            A[I + J * Lda] *
            (Side == 'L' ? element(X, M, IncX, I) : element(X, N, IncX, J));
    });
  });
}

} // namespace

#include "blas/Level3.inc"
