// A launch of more than 2^31 threads keeps its vector code.
// RUN: gpucc -arch=sm_89 -o %t %s
// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s
#include <cstdio>

__global__ void countLast(unsigned *found, unsigned first) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= first) atomicAdd(found, 1);
}

int main() {
  unsigned *found;
  cudaMallocManaged(&found, sizeof *found);
  *found = 0;
  countLast<<<(1 << 21) + 2, 1024>>>(found, (1u << 31) - 5);
  cudaDeviceSynchronize();
  fprintf(stderr, "%u threads\n", *found); // CHECK: 2053 threads
  // CHECK: vector {{.*}}countLast
}
