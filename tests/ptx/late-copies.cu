// An asynchronous copy completes at its wait and no sooner. Each kernel counts the threads that find their cell of a
// stage filled. A GPU may finish early, so it can only count more.
// RUN: %{both-modes} -arch=sm_90
// RUN: gpucc -arch=sm_90 --remarks -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REMARKS
// REMARKS-DAG: 'groups' is vectorised
// REMARKS-DAG: 'together' is vectorised
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;
constexpr int Threads = 80, Blocks = 3;
__managed__ __align__(16) int source[3][Threads], target[Blocks][Threads], filled[4];
__shared__ __align__(16) int stage[3][Threads];
__shared__ __mbarrier_t barrier[2];

#define SHARED(pointer) "r"(unsigned(__cvta_generic_to_shared(pointer)))

__device__ void clear(unsigned arrivals = Threads) {
  for (auto &cells : stage) cells[threadIdx.x] = 0;
  if (threadIdx.x < 2) __mbarrier_init(barrier + threadIdx.x, arrivals);
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
}
__device__ void start(int which) { __pipeline_memcpy_async(stage[which] + threadIdx.x, source[which] + threadIdx.x, 4); }
__device__ void count(int slot, int which) {
  __syncthreads();
  int other = Threads - 1 - threadIdx.x;
  atomicAdd(filled + slot, stage[which][other] == source[which][other]);
  __syncthreads();
}
__device__ void await(int which, bool parity) { while (!__mbarrier_test_wait_parity(barrier + which, parity)) {} }

// A wait covers neither its newest groups nor what was not committed.
// CHECK: groups 240 0 240 0
__global__ void groups() {
  clear();
  start(0), __pipeline_commit(), start(1), __pipeline_commit(), start(2);
  __pipeline_wait_prior(1);
  count(0, 0), count(1, 1);
  __pipeline_wait_prior(0);
  count(2, 1), count(3, 2);
}

// An empty group counts, and wait_all needs no commit.
// CHECK: emptyGroup 240 0 240 0
__global__ void emptyGroup() {
  clear();
  start(0);
  asm volatile("cp.async.commit_group; cp.async.commit_group; cp.async.wait_group 1;" ::: "memory");
  start(1);
  count(0, 0), count(1, 1);
  asm volatile("cp.async.wait_all;" ::: "memory");
  count(2, 1);
}

// Every fourth thread copies 16 bytes: whole, cut after 8, or not at all.
// CHECK: padded 0 126 0 0
__global__ void padded() {
  clear();
  int t = threadIdx.x;
  if (t % 4 == 0)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::SHARED(stage[0] + t), "l"(source[0] + t),
                 "r"(16 - t / 4 % 3 * 8) : "memory");
  count(0, 0);
  asm volatile("cp.async.wait_all;" ::: "memory");
  count(1, 0);
}

// Only a wait for the right barrier and phase brings the data.
// CHECK: barriers 240 0 0 240
__global__ void barriers() {
  clear();
  for (int which = 0; which < 2; which++)
    start(which), __pipeline_arrive_on(barrier + which), __mbarrier_arrive(barrier + which);
  await(0, 0);
  count(0, 0), count(1, 1);
  __mbarrier_test_wait_parity(barrier + 1, 1);
  count(2, 1);
  await(1, 0);
  count(3, 1);
}

// CHECK: bulk 0 240 0 240
__global__ void bulk() {
  clear(1);
  if (threadIdx.x == 0)
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 320;"
                 "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 320, [%0];"
                 ::SHARED(barrier), SHARED(stage), "l"(source) : "memory");
  count(0, 0);
  await(0, 0);
  count(1, 0);
  int *row = target[blockIdx.x];
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 320; cp.async.bulk.commit_group;"
                 ::"l"(row), SHARED(stage) : "memory");
  for (int slot = 2; slot < 4; slot++) {
    __syncthreads();
    atomicAdd(filled + slot, __ldcv(row + threadIdx.x) != 0);
    __syncthreads();
    asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
  }
}

// CHECK: together 240 0 240 0
__global__ void together() {
  cg::thread_block block = cg::this_thread_block();
  clear();
  for (int which = 0; which < 2; which++) cg::memcpy_async(block, stage[which], source[which], sizeof stage[0]);
  cg::wait_prior<1>(block);
  count(0, 0), count(1, 1);
  cg::wait(block);
  count(2, 1);
}

// CHECK: batches 240 0 240 0
__global__ void batches() {
  nvcuda::experimental::pipeline pipe;
  clear();
  for (int which = 0; which < 2; which++)
    memcpy_async(stage[which][threadIdx.x], source[which][threadIdx.x], pipe), pipe.commit();
  pipe.wait(1);
  count(0, 0), count(1, 1);
  pipe.wait_prior<0>();
  count(2, 1);
}

// A call runs lane by lane, and its caller as a gang.
// CHECK: acrossCalls 240 240 0 0
__device__ __noinline__ void startApart(int which) { start(which); }
__device__ __noinline__ void waitApart() { __pipeline_wait_prior(0); }
__global__ void acrossCalls() {
  clear();
  startApart(0), __pipeline_commit(), __pipeline_wait_prior(0);
  count(0, 0);
  start(1), __pipeline_commit(), waitApart();
  count(1, 1);
}

// The data comes in the end to a thread that polls for it.
// CHECK: polled 240 0 0 0
__global__ void polled() {
  clear();
  start(0), __pipeline_commit();
  while (((volatile int *)stage[0])[threadIdx.x] == 0) {}
  count(0, 0);
}

// The lanes of a warp see each other's copies after the wait, with no __syncwarp.
// CHECK: lockstep 240 0 0 0
__global__ void lockstep() {
  clear();
  start(0), __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  atomicAdd(filled, stage[0][threadIdx.x ^ 1] != 0);
}

// A copy that nothing waits for completes when its block ends.
// CHECK: abandoned 0 0 0 0
// CHECK: 7 8 9
__global__ void abandoned() {
  stage[0][threadIdx.x] = 7 + blockIdx.x;
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 320;" ::"l"(target[blockIdx.x]), SHARED(stage));
}

#define RUN(kernel)                                                                                                    \
  memset(filled, 0, sizeof filled), kernel<<<Blocks, Threads>>>(), cudaDeviceSynchronize();                            \
  printf(#kernel " %d %d %d %d\n", filled[0], filled[1], filled[2], filled[3]);

int main() {
  for (int i = 0; i < 3 * Threads; i++) source[i / Threads][i % Threads] = i + 1;
  RUN(groups) RUN(emptyGroup) RUN(padded) RUN(barriers) RUN(bulk) RUN(together) RUN(batches) RUN(acrossCalls)
  RUN(polled) RUN(lockstep) RUN(abandoned)
  printf("%d %d %d\n", target[0][5], target[1][5], target[2][5]);
}
