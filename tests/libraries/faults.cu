// Operands on which a GPU faults, and NaNs that OpenBLAS would lose. An H200 with CUDA 13.0 gives these statuses too, but
// notices the last fault in the call itself.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcublas -lcurand -lcusolver -lcusparse
// RUN: for case in 0 1 2 3 4 5 6 7; do %t $case 2>&1; done | FileCheck %s
#include "Inputs/harness.cuh"
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

int main(int, char **argv) {
  float one = 1, host[4] = {}, *a = managed<float>({NAN, 1, 1, 1});
  int *count = managed<int>({0, 1, 2}), status = 0;
  cublasHandle_t blas;
  cusolverDnHandle_t solver;
  cusparseHandle_t sparse;
  cusparseSpVecDescr_t x;
  cusparseDnVecDescr_t y;
  curandGenerator_t random, unstarted;
  cublasCreate(&blas), cusolverDnCreate(&solver), cusparseCreate(&sparse), curandCreateGenerator(&random, CURAND_RNG_PSEUDO_XORWOW);
  curandCreateGenerator(&unstarted, CURAND_RNG_PSEUDO_XORWOW);
  switch (atoi(argv[1])) {
  case 0:
    // CHECK: cublasSaxpy_v2: 'x' points to nothing
    // CHECK: 0 cudaErrorIllegalAddress
    status = cublasSaxpy(blas, 2, &one, nullptr, 1, a, 1);
    break;
  case 1:
    // CHECK: cublasSgetrfBatched: an entry of 'A' points to pageable host memory
    // CHECK: 0 cudaErrorIllegalAddress
    status = cublasSgetrfBatched(blas, 2, managed<float *>({a, host}), 2, nullptr, count, 2);
    break;
  case 2:
    // CHECK: cublasSscal_v2: 'a scalar' points to pageable host memory
    // CHECK: 0 cudaErrorIllegalAddress
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    status = cublasSscal(blas, 2, &one, a, 1);
    break;
  case 3:
    // CHECK: cusolverDnSgetrf: 'A' points to pageable host memory
    // CHECK: 0 cudaErrorIllegalAddress
    status = cusolverDnSgetrf(solver, 2, 2, host, 2, a, nullptr, count);
    break;
  case 4:
    // CHECK: cusparseScatter: 'the dense vector' points to pageable host memory
    // CHECK: 0 cudaErrorIllegalAddress
    cusparseCreateSpVec(&x, 4, 2, count, a, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
    cusparseCreateDnVec(&y, 4, host, CUDA_R_32F);
    status = cusparseScatter(sparse, x, y);
    break;
  case 5:
    // CHECK: aligned to 8 bytes
    // CHECK: afterwards 201 202, 0 cudaErrorMisalignedAddress
    status = curandGenerateNormal(random, a + 1, 2, 0, 1);
    cudaDeviceSynchronize();
    printf("afterwards %d ", curandGenerateUniform(random, a, 2));
    curandGenerateUniform(unstarted, a, 2);
    printf("%d, ", curandGenerateUniform(unstarted, a, 2));
    break;
  case 6:
    // CHECK: nan {{-?}}nan 1 {{-?}}nan
    // CHECK-NEXT: 0 cudaSuccess
    status = cublasSgetrfBatched(blas, 2, managed<float *>({a}), 2, count, count + 2, 1);
    cudaDeviceSynchronize();
    printf("%g %g %g %g\n", a[0], a[1], a[2], a[3]);
    break;
  case 7:
    // A factor on the device decides whether its operand is read.
    // CHECK: cublasSgemv_v2: 'x' points to pageable host memory
    // CHECK: with zero cudaSuccess, 0 cudaErrorIllegalAddress
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, managed<float>({0}), host, 1, nullptr, 1, a + 1, a + 2, 1);
    printf("with zero %s, ", cudaGetErrorName(cudaDeviceSynchronize()));
    status = cublasSgemv(blas, CUBLAS_OP_N, 1, 1, a + 1, a + 1, 1, host, 1, a + 1, a + 2, 1);
  }
  printf("%d %s\n", status, cudaGetErrorName(cudaDeviceSynchronize()));
}
