// Records a row of values for each operation under test, one value a thread,
// and prints a hash of each row. Set VERBOSE_ROWS to see the values too.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

typedef unsigned long long u64;
constexpr int Columns = 256, MaxRows = 256;

struct Table {
  int count;
  const char *names[MaxRows];
  u64 values[MaxRows][Columns];
};

__host__ __device__ inline unsigned mix(unsigned x) {
  x = (x + 0x9e37u) * 0x2c1b3c6du;
  x = (x ^ (x >> 15)) * 0x297a2d39u;
  return x ^ (x >> 13);
}

// A NaN's payload is not part of any promise.
template <class T> __device__ u64 bitsOf(T value) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}
__device__ inline u64 bitsOf(float x) { return x != x ? ~0ull : __float_as_uint(x); }
__device__ inline u64 bitsOf(double x) { return x != x ? ~0ull : __double_as_longlong(x); }

struct Rows {
  Table *table;
  int next = 0;

  template <class T> __device__ void add(const char *name, T value) {
    table->values[next][threadIdx.x] = bitsOf(value);
    table->names[next++] = name;
    atomicMax(&table->count, next);
  }
};

#define ROW(...) rows.add(#__VA_ARGS__, (__VA_ARGS__))

__global__ void printRows(const Table *table, bool verbose) {
  for (int row = 0; row < table->count; row++) {
    u64 hash = 0;
    for (int i = 0; i < Columns; i++) {
      hash = (hash ^ table->values[row][i] ^ hash >> 29) * 0x9e3779b97f4a7c15ull + 1;
      if (verbose) printf("  %llx\n", table->values[row][i]);
    }
    printf("%08x %s\n", unsigned(hash >> 32), table->names[row]);
  }
}

const bool verboseRows = getenv("VERBOSE_ROWS");

// Runs a kernel that takes Rows first, as one block.
template <class Kernel, class... Arguments> void record(Kernel kernel, Arguments... arguments) {
  if (verboseRows) cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 64 << 20), cudaGetLastError();
  Table *table;
  cudaMalloc(&table, sizeof(Table));
  cudaMemset(table, 0, sizeof(Table));
  kernel<<<1, Columns>>>(Rows{table}, arguments...);
  printRows<<<1, 1>>>(table, verboseRows);
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) error = cudaDeviceSynchronize();
  if (error != cudaSuccess) {
    printf("CUDA error %d\n", int(error));
    exit(1);
  }
  cudaFree(table);
}
