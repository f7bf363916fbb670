// Lanes of one warp overwrite or read shared memory that other lanes have just written, with no __syncwarp between.
// On a GPU the accesses happen in the order of the source.
// RUN: %{both-modes}
#include <cstdio>

__managed__ int cells[32];

// The upper lanes write past the values, where two lanes then put their sums.
__global__ void sumsAfterValues() {
  __shared__ int buffer[32];
  const int value = threadIdx.x < 16 ? threadIdx.x : 0;
  int sum = value;
  for (int distance = 4; distance; distance /= 2) sum += __shfl_xor_sync(~0u, sum, distance);
  buffer[threadIdx.x] = value;
  if (threadIdx.x % 8 == 0 && threadIdx.x < 16) buffer[16 + threadIdx.x / 8] = sum;
  __syncthreads();
  cells[threadIdx.x] = buffer[threadIdx.x];
}

__global__ void clearAndScatter(int size) {
  __shared__ int marks[32];
  const int partner = __shfl_xor_sync(~0u, threadIdx.x, 1);
  for (int i = threadIdx.x; i < size; i += 32) marks[i] = -1;
  marks[31 - partner] = threadIdx.x;
  __syncthreads();
  cells[threadIdx.x] = marks[threadIdx.x];
}

// The read of `steps` is ordered before the loop, which does not order the exchange within it.
__global__ void exchangeInLoop(int rounds) {
  __shared__ int steps[32], slots[8][32];
  int sum = 0;
  steps[threadIdx.x] = threadIdx.x;
#pragma unroll 1
  for (int round = 0; round < rounds; round++) {
    slots[round][threadIdx.x] = 100 * threadIdx.x;
    sum += steps[(threadIdx.x + round) % 32];
    sum += slots[round][31 - threadIdx.x];
  }
  cells[threadIdx.x] = sum;
}

int main() {
  sumsAfterValues<<<1, 32>>>();
  cudaDeviceSynchronize();
  // CHECK: sums 15 28 92 0
  printf("sums %d %d %d %d\n", cells[15], cells[16], cells[17], cells[18]);

  clearAndScatter<<<1, 32>>>(32);
  cudaDeviceSynchronize();
  // CHECK: marks 30 31 0 1
  printf("marks %d %d %d %d\n", cells[0], cells[1], cells[30], cells[31]);

  exchangeInLoop<<<1, 32>>>(3);
  cudaDeviceSynchronize();
  // CHECK: exchanged 9303 32
  printf("exchanged %d %d\n", cells[0], cells[31]);
}
