// Code that C++ leaves undefined does what it appears to do.
// RUN: %{both-modes} -w
// RUN: gpucc -w -Xcompiler -fstrict-aliasing,-fstrict-enums,-ftrapv -o %t %s && %t | FileCheck %s
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Flags { bool first, second; };
enum Small { Zero, One, Two };
struct alignas(16) Node {
  int value;
  __device__ int valueOrMinusOne() { return this ? value : -1; }
  __device__ int misalignment() { return (uintptr_t)this & 15; }
};
struct Object {
  int value;
  __device__ ~Object() {}
};
__device__ Object forgetsToReturn(int *p) { *p = 9; }

__global__ void bools(const unsigned char *bytes, bool given) {
  const bool *flag = (const bool *)bytes;
  Flags copy = *(const Flags *)bytes;
  bool punned;
  memcpy(&punned, bytes, 1);
  printf("%d %d %d %d %d\n", *flag ? 1 : 0, !*flag, copy.second ? 1 : 0, punned ? 1 : 0, given ? 1 : 0);
  // CHECK: 1 0 1 1 1
  printf("%d %d %g\n", *flag, copy.second == true, *flag * 2.0f);
  // CHECK-NEXT: -128 0 -256
}

__global__ void others(int *p, float *alias, Node *none, int largest) {
  *p = 100;
  __syncthreads();
  printf("%d\n", *(Small *)p > 3);
  // CHECK-NEXT: 1
  *p = 1, *alias = 0;
  printf("%d\n", *p);
  // CHECK-NEXT: 0
  printf("%d %d\n", none->valueOrMinusOne(), ((Node *)(p + 1))->misalignment());
  // CHECK-NEXT: -1 4
  printf("%d\n", new char[1L << 40] == nullptr);
  // CHECK-NEXT: 1
  forgetsToReturn(p);
  bool unset;
  if (unset)
    printf("%d\n", *p);
  else
    printf("%i\n", *p);
  // CHECK-NEXT: 9
  printf("%d\n", largest + 1);
  // CHECK-NEXT: -2147483648
}

// nvcc computes long double as double.
__global__ void wide(long long large, double tiny) {
  long double one = 1;
  printf("%d %d\n", one + tiny == one, (long long)(long double)large == large);
  // CHECK-NEXT: 1 0
}

int main() {
  unsigned char *bytes, two = 2;
  cudaMallocManaged(&bytes, 32);
  bytes[0] = 128, bytes[1] = 2;
  void *arguments[] = {&bytes, &two};
  cudaLaunchKernel((void *)bools, 1, 1, arguments, 0, 0);
  others<<<1, 1>>>((int *)bytes, (float *)bytes, nullptr, INT32_MAX);
  wide<<<1, 1>>>((1LL << 60) + 1, 1e-18);
  cudaDeviceSynchronize();
}
