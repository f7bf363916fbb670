// The libraries need a device, take its own variables, and notice host memory.
// RUN: gpucc -o %t %s -lcublas -lcublasLt -lcufft -lcurand -lcusolver -lcusparse
// RUN: env GPUCC_DEVICES=0 %t | FileCheck %s --check-prefix=NONE
// RUN: env GPUCC_DEVICES=2 %t 2>&1 | FileCheck %s
// RUN: env GPUCC_DEVICES=2 GPUCC_HOST_POINTER_GUARD=0 %t | FileCheck %s --check-prefix=UNGUARDED
#include <cstdio>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

__device__ float variable = 1;

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  cublasHandle_t blas;
  cublasLtHandle_t light;
  cufftHandle plan;
  curandGenerator_t random;
  cusolverDnHandle_t solver;
  cusparseHandle_t sparse;
  cublasStatus_t status = cublasCreate(&blas);
  // NONE: 1 1 5 1 1 203
  // CHECK: 0 0 0 0 0 0
  printf("%d %d %d %d %d %d\n", status, cublasLtCreate(&light), cufftPlan1d(&plan, 8, CUFFT_C2C, 1),
         cusolverDnCreate(&solver), cusparseCreate(&sparse), curandCreateGenerator(&random, CURAND_RNG_PSEUDO_DEFAULT));
  if (status != CUBLAS_STATUS_SUCCESS)
    return 0;

  float five = 5, sum, *address;
  cudaSetDevice(1);
  cudaMemcpyToSymbol(variable, &five, sizeof five);
  cudaSetDevice(0);
  cudaGetSymbolAddress((void **)&address, variable);
  cublasSasum(blas, 1, address, 1, &sum);
  // CHECK-NEXT: on device 0: 1
  printf("on device 0: %g\n", sum);
  // CHECK-NEXT: error: cublasSasum_v2: 'x' points to pageable host memory
  // CHECK: status 11, cudaErrorIllegalAddress
  // UNGUARDED: status 0, cudaSuccess
  status = cublasSasum(blas, 1, &five, 1, &sum);
  printf("status %d, %s\n", status, cudaGetErrorName(cudaDeviceSynchronize()));
}
