// Under a limit on addresses, what the device says is free can be allocated, as
// any kind of memory, and what is freed is the host's again.
// RUN: gpucc -o %t %s
// RUN: (ulimit -v 4000000 && env GPUCC_THREADS=2 %t) | FileCheck %s
#include <cstdio>
#include <cstdlib>

__global__ void touch(char *start, size_t bytes) { start[blockIdx.x * (bytes - 1)] = 1; }

void use(cudaError_t allocated, char *start, size_t bytes) {
  touch<<<2, 1>>>(start, bytes);
  printf("%s %s\n", cudaGetErrorName(allocated), cudaGetErrorName(cudaDeviceSynchronize()));
}

int main() {
  size_t available, total;
  char *start, *kept;
  cudaMemGetInfo(&available, &total);
  // CHECK: over half: 1
  printf("over half: %d\n", available > 2048000000);
  // CHECK-COUNT-3: cudaSuccess cudaSuccess
  cudaError_t status = cudaMalloc(&start, available - 4096);
  use(status, start, available - 4096);
  cudaMalloc(&kept, 1024);
  cudaFree(start);
  status = cudaMallocManaged(&start, available - 4096);
  use(status, start, available - 4096);
  cudaFree(start);
  use(cudaSuccess, kept, 1024);
  // CHECK-NEXT: host: 1
  void *volatile host = malloc(available);
  printf("host: %d\n", host != nullptr);
  // CHECK-NEXT: cudaErrorMemoryAllocation
  puts(cudaGetErrorName(cudaMalloc(&start, available / 2)));
  free(host);
  // CHECK-NEXT: cudaSuccess cudaSuccess
  status = cudaMalloc(&start, available / 2);
  use(status, start, available / 2);
}
