// Evaluates a list of expressions on edge cases and random operands, and prints a hash for each expression.
// With an argument, the program prints every value instead.
#include <cstdio>
#include <cstring>

typedef unsigned long long Word;
constexpr int Threads = 1024;

__device__ inline unsigned mix(unsigned x) {
  x = (x + 0x9e37u) * 0x2c1b3c6du;
  x = (x ^ (x >> 15)) * 0x297a2d39u;
  return x ^ (x >> 13);
}

// Operand 0 and 1 run through all pairs of the edges in the first threads; the rest get the random value.
template <class T, int Count> __device__ T operand(int which, const T (&edges)[Count], T random) {
  const int t = threadIdx.x, index = which == 0 ? t : which == 1 ? t / Count : mix(t) >> 8;
  return t < Count * Count ? edges[index % Count] : random;
}

template <class T> __device__ Word bits(T value) {
  Word word = 0;
  memcpy(&word, &value, sizeof value);
  return word;
}
// CUDA does not say which NaN an operation on float or double gives.
__device__ inline Word bits(float value) { return value == value ? __float_as_uint(value) : ~0ull; }
__device__ inline Word bits(double value) { return value == value ? __double_as_longlong(value) : ~0ull; }

#define EVALUATE(...) out[threadIdx.x] = bits((__VA_ARGS__)), out += Threads;
#define NAME(...) #__VA_ARGS__,
#define MODES(X, f, ...) X(f##_rn(__VA_ARGS__)) X(f##_rz(__VA_ARGS__)) X(f##_ru(__VA_ARGS__)) X(f##_rd(__VA_ARGS__))

template <int Rows> void report(void (*kernel)(Word *), const char *const (&names)[Rows], bool every_value) {
  Word *out;
  cudaMallocManaged(&out, Rows * Threads * sizeof *out);
  kernel<<<1, Threads>>>(out);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1);
  for (const char *name : names) {
    Word hash = 0;
    printf("%s:", name);
    for (int t = 0; t < Threads; t++, out++) {
      hash = (hash ^ hash >> 29 ^ *out) * 0x100000001b3 + 1;
      if (every_value) printf(" %llx", *out);
    }
    printf(" %08x\n", unsigned(hash ^ hash >> 32));
  }
}
