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
  if (Shape.cost() == 0)
    return;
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
  require(Scale != CUDA_R_32I || (A.Leading % 4 == 0 && B.Leading % 4 == 0),
          CUBLAS_STATUS_NOT_SUPPORTED);
  gemm(Handle, Shape, scalar(Handle, Alpha, Scale), A, B,
       scalar(Handle, Beta, Scale), C, Count);
}

} // namespace

#include "blas/Gemm.inc"
