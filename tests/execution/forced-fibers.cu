// GPUCC_FIBERS runs the fiber code of a kernel that has vector code.
// RUN: gpucc -o %t %s
// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s -DMODE=vector
// RUN: env GPUCC_PROFILE=1 GPUCC_FIBERS=1 %t 2>&1 | FileCheck %s -DMODE=fiber
// CHECK: [[MODE]] fill

__managed__ int cells[64];
__global__ void fill() { cells[threadIdx.x] = threadIdx.x; }

int main() {
  fill<<<1, 64>>>();
  cudaDeviceSynchronize();
  return cells[63] != 63;
}
