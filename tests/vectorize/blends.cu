// With AVX2, a masked store costs several plain ones, and shared memory needs none.
// RUN: gpucc -arch=sm_89 -c -o %t.o %s
// RUN: llvm-objdump -d %t.o | FileCheck %s --implicit-check-not=maskmov
// CHECK: vblendvps

__global__ void keepPositive(float *data) {
  __shared__ float cells[64];
  cells[threadIdx.x] = 1;
  __syncthreads();
  if (data[threadIdx.x] > 0)
    cells[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = cells[63 - threadIdx.x];
}

void launch(float *data) { keepPositive<<<1, 64>>>(data); }
