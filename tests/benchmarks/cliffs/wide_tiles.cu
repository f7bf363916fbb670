// Sums in tiles are about as fast with 64 threads in a tile as with 32.
#include "cliff.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
template <int size> __global__ void tile_sums(const float *in, float *out) {
  auto tile = cg::tiled_partition<size>(cg::this_thread_block());
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = curve(in[i]) + cg::reduce(tile, in[i] < 1 ? 64 / size : 0, cg::plus<int>());
}

int main() {
  int n = 1 << 19;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { tile_sums<32><<<n / 256, 256>>>(in, out); },
                 [&] { tile_sums<64><<<n / 256, 256>>>(in, out); });
}
