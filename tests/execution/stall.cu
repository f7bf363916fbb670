// A launch that makes no progress says once where its threads are, and carries on.
// RUN: gpucc -arch=sm_89 -o %t.vector %s
// RUN: env GPUCC_STALL_SECONDS=1 %t.vector 2>&1 | FileCheck %s --check-prefixes=CHECK,VECTOR
// RUN: gpucc -arch=sm_89 --exec=fiber -o %t.fiber %s
// RUN: env GPUCC_STALL_SECONDS=1 %t.fiber 2>&1 | FileCheck %s --check-prefixes=CHECK,FIBER
#include <cstdio>
#include <unistd.h>

// CHECK: warning: kernel {{.*}}awaitHost{{.*}} has gone 1 s without starting or ending a block
// VECTOR-NEXT: note: block [0,0,0]: threads wait in the loop at {{.*}}stall.cu:[[@LINE+4]]
// FIBER-NEXT: note: block [0,0,0]: 63 threads wait at barrier 0; 1 thread waits in the loop at {{.*}}stall.cu:[[@LINE+3]]
__global__ void awaitHost(volatile int *flag) {
  if (threadIdx.x == 0)
    while (*flag == 0) {}
  __syncthreads();
}

int main() {
  int *flag;
  cudaMallocHost(&flag, sizeof *flag);
  *flag = 0;
  // The kernel is released once the report has come through a pipe.
  int ends[2], errors = dup(2);
  if (pipe(ends) != 0 || dup2(ends[1], 2) < 0) return 1;
  awaitHost<<<1, 64>>>(flag);
  FILE *report = fdopen(ends[0], "r");
  char line[1024];
  for (int lines = 0; lines < 2 && fgets(line, sizeof line, report); lines++) fputs(line, stdout);
  dup2(errors, 2);
  fflush(stdout);
  *(volatile int *)flag = 1;
  // CHECK-NEXT: cudaSuccess
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
