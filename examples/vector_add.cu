// Adds two vectors, one element for each thread.
#include "check.h"

#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}

int main() {
  const int n = 1000000, threads = 256;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n), b(n), sum(n);
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 2 * i;
  }

  float *deviceA, *deviceB, *deviceSum;
  check(cudaMalloc(&deviceA, bytes));
  check(cudaMalloc(&deviceB, bytes));
  check(cudaMalloc(&deviceSum, bytes));
  check(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice));

  add<<<(n + threads - 1) / threads, threads>>>(deviceA, deviceB, deviceSum, n);
  check(cudaGetLastError());
  check(cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost));
  for (float *buffer : {deviceA, deviceB, deviceSum})
    check(cudaFree(buffer));

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += sum[i] != a[i] + b[i];
  printf("%d sums, %d wrong\n", n, wrong);
  return wrong != 0;
}
