// The collectives of every kind of group, with floats, whose sums show the order of the additions.
#include "../Inputs/rows.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Triple {
  short a, b, c;
};
struct Ordered {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 3 + b; }
};

template <class Group> __device__ void combine(Rows &rows, const Group &group) {
  unsigned word = mix(threadIdx.x);
  float real = 1.0f / (1 + word % 1000);
  ROW(group.thread_rank() + 1000 * group.size());
  ROW(group.meta_group_rank() + 1000 * group.meta_group_size());
  ROW(cg::reduce(group, real, cg::plus<float>()));
  ROW(cg::reduce(group, word, cg::less<unsigned>()));
  ROW(cg::inclusive_scan(group, real));
  ROW(cg::exclusive_scan(group, real));
  ROW(cg::inclusive_scan(group, word, Ordered()));
  ROW(cg::exclusive_scan(group, word, cg::bit_xor<unsigned>()));
  ROW(group.shfl(Triple{1, short(word), 3}, group.size() - 1));
  ROW(group.any(word % 50 == 0) + 2 * group.all(word % 50));
}

__device__ unsigned describe(cg::thread_group group) {
  group.sync();
  return group.size() * 1000 + group.thread_rank();
}

__global__ void withinWarps(Rows rows) {
  auto block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  unsigned word = mix(threadIdx.x);
  auto labelled = cg::labeled_partition(warp, threadIdx.x < 32 ? 0 : word % 3);
  combine(rows, cg::tiled_partition<8>(warp));
  combine(rows, labelled);
  auto side = cg::binary_partition(warp, threadIdx.x < 32 || (threadIdx.x >= 64 && word % 2));
  ROW(side.meta_group_rank() + 1000 * side.meta_group_size());
  auto part = cg::tiled_partition(labelled, 4);
  ROW(describe(part));
  ROW(part.meta_group_rank() + 1000 * part.meta_group_size());
  ROW(labelled.shfl_up(word, 2));
  ROW(labelled.shfl_down(word, 3));
  ROW(labelled.ballot(word & 8));
  ROW(labelled.match_any(word & 16));
  int same;
  ROW(labelled.match_all(word % 3, same));
  ROW(same);
  ROW(describe(block));
  ROW(describe(cg::tiled_partition(block, 16)));
  ROW(describe(cg::this_thread()));
  ROW(cg::invoke_one_broadcast(warp, [](unsigned x) { return x / 32; }, threadIdx.x));
  ROW(cg::this_grid().is_valid());

  __shared__ char copied[Columns];
  block.sync();
  cg::memcpy_async(block, copied, reinterpret_cast<const char *>(rows.table->values[2]) + 1, Columns - 1);
  cg::wait(block);
  ROW(copied[threadIdx.x % 255]);
}

__global__ void acrossWarps(Rows rows) {
  auto half = cg::tiled_partition<128>(cg::this_thread_block());
  combine(rows, half);
  combine(rows, cg::tiled_partition<64>(half));
}

int main() {
  record(withinWarps);
  record(acrossWarps);
}
