// The cost of launches, to be run with several values of GPUCC_THREADS. Each
// figure is the median of 21 rounds, in microseconds for each launch.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

__global__ void iterate(float *values, int steps) {
  float *own = values + (blockIdx.x * blockDim.x + threadIdx.x);
  float value = *own;
  for (int step = 0; step < steps; step++)
    value = value * 0.5f + 1;
  *own = value;
}

template <class Launch> void measure(const char *name, int launches, Launch launch) {
  std::vector<double> times;
  for (int round = 0; round < 21; round++) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; i++)
      launch(i);
    cudaDeviceSynchronize();
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  printf("%s %.2f  ", name, times[10] / launches);
}

int main() {
  constexpr int ManyBlocks = 1 << 16, Streams = 8;
  float *values;
  cudaMalloc(&values, ManyBlocks * 32 * sizeof(float));
  cudaMemset(values, 0, ManyBlocks * 32 * sizeof(float));
  cudaStream_t streams[Streams];
  for (cudaStream_t &each : streams)
    cudaStreamCreate(&each);

  measure("one-thread", 2000, [&](int) { iterate<<<1, 1>>>(values, 1), cudaDeviceSynchronize(); });
  measure("short", 100, [&](int) { iterate<<<1024, 32>>>(values, 64), cudaDeviceSynchronize(); });
  measure("short-queued", 100, [&](int) { iterate<<<1024, 32>>>(values, 64); });
  measure("short-8-streams", 200, [&](int i) {
    iterate<<<1024, 32, 0, streams[i % Streams]>>>(values + i % Streams * 1024 * 32, 64);
  });
  measure("small-blocks", 4, [&](int) { iterate<<<ManyBlocks, 32>>>(values, 64), cudaDeviceSynchronize(); });
  puts(cudaGetErrorName(cudaGetLastError()));
}
