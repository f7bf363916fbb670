#include <cstdio>
#include <cublas_v2.h>

__global__ void fill(float *values) { values[threadIdx.x] = threadIdx.x + 1; }

int main() {
  float *a, *c, one = 1, zero = 0, dot = 0, product[4];
  cudaMalloc(&a, sizeof product);
  cudaMalloc(&c, sizeof product);
  fill<<<1, 4>>>(a);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2);
  cublasSdot(handle, 4, a, 1, c, 1, &dot);
  cublasGetVector(4, sizeof(float), c, 1, product, 1);
  printf("%g %g %g %g, dot %g\n", product[0], product[1], product[2], product[3], dot);
  return cublasDestroy(handle);
}
