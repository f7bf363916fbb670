// All threads see a __grid_constant__ parameter at one address, whatever its size.
#include <cstdio>

struct Small { int a; float b; };
struct Split { double a; int b; };
struct Large { int a[20]; };

template <class T> __device__ int agrees(const T &parameter) {
  __shared__ const void *first;
  if (threadIdx.x == 0)
    first = &parameter;
  __syncthreads();
  return __syncthreads_count(first == &parameter);
}

__global__ void kernel(const __grid_constant__ Small small, char, const __grid_constant__ Split split,
                       const __grid_constant__ Large large, const __grid_constant__ short scalar) {
  int counts[] = {agrees(small), agrees(split), agrees(large), agrees(scalar)};
  if (threadIdx.x == 70)
    printf("%d %d %d %d: %d %g %g %d %d %d\n", counts[0], counts[1], counts[2], counts[3], small.a, small.b, split.a,
           split.b, large.a[1], scalar);
}

int main() {
  kernel<<<1, 96>>>({1, 2}, 0, {3, 4}, {{0, 5}}, 6);
  cudaDeviceSynchronize();
}
