// A version shares the program's variables and functions, whenever it is made.
// REQUIRES: x86_64
// RUN: %{both-modes} --vectorize-at=build
// RUN: gpucc -arch=sm_89 --vectorize-at=launch --exec=vector -o %t %s
// RUN: env GPUCC_CACHE=/dev/null GPUCC_PROFILE=1 %t 2> %t.profile | FileCheck %s
// RUN: grep -c 'compiled at a launch' %t.profile | grep -x 3
// Without the processor's own fma, rounding and halves, it calls the C library.
// RUN: gpucc -arch=sm_89 --vectorize-at=launch --exec=vector --cpu=x86-64 -o %t %s
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=warning
#include <cstdio>
#include <cuda_fp16.h>

struct Shape {
  __device__ virtual int sides() const { return 0; }
};
struct Square : Shape {
  __device__ int sides() const override { return 4; }
};

__constant__ int offsets[4] = {10, 20, 30, 40};
__device__ const int primes[] = {2, 3, 5, 7};
__device__ int counter;
__device__ int (*chosen)(int);
__device__ const int *kept;
__device__ Shape *shape;

__device__ __noinline__ int deep(int n) {
  volatile char frame[100000];
  frame[n] = n;
  return frame[n] + 1;
}

__global__ void produce() {
  chosen = deep;
  kept = &primes[1];
  shape = new Square;
}

__global__ void consume(int *out) {
  int lane = threadIdx.x % 4;
  atomicAdd(&counter, 1);
  out[threadIdx.x] = offsets[lane] + primes[lane] + chosen(lane) + deep(0) + 100 * shape->sides() +
                     1000 * (chosen == deep) + 10000 * (kept == primes + lane);
}

__global__ void report(const int *out, float x, long long big) {
  printf("%d threads: %d %d; %s\n", counter, out[0], out[33], "text");
  printf("%g %g %g %lld\n", fmaf(x, x, x), floorf(x), __half2float(__float2half(x)),
         (long long)((__int128)big * big / (big + out[0])));
}

int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  produce<<<1, 1>>>();
  consume<<<1, 64>>>(out);
  report<<<1, 1>>>(out, 2.5f, 1LL << 40);
  return cudaDeviceSynchronize();
}
// CHECK: 64 threads: 1414 11426; text
// CHECK: 8.75 2 2.5 1099511626362
