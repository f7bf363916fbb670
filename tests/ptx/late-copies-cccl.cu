// The pipelines and barriers of libcu++ bring their data at the wait.
// REQUIRES: cccl
// RUN: %{both-modes} -arch=sm_90
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>

constexpr int Threads = 64, Rounds = 5;
__managed__ __align__(16) int source[Rounds][Threads], early[3], late[3];
__shared__ __align__(16) int stage[2][Threads];

__device__ int holds(int round) { return stage[round % 2][threadIdx.x] == source[round][threadIdx.x]; }

template <class Pipeline, class Copy> __device__ void stream(int slot, Pipeline &pipeline, Copy copy) {
  for (int round = -1; round < Rounds; round++) {
    if (round + 1 < Rounds) pipeline.producer_acquire(), copy(round + 1), pipeline.producer_commit();
    if (round < 0) continue;
    __syncthreads();
    atomicAdd(early + slot, holds(round));
    __syncthreads();
    pipeline.consumer_wait();
    atomicAdd(late + slot, holds(round));
    pipeline.consumer_release();
  }
}

__global__ void kernel() {
  auto block = cooperative_groups::this_thread_block();
  int t = threadIdx.x;
  stage[0][t] = stage[1][t] = 0;
  auto own = cuda::make_pipeline();
  stream(0, own, [&](int round) { cuda::memcpy_async(stage[round % 2] + t, source[round] + t, sizeof(int), own); });

  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto common = cuda::make_pipeline(block, &state);
  stream(1, common, [&](int round) { cuda::memcpy_async(block, stage[round % 2], source[round], sizeof stage[0], common); });

  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (t == 0) init(&barrier, Threads);
  __syncthreads();
  cuda::memcpy_async(block, stage[0], source[0], cuda::aligned_size_t<16>(sizeof stage[0]), barrier);
  __syncthreads();
  atomicAdd(early + 2, holds(0));
  __syncthreads();
  barrier.arrive_and_wait();
  atomicAdd(late + 2, holds(0));
}

int main() {
  for (int i = 0; i < Rounds * Threads; i++) source[i / Threads][i % Threads] = i + 1;
  kernel<<<1, Threads>>>();
  cudaDeviceSynchronize();
  // CHECK: before the waits: 0 0 0
  printf("before the waits: %d %d %d\n", early[0], early[1], early[2]);
  // CHECK: after the waits: 320 320 64
  printf("after the waits: %d %d %d\n", late[0], late[1], late[2]);
}
