// One kernel for each way in which an object's code calls the runtime.
#include <cstdio>

__constant__ int scale = 1;
__device__ int launches;
__managed__ int total;

struct Span {
  int *data;
  int size;
};

__global__ void ramp(Span span) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < span.size)
    span.data[i] = scale * i;
  if (i == 0)
    launches++;
}

__global__ void sum(const int *values) {
  extern __shared__ int ofWarp[];
  int value = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(~0u, value, distance);
  if (threadIdx.x % 32 == 0)
    ofWarp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(&total, ofWarp[0] + ofWarp[1]);
}

// The last block goes first.
__global__ void countDown(volatile int *turn) {
  while (*turn != gridDim.x - 1 - blockIdx.x) {
  }
  *turn = *turn + 1;
}

// A named barrier puts it on fibers.
__global__ void report(const int *turn) {
  unsigned odd = __ballot_sync(~0u, threadIdx.x % 2), multiprocessor;
  asm volatile("bar.sync 1, 32;");
  asm volatile("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
  if (threadIdx.x != 0)
    return;
  int *copy = new int(*turn);
  printf("turns %d, ballot %x, multiprocessor %u, %.4f\n", *copy, odd, multiprocessor, erfinvf(*copy / 8.f));
  delete copy;
}

int main(int count, char **) {
  int *values, three = 3, launched = 0;
  cudaMalloc(&values, 256 * sizeof(int));
  cudaMemcpyToSymbol(scale, &three, sizeof three);
  ramp<<<4, 64>>>({values, 256});
  sum<<<4, 64, 2 * sizeof(int)>>>(count > 1 ? new int[256] : values);
  countDown<<<4, 1>>>(values);
  report<<<1, 32>>>(values);
  cudaError_t status = cudaMemcpyFromSymbol(&launched, launches, sizeof launched);
  printf("%s, total %d, launches %d\n", cudaGetErrorName(status), total, launched);
}
