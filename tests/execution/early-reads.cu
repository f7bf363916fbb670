// Every warp reads a counter before one thread, after its loop, overwrites it.
// RUN: %{both-modes}
#include <cstdio>

__global__ void step(int *counter, const int *data, int count, int *seen) {
  int now = *counter, sum = 0;
  for (int i = 0; i < count; ++i)
    sum += data[i * i];
  seen[threadIdx.x] = now + sum;
  if (threadIdx.x == 0)
    atomicAdd(counter, 1);
}

int main() {
  int *memory;
  cudaMallocManaged(&memory, 8192 * sizeof(int));
  cudaMemset(memory, 0, 8192 * sizeof(int));
  int *seen = memory + 4096, late = 0;
  step<<<1, 256>>>(memory + 8000, memory, 64, seen);
  cudaDeviceSynchronize();
  for (int i = 0; i < 256; ++i)
    late += seen[i];
  printf("%d %d\n", late, memory[8000]);
  // CHECK: 0 1
}
