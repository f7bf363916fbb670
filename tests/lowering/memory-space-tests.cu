// A test of an address goes where both of its branches do the same.
// RUN: rm -rf %t && mkdir %t
// RUN: gpucc --exec=fiber -arch=sm_80 --keep --keep-dir %t -c -o %t/out.o %s
// RUN: cat %t/*.kernels.ll | FileCheck %s --implicit-check-not='call i32 @__gpucc_rt_is_'

__device__ void increment(unsigned *cell) {
  if (__isGlobal(cell))
    asm volatile("red.add.global.relaxed.gpu.u32 [%0], 1;" ::"l"(cell) : "memory");
  else
    asm volatile("red.add.relaxed.gpu.u32 [%0], 1;" ::"l"(cell) : "memory");
}

// CHECK: atomicrmw add
// CHECK-NOT: atomicrmw
__global__ void count(unsigned *cell) { increment(cell); }
