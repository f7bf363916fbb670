// A kernel that claims neighbours with atomicCAS is about as fast when its loop reads its bound on every turn.
#include "cliff.cuh"

template <bool rereads> __global__ void claim(const int *start, const int *edges, int *owner, float *out) {
  int vertex = blockIdx.x * blockDim.x + threadIdx.x, end = start[vertex + 1], seen = 0;
  for (int e = start[vertex]; e < (rereads ? start[vertex + 1] : end); e++)
    if (owner[edges[e]] != 0 || atomicCAS(&owner[edges[e]], 0, 1) != 7) seen++;
  for (int bit = 16; bit > 0; bit /= 2) seen += __shfl_xor_sync(0xffffffff, seen, bit);
  out[vertex] = seen;
}

int main() {
  int n = 1 << 17;
  std::vector<int> starts(n + 1), targets(4 * n);
  for (int v = 0; v <= n; v++) starts[v] = 4 * v;
  for (int e = 0; e < 4 * n; e++) targets[e] = e * 31 % 4096;
  int *start = upload(starts), *edges = upload(targets), *owner = upload(std::vector<int>(4096));
  float *out = upload(pattern(n));
  return compare(out, n, [&] { claim<false><<<n / 256, 256>>>(start, edges, owner, out); },
                 [&] { claim<true><<<n / 256, 256>>>(start, edges, owner, out); });
}
