// Atomic additions that wait in a log give what single ones would.
// RUN: %{both-modes}
#include <algorithm>
#include <cmath>
#include <cstdio>

__global__ void histogram(int n, float *floats, double *doubles, unsigned *words, unsigned long long *longs) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    atomicAdd(&floats[i % 7], 1), atomicAdd(&doubles[i * 31 % 5003], 0.5);
    if (i % 3 == 0)
      atomicAdd(words, 2), atomicAdd(&longs[i % 2], 1ULL << 33);
  }
}

__global__ void addApart(int *counts) { atomicAdd(&counts[(blockIdx.x * blockDim.x + threadIdx.x) % 1009 * 16], 1); }

__global__ void addEach(float *sum, float addend) { atomicAdd(sum, addend); }

__global__ void readBack(int *counts, const int *same, int *seen) {
  atomicAdd(&counts[threadIdx.x], 5);
  seen[threadIdx.x] = same[threadIdx.x];
}

template <class T> T *zeros(int count) {
  T *p;
  cudaMallocManaged(&p, count * sizeof(T));
  cudaMemset(p, 0, count * sizeof(T));
  return p;
}

int main() {
  auto *floats = zeros<float>(7);
  auto *doubles = zeros<double>(5003);
  auto *words = zeros<unsigned>(1);
  auto *longs = zeros<unsigned long long>(2);
  histogram<<<300, 128>>>(5003 * 42, floats, doubles, words, longs);
  cudaDeviceSynchronize();
  // CHECK: 30018 30018 21 21 140084 35021 35021
  printf("%g %g %g %g %u %llu %llu\n", floats[0], floats[6], doubles[0], doubles[5002], *words, longs[0] >> 33, longs[1] >> 33);

  // A log with more cache lines than the runtime copies at once.
  auto *spread = zeros<int>(1009 * 16);
  addApart<<<1009, 128>>>(spread);
  cudaDeviceSynchronize();
  // CHECK: 1009
  printf("%td\n", std::count(spread, spread + 1009 * 16, 128));

  auto sumOf = [&](float start, float addend) {
    *floats = start;
    addEach<<<64, 64>>>(floats, addend);
    cudaDeviceSynchronize();
    return *floats;
  };
  // Each addition rounds by itself, and subnormals count as zero.
  // CHECK: 16777216 0 0 nan
  printf("%.0f", sumOf(16777000, 1)), printf(" %g", sumOf(0, 1e-39f)), printf(" %g", sumOf(1e-39f, 0));
  printf(" %g\n", sumOf(INFINITY, -INFINITY));

  int *counts = zeros<int>(64), *seen = zeros<int>(64);
  readBack<<<1, 64>>>(counts, counts, seen);
  cudaDeviceSynchronize();
  // CHECK: 5 5
  printf("%d %d\n", seen[0], seen[63]);

  addEach<<<1, 64>>>(nullptr, 1);
  // CHECK: cudaErrorIllegalAddress
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
