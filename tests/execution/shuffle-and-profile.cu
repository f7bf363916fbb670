// RUN: gpucc -arch=sm_89 --exec=fiber -o %t %s

// A seed gives its own order of blocks and of warps, and the same one each time.
// RUN: env GPUCC_THREADS=1 %t > %t.plain
// RUN: env GPUCC_SHUFFLE=1 %t > %t.one
// RUN: env GPUCC_SHUFFLE=1 %t | diff - %t.one
// RUN: env GPUCC_SHUFFLE=2 %t > %t.two
// RUN: cat %t.plain %t.one %t.two | sort -u | count 6
// RUN: not env GPUCC_SHUFFLE=often %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: GPUCC_SHUFFLE must be a whole number, not 'often'

// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s --check-prefix=PROFILE -DMODE=fiber
// RUN: gpucc -arch=sm_89 -o %t.vector %s
// RUN: env GPUCC_PROFILE=1 %t.vector 2>&1 | FileCheck %s --check-prefix=PROFILE -DMODE=vector
// PROFILE: calls total ms mean us mode kernel
// PROFILE-NEXT: 2 {{[0-9.]+ [0-9.]+}} [[MODE]] takeTurns

// Profilers find the kernel's code under its name.
// RUN: nm --demangle %t.vector | FileCheck %s --check-prefix=SYMBOL
// SYMBOL-COUNT-2: {{ [tTW] .*}}takeTurns
#include <cstdio>

__managed__ unsigned next, order[16];

__global__ void takeTurns() {
  if (threadIdx.x % 32 == 0) order[atomicAdd(&next, 1)] = blockIdx.x + threadIdx.x / 32;
}

void show(const char *name) {
  cudaDeviceSynchronize();
  printf("%s", name);
  for (unsigned each : order) printf(" %u", each);
  printf("\n");
  next = 0;
}

int main() {
  takeTurns<<<16, 32>>>();
  show("blocks");
  takeTurns<<<1, 16 * 32>>>();
  show("warps");
}
