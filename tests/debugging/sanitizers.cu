// The host's sanitizers stay quiet about kernels and their fibers, and still find faults.
// RUN: for mode in vector fiber; do \
// RUN:   gpucc -arch=sm_89 --exec=$mode -g -fsanitize=address,undefined -o %t %s && \
// RUN:   %t 2>&1 | FileCheck %s --check-prefix=CLEAN --implicit-check-not={{.}} && \
// RUN:   not %t faulty 2>&1 | FileCheck %s --check-prefix=FAULTY || exit 1; \
// RUN: done
#include <climits>
#include <cstdio>

__global__ void sum(int *total, int large) {
  // FAULTY: sanitizers.cu:[[#@LINE+1]]:{{.*}}signed integer overflow
  if (threadIdx.x == 0) total[1] = large + 1;
  __shared__ int values[64];
  values[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  atomicAdd(total, __shfl_xor_sync(~0u, values[63 - threadIdx.x], 1));
  if (blockIdx.x + threadIdx.x == 0) printf("from %s\n", "the kernel");
}

int main(int argc, char **) {
  int *total, *host = new int[1];
  cudaMalloc(&total, 2 * sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  sum<<<4, 64>>>(total, INT_MAX - 2 + argc);
  cudaMemcpy(host, total, sizeof(int), cudaMemcpyDeviceToHost);
  // FAULTY: sanitizers.cu:[[#@LINE+1]]:{{.*}}signed integer overflow
  int largest = INT_MAX - 1 + argc;
  // CLEAN: from the kernel
  // CLEAN: 6080 2147483647
  // FAULTY: AddressSanitizer: heap-buffer-overflow
  printf("%d %d\n", host[argc - 1], largest);
  delete[] host;
  cudaFree(total);
}
