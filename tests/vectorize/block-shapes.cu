// Blocks of any shape fill the lanes.
// RUN: %{both-modes}
// RUN: gpucc -arch=sm_89 --remarks -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REMARK
#include <cstdio>

// REMARK: 'column' is vectorised: 32 lanes{{.*}} along y for blocks of 1 x 64 x 2
__global__ void column(int *out) {
  int rank = threadIdx.z * 64 + threadIdx.y;
  out[blockIdx.x * 128 + rank] = blockIdx.x * 128 + __shfl_xor_sync(~0U, rank ^ 5, 5) + threadIdx.x;
}

// REMARK: 'fewThreads<1>' is vectorised: {{.*}} lanes across blocks
// REMARK: 'fewThreads<3>' is vectorised: {{.*}} lanes across blocks
template <int> __global__ void fewThreads(int *out) {
  int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  out[i] = i;
}

__global__ void oddShape(int *out) {
  int i = ((blockIdx.x * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[i] = i;
}

int *out;
void expectCounting(const char *name, int count) {
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < 8192; i++)
    wrong += out[i] != (i < count ? i : 0), out[i] = 0;
  printf("%s: %d wrong\n", name, wrong);
}

// CHECK-COUNT-7: : 0 wrong
int main() {
  cudaMallocManaged(&out, 8192 * sizeof *out);
  cudaMemset(out, 0, 8192 * sizeof *out);
  column<<<3, dim3(1, 64, 2)>>>(out), expectCounting("column", 3 * 128);
  fewThreads<1><<<dim3(2501, 3), 1>>>(out), expectCounting("one thread", 2501 * 3);
  fewThreads<1><<<2, 1>>>(out), expectCounting("two blocks", 2);
  fewThreads<3><<<2001, 3>>>(out), expectCounting("three threads", 2001 * 3);
  oddShape<<<5, 150>>>(out), expectCounting("150", 5 * 150);
  oddShape<<<5, dim3(2, 3, 7)>>>(out), expectCounting("2 x 3 x 7", 5 * 42);
  oddShape<<<5, dim3(2, 2, 16)>>>(out), expectCounting("2 x 2 x 16", 5 * 64);
}
