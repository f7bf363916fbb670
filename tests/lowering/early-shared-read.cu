// All warps read a block's maximum before the first, after its loop, uses the same array for its sum.
// RUN: %{both-modes}
#include <cstdio>

__managed__ int data[4096], total;

__global__ void sumOfDistances(int n) {
  extern __shared__ int partial[];
  if (threadIdx.x == 0)
    partial[0] = 7;
  __syncthreads();
  const int largest = partial[0];
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    sum += largest - data[i];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_down_sync(~0u, sum, distance);
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0)
    total = partial[0] + partial[1] + partial[2] + partial[3];
}

int main() {
  sumOfDistances<<<1, 128, 4 * sizeof(int)>>>(4096);
  cudaDeviceSynchronize();
  // CHECK: 28672
  printf("%d\n", total);
}
