// dp4a becomes the processor's multiply-add of pairs, and not a call for each lane.
// REQUIRES: x86_64
// RUN: gpucc -arch=sm_89 --cpu=x86-64-v3 --vectorize-at=build -c -o %t.o %s && objdump -d %t.o | FileCheck %s
// CHECK: vpmaddwd

__global__ void dots(const int *rows, const int *column, int *sums, int depth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
  for (int k = 0; k < depth; ++k)
    sum = __dp4a(rows[k * 4096 + i], column[k], sum);
  sums[i] = sum;
}
