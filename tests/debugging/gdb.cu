// Plain gdb on a kernel built with -G.
// REQUIRES: gdb
// RUN: gpucc -arch=sm_89 -g -G -o %t %s
// RUN: gdb -nx -batch %t \
// RUN:   -ex 'break gdb.cu:%(line+22) if threadIdx.x == 5 && blockIdx.x == 1' -ex run \
// RUN:   -ex 'print threadIdx' -ex 'print blockIdx.x' -ex 'print blockDim.x' -ex 'print mine' \
// RUN:   -ex 'print tile' -ex 'print *extra@2' -ex 'print factor' \
// RUN:   -ex step -ex backtrace -ex 'print threadIdx.x' -ex continue 2>&1 | FileCheck %s

// CHECK: $1 = {x = 5, y = 0, z = 0}
// CHECK: $2 = 1
// CHECK: $3 = 8
// CHECK: $4 = 105
// CHECK: $5 = {100, 101, 102, 103, 104, 105, 106, 107}
// CHECK: $6 = {0.5, 1.5}
// CHECK: $7 = 3
__device__ int scale(int value, int factor) { return value * factor; }

__global__ void reverse(int *out, int factor) {
  __shared__ int tile[8];
  extern __shared__ float extra[];
  int mine = blockIdx.x * 100 + threadIdx.x;
  tile[threadIdx.x] = mine;
  extra[threadIdx.x] = threadIdx.x + 0.5f;
  __syncthreads();
  int other; if (factor) other = tile[7 - threadIdx.x];
  out[blockIdx.x * 8 + threadIdx.x] = scale(other, factor);
}

// CHECK: #0 {{.*}}scale{{.*}}(value=102, factor=3) at {{.*}}gdb.cu
// CHECK-NEXT: #1 {{.*}}reverse{{.*}}(out=0x{{.*}}, factor=3) at {{.*}}gdb.cu
// CHECK-NOT: ??
// CHECK-NOT: Backtrace stopped
// CHECK: $8 = 5
// CHECK: exited normally

// RUN: gdb -nx -batch %t -ex 'break reverse' -ex run -ex 'print threadIdx.x' 2>&1 | FileCheck %s --check-prefix=BY-NAME
// BY-NAME: Breakpoint 1{{.*}}, reverse (out=0x{{.*}}, factor=3) at
// BY-NAME: $1 = 0

// Checked code stops in the launch's stub first, and fills unset variables only once the parameters are in place.
// RUN: gpucc -arch=sm_89 -g -G --check -o %t %s
// RUN: gdb -nx -batch %t -ex 'break reverse' -ex run -ex continue -ex 'print threadIdx.x' 2>&1 | FileCheck %s --check-prefix=BY-NAME
int main() {
  int *out;
  cudaMalloc(&out, 16 * sizeof(int));
  reverse<<<2, 8, 8 * sizeof(float)>>>(out, 3);
  return cudaDeviceSynchronize();
}
