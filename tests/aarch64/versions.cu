// Vector code for AArch64 reaches constants, variables and functions, whether the build embeds it or a launch
// loads it, on any processor and with any size of page.
// RUN: %{cross-gpucc} -arch=sm_89 --exec=vector -o %t %s
// RUN: env GPUCC_PROFILE=1 GPUCC_SPECIALIZE=always %{emulator} -cpu cortex-a53 %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,BUILT
// RUN: env GPUCC_PROFILE=1 GPUCC_SPECIALIZE=always %{emulator} -p 65536 %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOADED
// RUN: env GPUCC_FIBERS=1 %{emulator} -p 16384 %t | FileCheck %s
// CHECK-DAG: 0 wrong, 256 counted
// BUILT-DAG: armv8-a, made at the build
// LOADED-DAG: armv8.1-a, {{compiled at a launch|from the cache}}

// RUN: %{cross-gpucc} -arch=sm_89 --cpu=neoverse-v2 -o %t.newer %s
// RUN: %{emulator} %t.newer | FileCheck %s
// RUN: not %{emulator} -cpu cortex-a53 %t.newer 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: was built for armv8.1-a, but this processor supports only armv8-a; rebuild with --cpu=armv8-a

// RUN: not %{cross-gpucc} --cpu=x86-64-v3 -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: 'x86-64-v3' is not an AArch64 processor; try armv8-a

// RUN: rm -rf %t.kept && mkdir %t.kept && %{cross-gpucc} --keep --keep-dir %t.kept -c -o %t.o %s
// RUN: not %{toolkit}/libexec/gpucc-kernel --block=64x1x1 %t.kept/versions.kernel0.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OTHER
// OTHER: the kernel is for aarch64, and this gpucc for x86_64
// RUN: FileCheck %s --check-prefix=ORDERED < %t.kept/versions.kernels.ll
// RUN: FileCheck %s --check-prefix=ORDERED < %t.kept/versions.kernel0.64x1x1.ll
// ORDERED: {{atomicrmw|cmpxchg}} {{.*}} acq_rel
#include <cmath>
#include <cstdio>

__device__ unsigned counted;
__constant__ float weights[4] = {1, 2, 3, 4};

__noinline__ __device__ int triple(int x) { return 3 * x; }

__global__ void compute(double *out, const long double *wide) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = sinf(i) * weights[i % 4] + triple(i) + wide[i] * 0.1;
  atomicInc(&counted, 1000);
}

int main() {
  double *out;
  long double *wide;
  cudaMallocManaged(&out, 256 * sizeof *out);
  cudaMallocManaged(&wide, 256 * sizeof *wide);
  for (int i = 0; i < 256; ++i)
    wide[i] = i;
  compute<<<4, 64>>>(out, wide);
  unsigned count = 0, wrong = 0;
  cudaMemcpyFromSymbol(&count, counted, sizeof count);
  for (int i = 0; i < 256; ++i)
    wrong += !(std::fabs(out[i] - (std::sin(i) * (i % 4 + 1) + 3.1 * i)) < 1e-3);
  printf("%u wrong, %u counted\n", wrong, count);
}
