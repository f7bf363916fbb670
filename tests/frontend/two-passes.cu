// A file that tests __CUDA_ARCH__ is parsed once for each side.
// RUN: %{both-modes} --extended-lambda
// RUN: not gpucc -c -DMISMATCH --extended-lambda -o %t.o %s 2>&1 | FileCheck %s --check-prefix=MISMATCH
#include <cstdio>

template <class F> __global__ void call(F f) { printf("%d\n", f()); }
template <class T> __device__ T stored = 0;
static __device__ int onlyHostUses;

__host__ __device__ int side() {
  static int calls;
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__ + ++calls;
#else
  return ++calls;
#endif
}

struct Shifty {
#if defined(MISMATCH) && defined(__CUDA_ARCH__)
  int extra;
#endif
  int value;
};
__global__ void take(Shifty s) { printf("%d\n", s.value + stored<int>); }
// MISMATCH: error: the kernel 'take' has parameters of other sizes when __CUDA_ARCH__ is defined

template <int N> void launch() {
#ifndef __CUDA_ARCH__
  // Shifts the numbers that Clang gives to the lambdas below.
  auto hostOnly = [] { return 0; };
  hostOnly();
#endif
  call<<<1, 1>>>([] __device__ { return N; });
  call<<<1, 1>>>([] __device__ { return N + side(); });
}

int main() {
  int value = 40;
  printf("%d %d\n", side(), cudaMemcpyToSymbol(onlyHostUses, &value, sizeof value));
  cudaMemcpyToSymbol(stored<int>, &value, sizeof value);
  launch<1000>();
  launch<2000>();
  take<<<1, 1>>>({2});
  cudaDeviceSynchronize();
}
// CHECK:      1 0
// CHECK-NEXT: 1000
// CHECK-NEXT: 1891
// CHECK-NEXT: 2000
// CHECK-NEXT: 2892
// CHECK-NEXT: 42
