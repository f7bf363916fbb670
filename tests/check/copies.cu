// Asynchronous copies to shared memory, waited for rightly and then wrongly.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

__device__ int in[256], out[64];

__global__ void stages(bool right) {
  __shared__ int tiles[2][64];
  int t = threadIdx.x;
  __pipeline_memcpy_async(&tiles[0][t], &in[t], 4);
  __pipeline_commit();
  for (int step = 0; step < 3; step++) {
    __pipeline_memcpy_async(&tiles[~step & 1][t], &in[64 * step + 64 + t], 4);
    __pipeline_commit();
    __pipeline_wait_prior(right || step < 2 ? 1 : 2);
    __syncthreads();
    // CHECK: copies.cu:[[#@LINE+2]]: error: missing-sync: read of 4 bytes at shared variable 'tiles'
    // CHECK-NEXT: copies.cu:[[#@LINE-5]]: note: conflicts with this asynchronous copy
    out[t] += tiles[step & 1][63 - t];
    __syncthreads();
  }
  __pipeline_wait_prior(0);
}

__global__ void barrierFirst(bool right) {
  __shared__ int tile[64];
  unsigned to = __cvta_generic_to_shared(&tile[threadIdx.x]);
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(&in[threadIdx.x]));
  __syncthreads();
  asm volatile("cp.async.wait_all;");
  if (right) __syncthreads();
  // CHECK: copies.cu:[[#@LINE+1]]: error: race: read of shared variable 'tile'
  if (threadIdx.x >= 32) out[threadIdx.x] = tile[threadIdx.x - 32];
}

__global__ void group(bool right) {
  __shared__ int tile[100];
  auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, tile, in, sizeof tile);
  right ? cooperative_groups::wait(block) : block.sync();
  // CHECK: copies.cu:[[#@LINE+1]]: error: missing-sync: read of 4 bytes at shared variable 'tile'
  out[threadIdx.x] = tile[threadIdx.x + 30];
}

__global__ void source(int index) {
  __shared__ int cell;
  // CHECK: copies.cu:[[#@LINE+1]]: error: out-of-bounds: read of 4 bytes
  __pipeline_memcpy_async(&cell, (int *)0 + index, 4, index ? 0 : 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

int main(int argc, char **) {
  bool right = argc > 1;
  stages<<<1, 64>>>(right);
  barrierFirst<<<1, 64>>>(right);
  group<<<1, 64>>>(right);
  source<<<1, 1>>>(!right);
  cudaDeviceSynchronize();
}
