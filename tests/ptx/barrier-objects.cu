// Barrier objects order the threads of a block, through PTX and through C++.
// The counts are those of an H200.
// RUN: %{both-modes} -arch=sm_90
// RUN: gpucc -arch=sm_90 --check -o %t %s && %t > %t.out && FileCheck %s < %t.out
#include <cstdio>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

constexpr int Threads = 128;
__device__ int squares[Threads], right[4];

__global__ void kernel() {
  __shared__ __mbarrier_t raw;
  __shared__ nvcuda::experimental::awbarrier barrier;
  __shared__ int cells[Threads];
  int t = threadIdx.x, other = Threads - 1 - t;
  unsigned address = __cvta_generic_to_shared(&raw), count;
  squares[t] = t * t;
  if (t == 0) {
    __mbarrier_init(&raw, 2 * Threads);
    init(&barrier, Threads);
  }
  __syncthreads();

  // Each thread arrives twice: when its copy ends, and by itself.
  __pipeline_memcpy_async(cells + t, squares + t, sizeof(int));
  asm volatile("{ .reg .b64 token; .reg .pred p; cp.async.mbarrier.arrive.noinc.shared.b64 [%0];"
               "  mbarrier.arrive.shared.b64 token, [%0];"
               "WAIT: mbarrier.test_wait.shared.b64 p, [%0], token; @!p bra WAIT; }" ::"r"(address) : "memory");
  atomicAdd(right, cells[other] == other * other);
  atomicAdd(right + 1, __mbarrier_test_wait_parity(&raw, 0) && !__mbarrier_test_wait_parity(&raw, 1));

  asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 77; bar.red.popc.u32 %0, %1, 64, p; }" : "=r"(count) : "r"(1 + t / 64), "r"(t));
  atomicAdd(right + 2, count == (t < 64 ? 64 : 13));

  barrier.arrive_and_wait();
  cells[t] = -t;
  if (t >= 50) {
    barrier.arrive_and_drop();
    return;
  }
  barrier.wait(barrier.arrive());
  int seen = cells[other];
  barrier.arrive_and_wait();
  atomicAdd(right + 3, seen == -other);
}

int main() {
  kernel<<<1, Threads>>>();
  int counts[4];
  cudaMemcpyFromSymbol(counts, right, sizeof counts);
  // CHECK: 128 128 128 50
  printf("%d %d %d %d\n", counts[0], counts[1], counts[2], counts[3]);
}
