// A kernel may use all the shared memory that it asked for, and fails past
// it, even where an earlier launch had more.
// RUN: %{both-modes}
// RUN: for mode in vector fiber; do for count in 1100 1200; do %t.$mode $count | FileCheck %s || exit 1; done; done
// RUN: %t.vector 1200 2>&1 | FileCheck %s --check-prefix=MESSAGE
// RUN: %t.vector 2>&1 | FileCheck %s --check-prefix=MESSAGE
#include <cstdio>
#include <cstdlib>

__global__ void reverse(int *out, int count) {
  __shared__ int fixed[100];
  extern __shared__ int tile[];
  fixed[threadIdx.x] = 1;
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    tile[i] = i;
  __syncthreads();
  if (threadIdx.x == 0)
    *out = tile[count - 1] + fixed[99];
}

int main(int argumentCount, char **arguments) {
  int *out;
  cudaMallocManaged(&out, sizeof(int));
  cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 90000);
  // CHECK: cudaSuccess 22500
  // CHECK-NEXT: cudaSuccess 157
  for (int count : {22500, 157}) {
    reverse<<<3, 100, count * sizeof(int)>>>(out, count);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%s %d\n", cudaGetErrorName(status), *out);
  }
  // CHECK-NEXT: cudaErrorIllegalAddress
  // MESSAGE: past the end of shared memory, of which the launch asked for 4096 dynamic bytes
  reverse<<<3, 100, 4096>>>(out, argumentCount > 1 ? atoi(arguments[1]) : 4096);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
