// cuRAND's device interface, beyond what the conformance programs cover. The
// CHECK lines were recorded on an NVIDIA H200.
// RUN: %{both-modes} -lcurand
#include <cstdio>
#include <curand_kernel.h>

constexpr int Threads = 40;

struct Draws {
  unsigned long long bits;
  float uniform, normal;
  double uniformDouble, logNormal;
};

template <class State> __device__ Draws drawFrom(State *state) {
  return {curand(state), curand_uniform(state), curand_normal(state), curand_uniform_double(state), curand_log_normal_double(state, 0.0, 0.5)};
}

__global__ void draw(Draws *results, curandDirectionVectors32_t *directions, unsigned *counts) {
  unsigned t = threadIdx.x;
  curandStateMRG32k3a mrg;
  curand_init(0x123456789abcdefull, t * 1001, t, &mrg);
  skipahead_sequence(t % 3, &mrg);
  results[t] = drawFrom(&mrg);

  curandStateSobol32 sobol;
  curand_init(directions[t], 1000 + t, &sobol);
  results[Threads + t] = drawFrom(&sobol);

  curandStatePhilox4_32_10_t philox;
  curand_init(5, t, 0, &philox);
  skipahead(~0ull - t, &philox);
  results[2 * Threads + t] = drawFrom(&philox);
  for (int i = 0; i < 100; i++) atomicAdd(&counts[0], curand_poisson(&philox, 9));
  for (int i = 0; i < 100; i++) atomicAdd(&counts[1], curand_poisson(&philox, 200));
}

int main() {
  Draws *results;
  unsigned *counts;
  curandDirectionVectors32_t *table, *directions;
  curandGetDirectionVectors32(&table, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  cudaMalloc(&directions, Threads * sizeof *table);
  cudaMemcpy(directions, table, Threads * sizeof *table, cudaMemcpyHostToDevice);
  cudaMallocManaged(&results, 3 * Threads * sizeof *results);
  cudaMallocManaged(&counts, 2 * sizeof *counts);
  cudaMemset(counts, 0, 2 * sizeof *counts);
  draw<<<1, Threads>>>(results, directions, counts);
  cudaDeviceSynchronize();
  for (int generator = 0; generator < 3; generator++) {
    Draws *last = results + (generator + 1) * Threads - 1;
    unsigned long long hash = 0;
    for (int t = 0; t < Threads; t++) hash = hash * 31 + last[-t].bits;
    printf("%llx %a %.3f %a %.9f\n", hash, last->uniform, last->normal, last->uniformDouble, last->logNormal);
  }
  printf("poisson: %u, mean about %.0f0\n", counts[0], counts[1] / 1000.0 / Threads);
}

// CHECK: 5cf18219c132bca9 0x1.164502p-2 0.474 0x1.faff1c29ea461p-2 0.899487730
// CHECK-NEXT: 832068e505800000 0x1.efcp-1 -0.080 0x1.6fc00002p-1 0.677708072
// CHECK-NEXT: 45621469762879eb 0x1.af24d8p-2 0.836 0x1.043d3d8p-7 0.616393843
// CHECK-NEXT: poisson: 35725, mean about 200
