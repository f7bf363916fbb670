// nvcc compiles a call of the other side from __host__ __device__ code. Reaching one must not go unnoticed.
// RUN: gpucc -w -o %t %s
// RUN: not %t > %t.log 2>&1
// RUN: FileCheck %s < %t.log
#include <cstdio>

struct OnHost { void operator()() { puts("wrong"); } };
struct OnDevice { __device__ void operator()() { printf("wrong\n"); } };
template <class F> __host__ __device__ void call(F f) { f(); }
__global__ void kernel() { call(OnHost()); }

int main() {
  kernel<<<1, 1>>>();
  fprintf(stderr, "%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  call(OnDevice());
}
// CHECK-NOT: wrong{{$}}
// CHECK: cudaErrorLaunchFailure
// CHECK-NEXT: error: host code called the __device__ function 'OnDevice::operator()()'
// CHECK-NOT: wrong{{$}}
