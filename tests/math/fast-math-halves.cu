// Fast math leaves hexp correctly rounded, even where __expf falls on the other side of a tie.
// RUN: %{both-modes} --use_fast_math
#include <cstdio>
#include <cuda_bf16.h>

__global__ void printExp(unsigned short bits) { printf("%x\n", __bfloat16_as_ushort(hexp(__ushort_as_bfloat16(bits)))); }

int main() {
  // CHECK: 446b
  // CHECK: 55f0
  printExp<<<1, 1>>>(0x40db), printExp<<<1, 1>>>(0x41f9);
  cudaDeviceSynchronize();
}
