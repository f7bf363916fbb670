// Running totals within one block, through shared memory and barriers.
#include "check.h"

constexpr int Count = 16;

__global__ void prefixSum(int *values) {
  __shared__ int totals[Count];
  int t = threadIdx.x;
  totals[t] = values[t];
  // After each round, a total covers twice as many values.
  for (int reach = 1; reach < Count; reach *= 2) {
    __syncthreads();
    int earlier = t >= reach ? totals[t - reach] : 0;
    __syncthreads();
    totals[t] += earlier;
  }
  values[t] = totals[t];
}

int main() {
  int *values;
  check(cudaMallocManaged(&values, Count * sizeof(int)));
  for (int i = 0; i < Count; i++)
    values[i] = i + 1;

  prefixSum<<<1, Count>>>(values);
  check(cudaDeviceSynchronize());

  for (int i = 0; i < Count; i++)
    printf("%d%c", values[i], i + 1 < Count ? ' ' : '\n');
  check(cudaFree(values));
}
