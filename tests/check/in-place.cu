// CUB's in-place algorithms order their tiles with no fence, and are not reported.
// REQUIRES: cccl
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=error
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/unique.h>

int main() {
  int count = 9000, *values;
  cudaMallocManaged(&values, count * sizeof(int));
  for (int i = 0; i < count; i++) values[i] = i / 3;
  // CHECK: 3000 unique
  printf("%td unique\n", thrust::unique(thrust::device, values, values + count) - values);
  cudaFree(values);
}
