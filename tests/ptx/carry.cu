// The carry flag passes out of a function that has also read it, and into one that sets it on only one path.
// RUN: %{both-modes}
#include <cstdio>

__device__ unsigned addWide(unsigned a) {
  unsigned high;
  asm volatile("add.cc.u32 %0, %0, %0; addc.u32 %1, 0, 0;" : "+r"(a), "=r"(high));
  return high;
}
__device__ unsigned carryUnless(bool clears) {
  unsigned bit = 0;
  if (clears) asm volatile("add.cc.u32 %0, %0, 0;" : "+r"(bit));
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(bit));
  return bit;
}

__global__ void kernel(unsigned large, bool clears) {
  unsigned first = addWide(large), second;
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(second));
  printf("%u %u %u\n", first, second, carryUnless(clears));
}

int main() {
  // CHECK: 1 1 1
  kernel<<<1, 1>>>(~0u, false);
  // CHECK: 1 1 0
  kernel<<<1, 1>>>(~0u, true);
  cudaDeviceSynchronize();
}
