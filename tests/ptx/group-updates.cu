// The group collectives that end in an atomic, and libcu++'s copies on groups.
// REQUIRES: cccl
// RUN: %{both-modes}
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda/pipeline>

namespace cg = cooperative_groups;
constexpr int Threads = 64;
__managed__ int input[2 * Threads], total, largest, next, owners[2 * Threads];

__global__ void kernel() {
  __shared__ int staged[2][Threads];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int stage = 0; stage < 2; stage++) {
    pipeline.producer_acquire();
    cuda::memcpy_async(block, staged[stage], input + stage * Threads, sizeof staged[0], pipeline);
    pipeline.producer_commit();
  }
  int sum = 0;
  for (int stage = 0; stage < 2; stage++) {
    pipeline.consumer_wait();
    sum += staged[stage][Threads - 1 - threadIdx.x];
    pipeline.consumer_release();
  }
  cg::reduce_update_async(tile, cuda::atomic_ref<int>(total), sum, cg::plus<int>());
  if (tile.meta_group_rank() == 0) cg::reduce_store_async(tile, &largest, sum, cg::greater<int>());
  int first = cg::exclusive_scan_update(tile, cuda::atomic_ref<int>(next), 2);
  owners[first]++, owners[first + 1]++;
}

int main() {
  for (int i = 0; i < 2 * Threads; i++) input[i] = i;
  kernel<<<1, Threads>>>();
  cudaDeviceSynchronize();
  int once = 0;
  for (int count : owners) once += count == 1;
  // CHECK: 8128 190 128 128
  printf("%d %d %d %d\n", total, largest, next, once);
}
