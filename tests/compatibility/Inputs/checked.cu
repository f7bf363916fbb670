// Correct without an argument. With one, it overruns or races.
#include <cstdio>
#include <cstdlib>

__global__ void reverse(int *values, int *sum, int shift, bool waits) {
  __shared__ int tile[64];
  int local[2] = {values[threadIdx.x], 1};
  tile[threadIdx.x] = local[shift / 2];
  if (waits)
    __syncthreads();
  int value = tile[63 - threadIdx.x];
  __threadfence();
  atomicAdd(sum, __shfl_xor_sync(~0u, value, 1));
  values[threadIdx.x + shift] = value;
}

void require(cudaError_t status) {
  if (status != cudaSuccess)
    exit(2);
}

int main(int count, char **arguments) {
  char mistake = count > 1 ? arguments[1][0] : 0;
  int *values, *sum, host[64];
  for (int i = 0; i < 64; i++)
    host[i] = i;
  require(cudaMalloc(&values, sizeof host));
  require(cudaMallocManaged(&sum, sizeof *sum));
  *sum = 0;
  require(cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice));
  reverse<<<1, 64>>>(values, sum, mistake == 'o', mistake != 'r');
  require(cudaGetLastError());
  require(cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost));
  printf("first %d, sum %d\n", host[0], *sum);
  require(cudaFree(values));
  require(cudaFree(sum));
}
