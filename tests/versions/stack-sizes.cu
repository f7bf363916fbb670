// An indirect call cannot reach another kernel, so that one's stack does not count.
// RUN: %{both-modes}
#include <cstdio>
#include <initializer_list>

__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

template <int Bytes> __global__ void kernel(int *data) {
  volatile char frame[Bytes];
  frame[*data] = 1;
  *data = chosen(frame[0]);
}

int main() {
  for (auto each : {kernel<100000>, kernel<16>, kernel<100001>}) {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, each);
    printf("%zu\n", attributes.localSizeBytes / 50000);
  }
}
// CHECK: 2
// CHECK-NEXT: 0
// CHECK-NEXT: 2
