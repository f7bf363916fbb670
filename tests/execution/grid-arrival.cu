// A block that has arrived at a grid barrier lets the others pass it, before it waits there itself.
// RUN: %{both-modes}
#include <cooperative_groups.h>
#include <cstdio>

__managed__ int passed;

__global__ void kernel() {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int round = 0; round < 3; round++) {
    auto token = grid.barrier_arrive();
    if (blockIdx.x == 0)
      while (*(volatile int *)&passed < 4 * round + 3) {}
    grid.barrier_wait(std::move(token));
    if (threadIdx.x == 0) atomicAdd(&passed, 1);
    grid.sync();
  }
}

int main() {
  cudaLaunchCooperativeKernel((void *)kernel, 4, 64, nullptr);
  const char *status = cudaGetErrorName(cudaDeviceSynchronize());
  // CHECK: cudaSuccess 12
  printf("%s %d\n", status, passed);
}
