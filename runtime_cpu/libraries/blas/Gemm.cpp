// General matrix products: single, batched and of mixed types.
#include "blas/Context.h"
#include "common/Blas.h"
#include "common/Products.h"

using namespace gpucc::libraries;

namespace {

void gemm(cublasHandle_t Handle, const ProductShape &Shape, const Scalar &Alpha,
          const Array &A, const Array &B, const Scalar &Beta, const Array &C,
          int Count) {
  require(holds(A.Leading, Shape.TransA != 'N', Shape.M, Shape.K) &&
          holds(B.Leading, Shape.TransB != 'N', Shape.K, Shape.N) &&
          holds(C.Leading, Shape.M));
  if (Shape.cost() == 0 || Count == 0)
    return;
  bool ReadsInputs = Shape.K > 0 && !Alpha.mayBeZero();
  require(C.Data && (!ReadsInputs || (A.Data && B.Data)));
  auto Expect = [&](const Array &Operand, const char *Name) {
    if (Operand.Indirect)
      expectTableOnDevice(Operand.Data, Count, Name);
    else if (!Handle->Blocking)
      expectOnDevice(Operand.Data, Name);
  };
  if (ReadsInputs) {
    Expect(A, "A");
    Expect(B, "B");
  } else if (Shape.K > 0 && !Handle->Blocking) {
    Alpha.expectOperand(A.Data, "A");
    Alpha.expectOperand(B.Data, "B");
  }
  Expect(C, "C");
  withType(C.Type, [&]<class T>(T) {
    submit(Handle, [=] {
      T AlphaValue = Alpha.as<T>(), BetaValue = Beta.as<T>();
      forEachInBatch(Count, Shape.cost(), [&](Index I) {
        Staged<T> Result(C[I], Shape.M, Shape.N, BetaValue != T());
        multiply(Shape, AlphaValue, A[I], B[I], BetaValue, Result);
        Result.commit();
      });
    });
  });
}

void gemmEx(cublasHandle_t Handle, const ProductShape &Shape, const void *Alpha,
            const Array &A, const Array &B, const void *Beta, const Array &C,
            int Count, cublasComputeType_t Compute) {
  cudaDataType Scale = productScaleType(Compute, A.Type, B.Type, C.Type);
  // A GPU reads 8-bit integers four at a time.
  requireSupport(
      Scale != CUDA_R_32I ||
      (A.Leading | B.Leading | uintptr_t(A.Data) | uintptr_t(B.Data)) % 4 == 0);
  gemm(Handle, Shape, scalar(Handle, Alpha, Scale), A, B,
       scalar(Handle, Beta, Scale), C, Count);
}

bool isAlgorithm(cublasGemmAlgo_t Algorithm) {
  return isWithin(Algorithm, CUBLAS_GEMM_DEFAULT, CUBLAS_GEMM_ALGO23) ||
         isWithin(Algorithm, CUBLAS_GEMM_DEFAULT_TENSOR_OP,
                  CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
         Algorithm == CUBLAS_GEMM_AUTOTUNE;
}

/// One of the three matrices of groups of products.
template <class Integer> struct Grouped {
  const void *Table;
  cudaDataType Type;
  const Integer *Leading;

  Array of(Index Group, Index Before) const {
    return pointerTable(static_cast<const void *const *>(Table) + Before, Type,
                        toInt(Leading[Group]));
  }
};

/// Each group is a batch with its own shape and scalars, which are on the host.
template <class Integer>
void gemmGrouped(cublasHandle_t Handle, const cublasOperation_t *TransA,
                 const cublasOperation_t *TransB, const Integer *M,
                 const Integer *N, const Integer *K, const void *Alphas,
                 const Grouped<Integer> &A, const Grouped<Integer> &B,
                 const void *Betas, const Grouped<Integer> &C, int Groups,
                 const Integer *Sizes, cublasComputeType_t Compute) {
  requireSupport(!Handle->scalarsOnDevice());
  require(Groups == 0 || (TransA && TransB && M && N && K && Alphas && Betas &&
                          A.Leading && B.Leading && C.Leading && Sizes));
  cudaDataType Scale = productScaleType(Compute, A.Type, B.Type, C.Type);
  for (Index I = 0, Before = 0; I < Groups; Before += Sizes[I++])
    gemmEx(Handle,
           {letter(TransA[I]), letter(TransB[I]), nonNegative(M[I]),
            nonNegative(N[I]), nonNegative(K[I])},
           Array{Alphas, Scale}.at(I), A.of(I, Before), B.of(I, Before),
           Array{Betas, Scale}.at(I), C.of(I, Before), nonNegative(Sizes[I]),
           Compute);
}

} // namespace

#include "blas/Gemm.inc"
