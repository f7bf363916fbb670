#include "steps.h"

__global__ void scaleKernel(int *values) {
  values[threadIdx.x] = scale(values[threadIdx.x]) + factor;
}

void scaleAll(int *values, cudaStream_t stream) {
  scaleKernel<<<1, Count, 0, stream>>>(values);
}
