// Accesses without a stride give the host's results, whichever way they are made.
// RUN: %{both-modes}
// RUN: gpucc -arch=sm_89 --exec=vector -o %t %s --vectorize-at=launch
// RUN: env GPUCC_SPECIALIZE=always %t | FileCheck %s
#include <cstdio>
#include <cstring>

constexpr int Threads = 96, Count = 4096;
struct Data {
  int in[Count], out[Count];
  short shorts[Count];
  unsigned char bytes[Count];
};
#define BODY(Name) struct Name { __host__ __device__ static void run(Data &d, int t, int n)

BODY(pairsOfLanes) { d.out[t] = d.in[n + t / 2 * 5 + t % 2 * 2] - d.in[n + t / 2 * 5 + t % 2 * 2 + 1]; } };
BODY(paddedRows) {
  for (int k = 0; k < 4; k++)
    d.out[t * 4 + t / 8 + k] = d.in[t * 4 + t / 8 + k] + k;
} };
BODY(someLanes) { if (t % 7 != 3) d.out[t / 4 * 6 + t % 4] = d.in[(t ^ 1) * 3]; } };
// The prediction holds only for an even n.
BODY(unaligned) { d.out[t] = d.in[(t + n) / 2] + d.in[(t + 2 * n) / 2]; } };
BODY(storesOverlap) { d.out[2 * t] = t, d.out[2 * t + 1] = -t, d.out[2 * t] = d.in[t]; } };
BODY(narrow) { d.out[t] = d.shorts[d.in[t] % Count] * 256 + d.bytes[d.in[t + 1] % Count]; } };
BODY(wrapsRound) { d.out[(t + 5) % n] = t < n ? d.in[(t + n - 1) % n] : d.out[(t + 5) % n]; } };
BODY(chosen) { d.out[d.in[t] & 1 ? t : t + 200] = d.in[d.in[t] & 2 ? t + n : 3000 - t]; } };
BODY(table) {
  const signed char levels[16] = {-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113};
  d.out[t] = levels[d.in[t] & 15];
} };
BODY(wideDivision) {
  long long x = (d.in[t] - 20000LL) * 0x1234567891bLL, y = 1000003LL * (t < 0 ? 1 : 50 - n);
  unsigned long long u = x, v = n + (1ULL << 33);
  d.out[t] = x / y + x % y * 3 + u / v * 5 + u % v * 7 + u / (n - 96) + u % n;
} };

template <class Body> __global__ void apply(Data *d, int n) { Body::run(*d, threadIdx.x, n); }

__global__ void sharedTable(Data *d, int) {
  __shared__ int sixteen[16];
  __shared__ short many[Threads];
  int t = threadIdx.x;
  if (t < 16)
    sixteen[t] = d->in[t];
  many[(t * 5) % Threads] = d->shorts[(t * 5) % Threads];
  __syncthreads();
  d->out[t] = sixteen[d->in[t] & 15] + many[d->in[t] % Threads] + __shfl_sync(~0U, t, d->in[t]);
}
BODY(ofSharedTable) { d.out[t] = d.in[d.in[t] & 15] + d.shorts[d.in[t] % Threads] + t / 32 * 32 + d.in[t] % 32; } };

template <class Body> void compare(const char *name, void (*kernel)(Data *, int) = nullptr) {
  static Data expected, *d;
  cudaMallocManaged(&d, sizeof *d);
  for (int i = 0; i < Count; i++)
    expected.in[i] = i * 7919 % 40009, expected.out[i] = -1, expected.shorts[i] = 3 - i * 11, expected.bytes[i] = i * 5;
  *d = expected;
  if (kernel)
    kernel<<<1, Threads>>>(d, 97);
  else
    apply<Body><<<1, Threads>>>(d, 97);
  cudaDeviceSynchronize();
  for (int t = 0; t < Threads; t++)
    Body::run(expected, t, 97);
  printf("%s: %s\n", name, memcmp(d, &expected, sizeof expected) ? "differs" : "same");
}

// CHECK-COUNT-11: : same
int main() {
#define COMPARE(Name) compare<Name>(#Name)
  COMPARE(pairsOfLanes), COMPARE(paddedRows), COMPARE(someLanes), COMPARE(unaligned), COMPARE(storesOverlap);
  COMPARE(narrow), COMPARE(wrapsRound), COMPARE(chosen), COMPARE(table), COMPARE(wideDivision);
  compare<ofSharedTable>("sharedTable", sharedTable);
}
