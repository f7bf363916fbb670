// A failing kernel becomes a CUDA error and names itself; the process lives.
// RUN: for mode in vector fiber; do \
// RUN:   gpucc -arch=sm_89 --exec=$mode -o %t %s && \
// RUN:   for test in wild trap recursion assertion deadlock lost-block bad-free host; do $GPUCC_TEST_EMULATOR %t $test; done 2>&1 \
// RUN:     | FileCheck %s || exit 1; \
// RUN: done
#include <cassert>
#include <cooperative_groups.h>
#include <csignal>
#include <cstdio>
#include <string>
#include <unistd.h>

// The other blocks wait for one that will never answer.
// CHECK: gpucc: error: illegal memory access at 0x40 in kernel wild
// CHECK: wild: cudaErrorIllegalAddress
__global__ void wild(int *address, volatile int *flag) {
  if (blockIdx.x == 3) {
    *address = 1;
    *flag = 1;
  }
  while (*flag == 0) {}
}

// CHECK: gpucc: error: trap in kernel trap
// CHECK: trap: cudaErrorLaunchFailure
__global__ void trap() {
  __syncthreads();
  if (threadIdx.x == 40) __trap();
  __syncthreads();
}

// CHECK: gpucc: error: stack overflow in kernel recursion
// CHECK: recursion: cudaErrorIllegalAddress
__device__ int descend(int depth) {
  volatile int frame[16];
  frame[depth % 16] = depth;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 16];
}
__global__ void recursion(int *out) {
  __syncthreads();
  *out = descend(1 << 28);
}

// CHECK: faults.cu:[[#@LINE+3]]: void assertion(): block: [0,0,0], thread: [2,0,0] Assertion `threadIdx.x < 2` failed.
// CHECK-NEXT: thread: [3,0,0] Assertion
// CHECK: assertion: cudaErrorAssert
__global__ void assertion() { assert(threadIdx.x < 2); }

// CHECK: gpucc: error: deadlock in kernel deadlock{{.*}}32 threads wait at barrier 1 for 64; 32 threads wait at barrier 2 for 64
// CHECK: deadlock: cudaErrorLaunchTimeout
__global__ void deadlock() { asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 32)); }

// CHECK: gpucc: error: deadlock in kernel lostBlock{{.*}}for a block that has ended
// CHECK: lost-block: cudaErrorLaunchTimeout
__global__ void lostBlock() {
  if (blockIdx.x != 0) cooperative_groups::this_grid().sync();
}

// CHECK: gpucc: error: illegal memory access in kernel badFree{{.*}}free of a pointer
// CHECK: bad-free: cudaErrorIllegalAddress
__global__ void badFree(int *pointer) { free(pointer); }

// A fault of host code still reaches the handler that the program had set.
// CHECK: own handler
__global__ void harmless() {}
void ownHandler(int) { _exit(write(1, "own handler\n", 12) != 12); }

int main(int, char **argv) {
  std::string test = argv[1];
  signal(SIGSEGV, ownHandler);
  int *memory;
  cudaMalloc(&memory, 4);
  cudaMemset(memory, 0, 4);
  if (test == "wild") wild<<<4, 32>>>((int *)64, memory);
  if (test == "trap") trap<<<2, 64>>>();
  if (test == "recursion") recursion<<<1, 64>>>(memory);
  if (test == "assertion") assertion<<<1, 4>>>();
  if (test == "deadlock") deadlock<<<1, 64>>>();
  if (test == "lost-block") cudaLaunchCooperativeKernel((void *)lostBlock, 2, 32, nullptr);
  if (test == "bad-free") badFree<<<1, 1>>>(memory);
  if (test == "host") harmless<<<1, 1>>>();
  cudaError_t status = cudaDeviceSynchronize();
  if (test == "host") *(volatile int *)64 = 1;
  printf("%s: %s\n", argv[1], cudaGetErrorName(status));
}
