// In a file that is parsed twice, only the device pass instantiates kernel bodies.
// RUN: %{both-modes} -rdc=true
// What only kernels use is still not taken for unused.
// RUN: gpucc -arch=sm_89 -rdc=true -Xcompiler -Wall -c -o %t.o %s 2>&1 | count 0
#include <cstdio>

template <class T> __device__ T total;
static __device__ int twice(int x) { return 2 * x; }

namespace inner {
template <class T> __global__ void child(T value) { total<T> += twice(value); }

template <class T> __global__ void parent(T value) {
#ifndef __CUDA_ARCH__
  static_assert(sizeof(T) == 0, "seen by the host");
#endif
  static __device__ int calls;
  total<T> = [&] { return value + ++calls; }();
  child<<<1, 1>>>(value);
}
} // namespace inner

int main() {
  inner::parent<<<1, 1>>>(5);
  int result = 0;
  cudaMemcpyFromSymbol(&result, total<int>, sizeof result);
  printf("%d\n", result);
}
// CHECK: 16
