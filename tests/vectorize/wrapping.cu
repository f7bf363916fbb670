// Signed arithmetic wraps as on a GPU, even in the middle of a gang.
// RUN: %{both-modes}
#include <climits>
#include <cstdio>

constexpr int Threads = 256;

// The same value twice: as programs write it, with a signed i, and without overflow, with an unsigned u.
#define PROBES(X)                                                                                         \
  X(shifted, (i * 1103515245 + 12345) >> 16, int(u * 1103515245 + 12345) >> 16)                           \
  X(modulo, i * 73856093 % 1000, int(u * 73856093) % 1000)                                                \
  X(widened, i + seed, int(u + seed))                                                                     \
  X(widenedProduct, i * 16777216 + 1LL, int(u * 16777216) + 1LL)                                          \
  X(toUnsigned, unsigned(i * 1103515245 + 12345), u * 1103515245 + 12345)                                 \
  X(toFloat, float(unsigned(i * 1103515245)), float(u * 1103515245))                                      \
  X(in64Bits, (i * 6364136223846793005LL + 1) >> 40, (long long)(u * 6364136223846793005ULL + 1) >> 40)   \
  X(moduloIn64Bits, i * 6364136223846793005LL % 1000, (long long)(u * 6364136223846793005ULL) % 1000)     \
  X(maskedIndex, table[(i + seed) >> 28 & 15], table[(u + seed) >> 28])                                   \
  X(inactiveFirst, i > 100 ? i - 101 + INT_MIN + 0LL : 0, u > 100 ? int(u - 101) + INT_MIN + 0LL : 0)     \
  X(pointer, table + (i + seed) - table, int(u + seed))                                                   \
  X(narrowed, table + (int(i + (long long)seed) - 1) - table, int(u + seed - 1))                          \
  X(positive, table[((i + (long long)seed) & INT_MAX) - (i > 100 ? 0 : seed)], table[u > 100 ? u - 101 : u]) \
  X(backwards, (table + Threads)[size_t(-1) - i], table[Threads - 1 - u])

#define KERNEL(name, value, expected)                                \
  __global__ void name(long long *out, const int *table, int seed) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x;                   \
    out[i] = value;                                                  \
  }
PROBES(KERNEL)

#define COMPARE(name, value, expected)                                            \
  name<<<Threads / 64, 64>>>(out, table, seed);                                   \
  cudaDeviceSynchronize();                                                        \
  for (unsigned u = 0; u < Threads; u++)                                          \
    if (out[u] != (long long)(expected)) printf(#name " differs at %u\n", u);

int main() {
  long long *out;
  int *table, seed = INT_MAX - 100;
  cudaMallocManaged(&out, Threads * sizeof *out);
  cudaMallocManaged(&table, Threads * sizeof *table);
  for (int i = 0; i < Threads; i++) table[i] = 3 * i;
  puts("begin"); // CHECK: begin
  PROBES(COMPARE)
  puts("end"); // CHECK-NEXT: end
}
