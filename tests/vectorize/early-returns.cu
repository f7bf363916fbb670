// Threads that return before a barrier go along to it, and do nothing more.
// RUN: %{both-modes}
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && gpucc --keep --vectorize-at=launch -c %s
// DEFINE: %{suspended} = %{toolkit}/libexec/gpucc-kernel --block=64x1x1 --print-ir -print-after=vector-suspend -print-module-scope
// RUN: %{suspended} early-returns.kernel0.ll 2>&1 | FileCheck %s --check-prefix=SEGMENTS
// RUN: %{suspended} early-returns.kernel1.ll 2>&1 | FileCheck %s --check-prefix=SEGMENTS
// SEGMENTS: "gpucc-vector-segments"="0;0;0"
#include <cstdio>

constexpr int Threads = 64, Count = 3 * Threads;
__managed__ int in[Count], out[Count], lengths[3];

__global__ void pastTheEnd(int n) {
  __shared__ int cells[Threads];
  int t = threadIdx.x, i = blockIdx.x * Threads + t;
  if (i >= n) return;
  int own = cells[t] = in[i];
  __syncthreads();
  int left = t > 0 ? cells[t - 1] : 0;
  __syncthreads();
  out[i] = own * 1000 + left;
}

// Two ways out, of which one has work of its own.
__global__ void byData(int n) {
  __shared__ int cells[Threads];
  int t = threadIdx.x, i = blockIdx.x * Threads + t, own = cells[t] = in[i];
  if (i >= n) return;
  if (own % 3 == 0) {
    out[i] = -1;
    return;
  }
  __syncthreads();
  int other = cells[t ^ 1];
  if (own % 5 == 0) return;
  __syncthreads();
  out[i] = own * 1000 + other;
}

// Only the blocks that stay may read their length, and the last barriers are in a loop.
__global__ void wholeBlocks(const int *length, int blocks) {
  __shared__ int turns;
  if (blockIdx.x >= blocks) return;
  int count = length[blockIdx.x * 100000000LL];
  if (threadIdx.x == 0) turns = 0;
  __syncthreads();
  for (int turn = 0; turn < count; turn++) {
    if (threadIdx.x == turn) turns++;
    __syncthreads();
  }
  out[blockIdx.x * Threads + threadIdx.x] = turns;
}

template <class Expected> void expect(const char *name, Expected of) {
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < Count; i++) wrong += out[i] != of(i), out[i] = 0;
  printf("%s: %d wrong\n", name, wrong);
}

// CHECK-COUNT-3: : 0 wrong
int main() {
  for (int i = 0; i < Count; i++) in[i] = i + 1;
  const int n = Threads + 21;
  pastTheEnd<<<3, Threads>>>(n);
  expect("past the end", [&](int i) { return i >= n ? 0 : (i + 1) * 1000 + (i % Threads ? i : 0); });
  byData<<<3, Threads>>>(n);
  expect("by data", [&](int i) { return i >= n ? 0 : (i + 1) % 3 == 0 ? -1 : (i + 1) % 5 == 0 ? 0 : (i + 1) * 1000 + (i ^ 1) + 1; });
  lengths[0] = 5;
  wholeBlocks<<<3, Threads>>>(lengths, 1);
  expect("whole blocks", [](int i) { return i < Threads ? 5 : 0; });
}
