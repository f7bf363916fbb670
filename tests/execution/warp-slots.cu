// Running warps never share a pair of %smid and %warpid, even when their blocks
// are suspended or belong to different kernels, and the pair is within the
// device's properties. Every multiprocessor gets a block.
// RUN: %{both-modes}
#include <algorithm>
#include <cstdio>

struct State {
  int multiprocessors, warps, clashes, outside, arrived[2];
  int owners[1024][64], visited[1024];
};

// The first `together` blocks are resident at once.
__global__ void occupy(State *state, int kernel, int together) {
  unsigned multiprocessor, warp;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(warp));
  if (multiprocessor >= state->multiprocessors || warp >= state->warps)
    state->outside = 1;
  state->visited[multiprocessor] = 1;
  int *owner = &state->owners[multiprocessor][warp];
  if (threadIdx.x % 32 == 0 && atomicAdd(owner, 1) != 0)
    atomicAdd(&state->clashes, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(&state->arrived[kernel], 1);
    while (*(volatile int *)&state->arrived[kernel] < together) {
    }
  }
  __syncthreads();
  if (threadIdx.x % 32 == 0)
    atomicSub(owner, 1);
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  int count = device.multiProcessorCount, each;
  State *state;
  cudaMallocManaged(&state, sizeof *state);
  *state = {count, device.maxThreadsPerMultiProcessor / 32};
  occupy<<<count, 96>>>(state, 0, 1);
  cudaDeviceSynchronize();
  // CHECK: unvisited 0
  printf("unvisited %d\n", int(std::count(state->visited, state->visited + count, 0)));

  state->arrived[0] = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, occupy, 96, 0);
  occupy<<<3 * count * each, 96>>>(state, 0, count * each);
  cudaDeviceSynchronize();

  state->arrived[0] = 0;
  for (int kernel = 0; kernel < 2; kernel++) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    occupy<<<500, 64 << kernel, 0, stream>>>(state, kernel, count);
  }
  cudaError_t status = cudaDeviceSynchronize();
  // CHECK: cudaSuccess, clashes 0, outside 0
  printf("%s, clashes %d, outside %d\n", cudaGetErrorName(status), state->clashes, state->outside);

  // Blocks that wait for more than the device holds still end.
  *state = {count, state->warps};
  occupy<<<count * each + 5, 96>>>(state, 0, count * each + 5);
  status = cudaDeviceSynchronize();
  // CHECK: cudaSuccess, clashes 0, outside 1
  printf("%s, clashes %d, outside %d\n", cudaGetErrorName(status), state->clashes, state->outside);
}
