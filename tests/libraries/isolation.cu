// Large routines, which run on several threads, owe nothing to the program's BLAS, arithmetic or forks.
// An H200 with CUDA 13.0 passes it too.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcublas -lcusolver && timeout 100 %t
#include "Inputs/harness.cuh"
#include <cfenv>
#include <cusolverDn.h>
#include <sys/wait.h>
#include <unistd.h>

// LAPACK's own routines call these.
extern "C" void dgemm_() { abort(); }
extern "C" void dlarfg_() { abort(); }
extern "C" void lsame_() { abort(); }

int main() {
  constexpr int N = 384;
  std::vector<float> values(N * N, 1e-10f);
  float one = 1, *a, *c;
  cudaMalloc(&a, N * N * sizeof(float)), cudaMalloc(&c, N * N * sizeof(float));
  cudaMemcpy(a, values.data(), N * N * sizeof(float), cudaMemcpyHostToDevice);
  std::fill(values.begin(), values.end(), 1);
  cudaMemcpy(c, values.data(), N * N * sizeof(float), cudaMemcpyHostToDevice);
  fesetround(FE_UPWARD), feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  cublasHandle_t blas;
  OK(cublasCreate(&blas));
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i < 8; i++) STATUS(0, cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, a, N, a, N, &one, c, N));
    usleep(3000);
    if (fork() == 0) exit(0);
    int status;
    EXPECT(wait(&status) > 0 && status == 0);
  }
  OK(cudaMemcpy(values.data(), c, N * N * sizeof(float), cudaMemcpyDeviceToHost));
  EXPECT(std::count(values.begin(), values.end(), 1) == N * N && fegetround() == FE_UPWARD);

  cusolverDnHandle_t solver;
  Matrix<double> matrix = dominant<double>(40);
  int *info = allocate<int>(1);
  OK(cusolverDnCreate(&solver));
  OK(cusolverDnDsyevd(solver, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 40, matrix.data, matrix.ld, allocate<double>(40), allocate<double>(1 << 16), 1 << 16, info));
  EXPECT(*info == 0 && near((*matrix).op(1) * *matrix, identity(40), 1e-10));
  return finish();
}
