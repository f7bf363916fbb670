// Lanes that update one cell alike, without an atomic, add their value once.
// RUN: %{both-modes}
#include <cstdio>

__global__ void add(int *cells, int count) {
  for (int i = threadIdx.y; i < count; i += blockDim.y)
    cells[i] += i;
}

int main() {
  int *cells, sum = 0;
  cudaMallocManaged(&cells, 10 * sizeof(int));
  cudaMemset(cells, 0, 10 * sizeof(int));
  for (dim3 block : {dim3(32, 4), dim3(8, 4), dim3(1, 32)})
    add<<<1, block>>>(cells, 10);
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; ++i)
    sum += cells[i];
  printf("%d\n", sum);
  // CHECK: 135
}
