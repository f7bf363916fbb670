// A caller may spell out the first template argument of a partition.
// RUN: %{both-modes}
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void partition() {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  unsigned rank = tile.thread_rank();
  unsigned low = cg::binary_partition<8>(tile, rank < 3).size();
  unsigned even = cg::labeled_partition<unsigned>(tile, rank % 2).size();
  if (threadIdx.x == 8)
    printf("%u %u\n", low, even);
  // CHECK: 3 4
}

int main() {
  partition<<<1, 32>>>();
  return cudaDeviceSynchronize();
}
