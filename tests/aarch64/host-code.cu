// Host code behaves as under g++ for AArch64, and keeps its floating-point settings while kernels have their own.
// RUN: %{cross-gpucc} -arch=sm_89 -O2 -ftz=true -o %t %s
// RUN: %{emulator} %t | FileCheck %s
#include <arm_neon.h>
#include <cfenv>
#include <cstdio>

__global__ void divide(float *values) {
  values[0] = 1 / values[0];
  values[1] *= 0.5f;
  values[2] = 1 / values[2];
}

__global__ void stop() { __builtin_trap(); }

__noinline__ float multiplyAdd(float a, float b, float c) { return a * b + c; }

int main() {
  int next = 0;
  auto take = [&] { return next++; };
  // CHECK: order 0 1
  printf("order %d %d\n", take(), take());
  // CHECK: fused 0x1p-24
  volatile float near = 1 + 0x1p-12f;
  printf("fused %a\n", multiplyAdd(near, near, -(1 + 0x1p-11f)));

  // Neither the branch nor the list of registers is PTX.
  const int words[4] = {1, 2, 3, 4};
  int32x4_t loaded;
  int left = 3;
  asm("1: subs %w0, %w0, #1\n b.ne 1b" : "+r"(left) : : "cc");
  asm("ld1 {%0.4s}, [%1]" : "=w"(loaded) : "r"(words) : "memory");
  // CHECK: assembly 0 10
  printf("assembly %d %d\n", left, vaddvq_s32(loaded));

  float *values;
  cudaMallocManaged(&values, 3 * sizeof *values);
  values[0] = 3, values[1] = 0x1p-126f, values[2] = 0;
  fesetround(FE_DOWNWARD);
  feclearexcept(FE_ALL_EXCEPT);
  divide<<<1, 1>>>(values);
  cudaDeviceSynchronize();
  // CHECK: kernel 0x1.555556p-2 0x0p+0
  printf("kernel %a %a\n", values[0], values[1]);
  // CHECK: host 1 0 0x1p-127
  volatile float smallest = 0x1p-126f;
  printf("host %d %d %a\n", fegetround() == FE_DOWNWARD, fetestexcept(FE_DIVBYZERO), smallest * 0.5f);

  stop<<<1, 1>>>();
  const cudaError_t error = cudaDeviceSynchronize();
  // CHECK: cudaErrorLaunchFailure 1
  printf("%s %d\n", cudaGetErrorName(error), fegetround() == FE_DOWNWARD);
}
