// Copied arguments and calls that vector code does without still mean the same.
// RUN: %{both-modes}
#include <cassert>
#include <cstdio>

struct View {
  int first, scale, extent[30];
};
__device__ int sumOf(View view, int count) {
  int sum = 0;
  for (int axis = 0; axis < count; axis++)
    sum += view.extent[axis];
  return sum;
}
__global__ void indexes(View read, View changed, int count, int *out) {
  changed.extent[1] += threadIdx.x, changed.scale = 100;
  int sum = sumOf(read, count);
  for (int axis = 0; axis < count; axis++)
    sum += changed.extent[axis] * changed.scale + changed.first;
  out[threadIdx.x] = sum;
}

struct Shape {
  __device__ virtual int corners() const { return 0; }
  __device__ virtual int area(int side) const { return 3 * side * side; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
  __device__ int area(int side) const override { return side * side; }
};
__global__ void dispatches(int *out) {
  Shape round;
  Square square;
  const Shape *own = out[threadIdx.x] % 200 < 100 ? &round : &square;
  out[threadIdx.x] = own->area(threadIdx.x) + own->corners();
}

__device__ __noinline__ float product(float x, float y) { return x * y; }
__global__ void doesNotFuse(float x, float z, float *out) { *out = product(x, x) + z; }

__global__ void asserts(int *out) {
  assert(threadIdx.x != 3 && threadIdx.x != 40);
  __syncthreads();
  out[threadIdx.x] = 1;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof *out);
  View view = {1, 2, {1, 2, 3, 4, 5, 6}};
  indexes<<<1, 64>>>(view, view, 6, out);
  cudaDeviceSynchronize();
  // CHECK: 2127 8427
  printf("%d %d\n", out[0], out[63]);
  dispatches<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  // CHECK: 104 363
  printf("%d %d\n", out[10], out[11]);
  doesNotFuse<<<1, 32>>>(1 + 0x1p-13f, -1 - 0x1p-12f, (float *)out);
  cudaDeviceSynchronize();
  // CHECK: unfused 0{{$}}
  printf("unfused %g\n", *(float *)out);
  asserts<<<2, 64>>>(out);
  // CHECK: cudaErrorAssert
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
