// CUB's in-place algorithms order their tiles with no fence, and its scans add the unset end of a tile.
// Neither is reported, but an atomic operation of too narrow a scope is.
// REQUIRES: cccl
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=error
// RUN: not %t narrow 2>&1 | FileCheck %s --check-prefix=NARROW
#include <cstdio>
#include <cub/block/block_scan.cuh>
#include <cuda/atomic>
#include <thrust/execution_policy.h>
#include <thrust/unique.h>

__global__ void scan(int *values) {
  int value;
  if (threadIdx.x < 25) value = values[threadIdx.x];
  cub::BlockScan<int, 64>().ExclusiveSum(value, value);
  if (threadIdx.x < 25) values[threadIdx.x] = value;
}

__global__ void narrow(int *total) {
  // NARROW: in-place.cu:[[#@LINE+1]]: error: race: block-scoped atomic write
  cuda::atomic_ref<int, cuda::thread_scope_block>(*total)++;
}

int main(int argc, char **) {
  int count = 9000, *values;
  cudaMallocManaged(&values, count * sizeof(int));
  for (int i = 0; i < count; i++) values[i] = i / 3;
  // CHECK: 3000 unique
  printf("%td unique\n", thrust::unique(thrust::device, values, values + count) - values);
  scan<<<1, 64>>>(values);
  narrow<<<argc, 1>>>(values);
  cudaFree(values);
}
