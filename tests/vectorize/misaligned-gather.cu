// A misaligned atomic load from shared memory faults, also where it is one of a gather.
// RUN: %{both-modes}
#include <cstdio>

__global__ void gather(int *offsets) {
  __shared__ __align__(4) char bytes[256];
  bytes[threadIdx.x] = threadIdx.x;
  __syncthreads();
  asm volatile("ld.relaxed.cta.u32 %0, [%1];" : "=r"(offsets[threadIdx.x]) : "l"(bytes + offsets[threadIdx.x]) : "memory");
}

int main() {
  int *offsets;
  cudaMallocManaged(&offsets, 64 * sizeof(int));
  for (int t = 0; t < 64; t++)
    offsets[t] = t == 9 ? 2 : 8;
  gather<<<1, 64>>>(offsets);
  // CHECK: cudaErrorMisalignedAddress
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
