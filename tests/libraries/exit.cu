// A signal handler can end the program in the middle of a product.
// RUN: gpucc -o %t %s -lcublas
// RUN: for attempt in 1 2 3 4 5; do (timeout 100 %t || echo "status $?") | FileCheck %s || exit 1; done
// CHECK: buffered
// CHECK-NEXT: status 7
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <sys/time.h>

int main() {
  constexpr int Size = 512, Elements = Size * Size;
  float *matrices, one = 1;
  cudaMalloc(&matrices, 2 * Elements * sizeof(float));
  cudaMemset(matrices, 0, 2 * Elements * sizeof(float));
  cublasHandle_t handle;
  cublasCreate(&handle);
  puts("buffered");
  signal(SIGALRM, [](int) { exit(7); });
  itimerval soon = {{}, {0, 30000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  while (true) {
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, Size, Size, Size, &one, matrices, Size, matrices, Size, &one,
                matrices + Elements, Size);
    cudaDeviceSynchronize();
  }
}
