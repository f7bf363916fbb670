#include "steps.h"

static __global__ void addKernel(int *values, int amount) {
  values[threadIdx.x] += amount;
}

void addToAll(int *values, int amount, cudaStream_t stream) {
  addKernel<<<1, Count, 0, stream>>>(values, amount);
}
