// A product and a sum without rounding modifiers fuse, as on an H200, unless -fmad=false.
// RUN: %{both-modes}
// RUN: gpucc -fmad=false -o %t %s && %t | FileCheck %s --check-prefix=UNFUSED
#include <cstdio>

__global__ void kernel(float a, float same, float b) {
  float product, fused, rounded;
  asm("mul.f32 %0, %1, %1;" : "=f"(product) : "f"(a));
  asm("add.f32 %0, %1, %2;" : "=f"(fused) : "f"(product), "f"(b));
  asm("mul.rn.f32 %0, %1, %1; add.f32 %0, %0, %2;" : "=&f"(rounded) : "f"(same), "f"(b));
  // CHECK: 0x1p-46 0x0p+0
  // UNFUSED: 0x0p+0 0x0p+0
  printf("%a %a\n", fused, rounded);
}

int main() {
  kernel<<<1, 1>>>(1.0000001f, 1.0000001f, -1.0000002f);
  cudaDeviceSynchronize();
}
