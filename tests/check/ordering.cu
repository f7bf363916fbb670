// Each way to order two accesses, used rightly and then left out.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: env GPUCC_SHUFFLE=3 %t right 2>&1 | count 0
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not env GPUCC_CHECK=no-lockstep %t 2>&1 | FileCheck %s --check-prefix=MUTED --implicit-check-not=syncwarp
// MUTED: --check found 12 errors
#include <cooperative_groups.h>

__managed__ int flag, total, cells[256], copies[256];

__global__ void barrier(bool right) {
  __shared__ char bytes[64];
  bytes[threadIdx.x] = 1;
  __syncthreads();
  copies[threadIdx.x] = bytes[63 - threadIdx.x];
  if (right) __syncthreads();
  // CHECK: ordering.cu:[[#@LINE+2]]: error: race: write of shared variable 'bytes' in kernel barrier
  // CHECK-NEXT: ordering.cu:[[#@LINE-3]]: note: conflicts with this read in kernel barrier, block [0,0,0], thread [0,0,0]: no barrier
  if (threadIdx.x == 63) bytes[63] = 2;
}

__global__ void halfWarps(bool right) {
  __shared__ int values[32];
  values[threadIdx.x] = threadIdx.x;
  __syncwarp(0xffffu << (threadIdx.x & 16));
  // CHECK: ordering.cu:[[#@LINE+1]]: error: race: read of shared variable 'values'
  copies[threadIdx.x] = values[threadIdx.x ^ (right ? 8 : 16)];
}

__global__ void lockstep(bool right) {
  __shared__ volatile int values[32];
  values[threadIdx.x] = threadIdx.x;
  if (right) __syncwarp();
  // CHECK: ordering.cu:[[#@LINE+2]]: error: race: volatile read
  // CHECK-NEXT: use __syncwarp()
  copies[threadIdx.x] = values[threadIdx.x ^ 1];
}

__global__ void namedBarrier(bool right) {
  cells[threadIdx.x] = threadIdx.x;
  asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64) : "memory");
  // CHECK: ordering.cu:[[#@LINE+1]]: error: race: read of offset {{.*}} of variable 'cells'
  if (threadIdx.x >= 64) copies[threadIdx.x] = cells[threadIdx.x ^ (right ? 32 : 64)];
}

__global__ void lock(bool right) {
  while (atomicCAS(&flag, 0, 1) != 0) {}
  __threadfence();
  // CHECK: ordering.cu:[[#@LINE+1]]: error: race: {{.*}} in kernel lock
  total++;
  if (right) __threadfence();
  atomicExch(&flag, 0);
}

__global__ void handOver(bool right) {
  if (blockIdx.x == 0) {
    cells[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x != 0) return;
    right ? __threadfence() : __threadfence_block();
    *(volatile int *)&flag = 1;
    return;
  }
  if (threadIdx.x == 0)
    while (*(volatile int *)&flag == 0) {}
  __syncthreads();
  // CHECK: ordering.cu:[[#@LINE+2]]: error: race: read {{.*}} in kernel handOver, block [1,0,0]
  // CHECK-NEXT: no fence or grid barrier orders the two blocks
  copies[threadIdx.x] = cells[threadIdx.x];
}

__global__ void gridBarrier(bool right) {
  for (int round = 0; round < 2; round++) {
    // CHECK: error: race: {{.*}} in kernel gridBarrier
    cells[blockIdx.x] = round;
    cooperative_groups::this_grid().sync();
    copies[blockIdx.x] = cells[1 - blockIdx.x];
    if (right) cooperative_groups::this_grid().sync();
  }
}

__global__ void idioms(bool right) {
  // CHECK: ordering.cu:[[#@LINE+1]]: error: race: write
  total = right ? 1 : threadIdx.x;
  if ((int)threadIdx.x > cells[0]) atomicMax(&cells[0], threadIdx.x);
  int seen = cells[1], expected;
  do seen = atomicCAS(&cells[1], expected = seen, seen + 1);
  while (seen != expected);
}

__global__ void unevenLoop(bool right) {
  for (int round = 0; round < (right ? 2 : 1 + threadIdx.x / 32); round++)
    // CHECK: ordering.cu:[[#@LINE+2]]: error: barrier: only part of the block reaches this barrier
    // CHECK-NEXT: ordering.cu:[[#@LINE+2]]: note: thread [0,0,0] waits at this one instead
    __syncthreads();
  __syncthreads();
}

__global__ void wideMask(bool right) {
  if (threadIdx.x < 16)
    // CHECK: ordering.cu:[[#@LINE+1]]: error: warp-mask: mask 0xffffffff names lanes 0xffff0000, which never make this call
    copies[threadIdx.x] = __any_sync(right ? 0xffff : ~0u, 1);
  __syncthreads();
}

__global__ void fill(int *to) { *to = 1; }
__global__ void use(const int *from) { total = *from; }
__global__ void bump() { flag++; }

void finish() {
  cudaDeviceSynchronize();
  flag = 0;
}

int main(int argc, char **) {
  bool right = argc > 1;
  void *arguments[] = {&right};
  barrier<<<1, 64>>>(right);
  halfWarps<<<1, 32>>>(right);
  lockstep<<<1, 32>>>(right);
  namedBarrier<<<1, 128>>>(right);
  lock<<<3, 40>>>(right);
  handOver<<<2, 64>>>(right);
  cudaLaunchCooperativeKernel((void *)gridBarrier, 2, 1, arguments);
  idioms<<<2, 64>>>(right);
  unevenLoop<<<1, 64>>>(right);
  wideMask<<<1, 32>>>(right);
  finish();

  int *device, *pinned;
  cudaStream_t first, second;
  cudaEvent_t filled;
  cudaMalloc(&device, 4);
  cudaMallocHost(&pinned, 4);
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&filled);
  cudaMemset(device, 0, 4);

  // CHECK: error: race: read {{.*}} in kernel use
  // CHECK-NEXT: in kernel fill{{.*}}: no stream or event orders the two
  fill<<<1, 1, 0, first>>>(device);
  cudaEventRecord(filled, first);
  if (right) cudaStreamWaitEvent(second, filled);
  use<<<1, 1, 0, second>>>(device);
  finish();

  // The default stream orders the others.
  fill<<<1, 1, 0, first>>>(device);
  use<<<1, 1>>>(device);
  fill<<<1, 1, 0, second>>>(device);
  finish();

  cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost, first);
  cudaStreamSynchronize(right ? first : second);
  // CHECK: ordering.cu:[[#@LINE+2]]: error: missing-sync: read of offset 0 of a pinned allocation of 4 bytes by host code
  // CHECK-NEXT: ordering.cu:[[#@LINE-3]]: note: conflicts with this write by a copy: the host has not waited for it
  int copied = *pinned;
  finish();

  bump<<<1, 1, 0, first>>>();
  cells[0] = copied;
  while (right && cudaStreamQuery(first) == cudaErrorNotReady) {}
  // CHECK: ordering.cu:[[#@LINE+1]]: error: missing-sync: write of offset 0 of variable 'flag'
  flag = 5;
  finish();
  cudaFree(device);
  cudaFreeHost(pinned);
  // CHECK: --check found 13 errors
}
