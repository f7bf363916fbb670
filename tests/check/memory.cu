// Faults of memory, all found in one run, and the settings of GPUCC_CHECK.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: not env GPUCC_CHECK=sarif=%t.sarif %t > %t.out 2> %t.err
// RUN: FileCheck %s --implicit-check-not=error: < %t.err
// RUN: grep "ran to the end" %t.out

// RUN: %{python} %S/Inputs/print_sarif.py %t.sarif > %t.lines
// RUN: grep ": error: " %t.err | sed 's|.*/||' | diff - %t.lines

// RUN: env GPUCC_CHECK=no-out-of-bounds,no-use-after-free,no-misaligned,no-uninitialized,no-host-pointer,no-leak \
// RUN:   not %t 2>&1 | FileCheck %s --check-prefix=MUTED --implicit-check-not=error:
// MUTED-COUNT-2: error: host-access
// RUN: not env GPUCC_CHECK=no-races %t 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unknown setting 'no-races' in GPUCC_CHECK; the settings are sarif=FILE, no-out-of-bounds
#include <cstdio>
#include <cstring>

__device__ int limits[4];
__device__ int sink, *nowhere;

__device__ __noinline__ void put(int *array, int index) {
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at offset 32 of shared variable 'left' of 32 bytes in kernel bounds, block [0,0,0], thread [0,0,0]
  array[index] = 1;
}

__global__ void bounds(int *global, int eight) {
  __shared__ int left[8], right[8];
  extern __shared__ int dynamic[];
  int local[4] = {};
  right[0] = 0;
  put(left, eight);
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at offset 32 of shared variable 'dynamic' of 32 bytes
  dynamic[eight] = right[0];
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: read of 4 bytes at offset 16 of local variable 'local' of 16 bytes
  sink = *(local + 4);
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: read of 4 bytes at offset -4 of global variable 'limits' of 16 bytes
  sink = limits[7 - eight];
  // CHECK: memory.cu:[[#@LINE+2]]: error: out-of-bounds: write of 44 bytes at offset 0 of a device allocation of 40 bytes
  // CHECK-NEXT: note: allocated here
  memset(global, 0, 36 + eight);
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at 0x0, which is in no allocation
  *nowhere = 1;
  // CHECK: memory.cu:[[#@LINE+1]]: error: misaligned: write of 8 bytes at offset 4 of a device allocation of 40 bytes, which is not aligned to 8 bytes
  *(double *)(global + 1) = 1;
}

__global__ void unset(const int *copied, int one) {
  int sum, bins[4];
  bins[0] = copied[0];
  // CHECK: memory.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'sum'
  sink = sum += bins[one - 1];
  // CHECK: memory.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'bins'
  sink = ++bins[one];
  // CHECK: memory.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at offset 4 of a device allocation
  sink = copied[1];
}

__global__ void heap(int size) {
  char *bytes = new char[size];
  // CHECK: memory.cu:[[#@LINE+1]]: error: out-of-bounds: write of 1 byte at offset 16 of a device heap allocation of 16 bytes
  bytes[size] = 0;
  delete[] bytes;
  // CHECK: memory.cu:[[#@LINE+3]]: error: use-after-free: write of 1 byte
  // CHECK-NEXT: memory.cu:[[#@LINE-5]]: note: allocated here
  // CHECK-NEXT: memory.cu:[[#@LINE-3]]: note: freed here
  bytes[0] = 0;
}

struct View { int *data; };
__global__ void reach(View onStack, int *named, int *freed) {
  // CHECK: memory.cu:[[#@LINE+1]]: error: host-pointer: write of 4 bytes at 0x{{.*}}, which is host memory
  onStack.data[0] = 1;
  // CHECK: memory.cu:[[#@LINE+1]]: error: host-pointer: {{.*}} the host's stand-in for device variable 'limits'
  named[0] = 1;
  // The address has not been handed out again.
  // CHECK: memory.cu:[[#@LINE+1]]: error: use-after-free: write of 4 bytes at offset 0 of a device allocation of 40 bytes
  freed[0] = 1;
}

int main() {
  int *first, *second, *third, onStack[10] = {};
  cudaMalloc(&first, 40);
  cudaMalloc(&second, 40);
  bounds<<<1, 1, 32>>>(first, 8);
  cudaMemset(first, 0, 4);
  cudaMemcpy(second, first, 40, cudaMemcpyDeviceToDevice);
  unset<<<1, 1>>>(second, 1);
  heap<<<1, 1>>>(16);
  cudaFree(first);
  cudaMalloc(&third, 40);
  reach<<<1, 1>>>({onStack}, limits, first);
  cudaDeviceSynchronize();
  // CHECK: memory.cu:[[#@LINE+1]]: error: host-access: write of 4 bytes at offset 8 of a device allocation of 40 bytes by host code
  second[2] = 1;
  // CHECK: memory.cu:[[#@LINE+1]]: error: host-access: read of 40 bytes
  memcpy(onStack, third, 40);
  cudaFree(second);
  cudaFree(third);
  for (int i = 0; i < 3; i++)
    // CHECK: memory.cu:[[#@LINE+1]]: error: leak: 3 allocations of 30 bytes in all are never freed
    cudaMallocManaged(&first, 10);
  printf("ran to the end\n");
  // CHECK: gpucc: --check found 18 errors
}
