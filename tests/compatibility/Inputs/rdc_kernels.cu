// Its kernels need the other file, so they wait for the device link as bitcode.
#include <cstdio>

extern __device__ int bias;
__device__ int warpSum(int value);

__global__ void child(int *out) { out[1] = out[0] + bias; }

__global__ void parent(int *out) {
  __shared__ int ofWarp[2];
  ofWarp[threadIdx.x / 32] = warpSum(threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) {
    out[0] = ofWarp[0] + ofWarp[1];
    child<<<1, 1>>>(out);
  }
}

int main() {
  int *out, seven = 7;
  cudaMallocManaged(&out, 2 * sizeof(int));
  cudaMemcpyToSymbol(bias, &seven, sizeof seven);
  parent<<<1, 64>>>(out);
  cudaError_t status = cudaDeviceSynchronize();
  printf("%s, %d %d\n", cudaGetErrorName(status), out[0], out[1]);
}
