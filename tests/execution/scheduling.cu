// Threads and blocks that wait for each other, and what kernels may take for granted.
// REQUIRES: x86_64
// RUN: %{both-modes}
// RUN: env GPUCC_THREADS=1 %t.vector | FileCheck %s
// RUN: env GPUCC_SHUFFLE=7 %t.vector | FileCheck %s
// RUN: env GPUCC_SHUFFLE=7 %t.fiber | FileCheck %s
#include <cfenv>
#include <cstdio>
#include <xmmintrin.h>

__managed__ unsigned result[4];
__managed__ float real[2];

// Each block runs once, however claims cut rows and layers.
__global__ void visit(unsigned *counts) {
  if (threadIdx.x == 0) counts[(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x]++;
}

__global__ void producerAndConsumer() {
  __shared__ int slot[32];
  int lane = threadIdx.x % 32;
  for (int round = 1; round <= 5; round++) {
    if (threadIdx.x < 32) {
      slot[lane] = round * lane;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    } else if (threadIdx.x < 64) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      atomicAdd(result, slot[31 - lane]);
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
}

__global__ void reconverge() {
  for (int round = 0; round < 3; round++) {
    if (threadIdx.x == 0) result[0] += __activemask() == 1;
    if (threadIdx.x % 2 == round % 2) atomicOr(&result[1], __popc(__activemask()));
    atomicAnd(&result[2], __activemask());
  }
}

// More blocks wait at once than there are cores.
__global__ void allArrive(volatile unsigned *count) {
  if (threadIdx.x == 0) {
    atomicAdd((unsigned *)count, 1);
    while (*count < gridDim.x) {}
  }
  __syncthreads();
}

// Each block waits for the one before it.
__global__ void chain(volatile unsigned *turn) {
  if (threadIdx.x != 0) return;
  while (*turn != blockIdx.x) {}
  *turn = blockIdx.x + 1;
}

__global__ void arithmetic(float one, float tiny) {
  real[0] = one + one / (1 << 25);
  real[1] = tiny / 4;
}

// Freed neighbours merge, so the whole heap can be had again.
__global__ void heap() {
  void *pieces[16];
  int count = 0;
  while (count < 16 && (pieces[count] = malloc(1 << 20))) count++;
  for (int step = 0; step < count; step++) free(pieces[step * 3 % count]);
  result[0] = count;
  result[1] = malloc(7 << 20) != nullptr;
}

__constant__ int table[4];
__global__ void spaces(int index) {
  int local[2] = {};
  result[0] = __isLocal(local + index) * 1000 + __isLocal(table) * 100 + __isConstant(table + index) * 10 +
              __isConstant(result);
}

void reset(unsigned third = 0) {
  result[0] = result[1] = 0;
  result[2] = third;
}

int main() {
  unsigned *counts, wrong = 0, blocks = 37 * 29 * 11;
  cudaMallocManaged(&counts, blocks * sizeof *counts);
  cudaMemset(counts, 0, blocks * sizeof *counts);
  visit<<<dim3(37, 29, 11), 3>>>(counts);
  cudaDeviceSynchronize();
  for (unsigned i = 0; i < blocks; i++) wrong += counts[i] != 1;
  printf("visits: %u wrong\n", wrong); // CHECK: visits: 0 wrong

  producerAndConsumer<<<1, 96>>>();
  cudaDeviceSynchronize();
  printf("consumed: %u\n", result[0]); // CHECK: consumed: 7440

  reset(~0u);
  reconverge<<<1, 32>>>();
  cudaDeviceSynchronize();
  printf("active: %u %u %x\n", result[0], result[1], result[2]); // CHECK: active: 3 16 ffffffff

  reset();
  allArrive<<<132, 64>>>(result);
  chain<<<500, 32>>>(result + 1);
  cudaDeviceSynchronize();
  printf("waits: %u %u\n", result[0], result[1]); // CHECK: waits: 132 500

  fesetround(FE_UPWARD);
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  unsigned settings = _mm_getcsr() & ~_MM_EXCEPT_MASK;
  arithmetic<<<1, 1>>>(1, 0x1p-126f);
  cudaDeviceSynchronize();
  // CHECK: arithmetic: 0x1p+0 0x1p-128, host kept: 1
  printf("arithmetic: %a %a, host kept: %d\n", real[0], real[1], (_mm_getcsr() & ~_MM_EXCEPT_MASK) == settings);

  heap<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("heap: %u %u\n", result[0], result[1]); // CHECK: heap: 8 1

  spaces<<<1, 1>>>(1);
  cudaDeviceSynchronize();
  printf("spaces: %u\n", result[0]); // CHECK: spaces: 1010
}
