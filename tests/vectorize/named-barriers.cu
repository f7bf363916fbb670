// Named barriers run in vector mode, with the meaning that they have on fibers.
// RUN: %{both-modes}
// RUN: gpucc -arch=sm_89 --remarks -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK-COUNT-5: is vectorised
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
namespace cg = cooperative_groups;

__device__ void wait(int id, int threads) { asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory"); }
__device__ void arrive(int id, int threads) { asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory"); }

// The consumers come first, so they have to wait.
__global__ void pipeline(int *total) {
  __shared__ int buffer[64];
  int t = threadIdx.x % 64, sum = 0;
  for (int round = 0; round < 5; round++)
    if (threadIdx.x >= 64) {
      if (round > 0)
        wait(2, 128);
      buffer[t] = round * t;
      arrive(1, 128);
    } else {
      wait(1, 128);
      sum += buffer[63 - t];
      if (round < 4)
        arrive(2, 128);
    }
  atomicAdd(total, sum);
}

__global__ void tiles(int *total) {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  int sum = cg::reduce(tile, int(threadIdx.x), cg::plus<int>()) + tile.any(threadIdx.x == 100);
  __syncthreads();
  if (tile.thread_rank() == 63)
    atomicAdd(total, sum * (tile.meta_group_rank() + 1));
}

// The first warp never comes, and the lanes of the others come apart.
__global__ void someLeave(int *total) {
  __shared__ int value;
  if (threadIdx.x < 32)
    return;
  if (threadIdx.x >= 64) {
    value = 7;
    arrive(1, 96);
  } else if (threadIdx.x % 2) {
    asm volatile("barrier.sync 1, 96;" ::: "memory");
    atomicAdd(total, value);
  } else {
    asm volatile("barrier.sync 1, 96;" ::: "memory");
    atomicSub(total, 1);
  }
}

__global__ void wholeBlock(int *total) {
  __shared__ int values[128];
  values[threadIdx.x] = threadIdx.x;
  wait(3, 128);
  atomicAdd(total, values[127 - threadIdx.x] * (threadIdx.x < 32));
}

__global__ void stuck(int *) { wait(1 + threadIdx.x / 32, 64); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  auto show = [&](const char *name) {
    cudaDeviceSynchronize();
    printf("%s %d\n", name, *total), *total = 0;
  };
  *total = 0;
  // CHECK: pipeline 60480
  pipeline<<<3, 128>>>(total), show("pipeline");
  // CHECK: tiles 44866
  tiles<<<1, 192>>>(total), show("tiles");
  // CHECK: someLeave 192
  someLeave<<<2, 96>>>(total), show("someLeave");
  // CHECK: wholeBlock 3568
  wholeBlock<<<1, 128>>>(total), show("wholeBlock");
  // CHECK: stuck fails
  stuck<<<1, 96>>>(total);
  printf("stuck %s\n", cudaDeviceSynchronize() ? "fails" : "passes");
}
