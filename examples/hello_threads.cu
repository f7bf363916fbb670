// Each thread says where it is: its block, its place in the block, its warp.
#include <cstdio>

__global__ void hello() {
  printf("block %u, thread %u, warp %u\n", blockIdx.x, threadIdx.x,
         threadIdx.x / warpSize);
}

int main() {
  hello<<<2, 64>>>();
  // A launch returns at once. Without this wait, the program would end before
  // the output arrives.
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
