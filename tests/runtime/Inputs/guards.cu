// The mistakes that would pass on a CPU, and the lookalikes that are correct.
#include <cstdio>
#include <cstdlib>
#include <string>

__device__ int global[4];

__global__ void copy(int *to, const int *from) { *to = *from; }
__global__ void carry(int **slot, int *pointer) { *slot = pointer; }
__global__ void readIf(int *to, const int *from, bool wanted) { *to = wanted ? *from : 1; }
__global__ void readLast(int *to, const int *end) { *to += end[-1]; }

int main(int, char **arguments) {
  std::string mistake = arguments[1];
  int *dev, **slot, *carried, *heap = (int *)calloc(1024, 4), *symbol, result = 0;
  cudaMalloc(&dev, sizeof(int));
  cudaMalloc(&slot, sizeof(int *));
  cudaGetSymbolAddress((void **)&symbol, global);
  cudaMemset(dev, 0, sizeof(int));
  cudaDeviceSynchronize();
  if (mistake == "host-access") {
    result = *dev;
  } else if (mistake == "host-pointer") {
    copy<<<1, 1>>>(dev, heap);
  } else {
    carry<<<1, 1>>>(slot, heap);
    cudaMemcpy(&carried, slot, sizeof carried, cudaMemcpyDeviceToHost);
    result = carried != heap;
    readIf<<<1, 1>>>(dev, heap, false);
    readLast<<<1, 1>>>(dev, dev + 1);
    readLast<<<1, 1>>>(dev, symbol + 4);
    cudaHostRegister(heap, 4096, 0);
    readLast<<<1, 1>>>(dev, heap + 1024);
  }
  printf("%s, %d\n", cudaGetErrorName(cudaDeviceSynchronize()), result);
}
