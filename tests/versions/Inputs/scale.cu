// Usage: scale BLOCK THREADS LAUNCHES. Prints whether the results are right.
#include <cstdio>
#include <cstdlib>

__global__ void scale(int *data, int n) {
  __shared__ int factor;
  if (threadIdx.x == 0) factor = 3;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += factor * i;
}

int main(int, char **words) {
  int block = atoi(words[1]), n = atoi(words[2]), launches = atoi(words[3]), *data;
  cudaMallocManaged(&data, n * sizeof(int));
  cudaMemset(data, 0, n * sizeof(int));
  for (int launch = 0; launch < launches; launch++) scale<<<(n + block - 1) / block, block>>>(data, n);
  bool right = cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; i < n; i++) right &= data[i] == 3 * i * launches;
  puts(right ? "right" : "wrong");
}
