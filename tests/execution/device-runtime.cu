// The CUDA calls that a kernel can make, and long chains of launches.
// RUN: %{both-modes} -rdc=true
#include <cstdio>

struct Step { int add, times; };

__global__ void apply(int *value, Step step) { *value = (*value + step.add) * step.times; }
__global__ void show(const int *values) { printf("values %d %d %d\n", values[0], values[1], values[2]); }
__global__ void packed(char number, double real) { printf("packed %d %g\n", number, real); }
__global__ void release(int *scratch) { cudaFree(scratch); }

__global__ void parent(int *values) {
  // CHECK: parent on device 0 with warps of 32
  int device = -1, warp = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device);
  printf("parent on device %d with warps of %d\n", device, warp);

  // CHECK-NEXT: failed: 1, then cudaSuccess
  apply<<<1, 2048>>>(values, {});
  bool failed = cudaPeekAtLastError() != cudaSuccess && cudaGetLastError() != cudaSuccess;
  printf("failed: %d, then %s\n", failed, cudaGetErrorName(cudaGetLastError()));

  show<<<1, 1, 0, cudaStreamTailLaunch>>>(values);
  cudaStream_t first, second;
  cudaEvent_t done;
  int *scratch;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  cudaMalloc(&scratch, sizeof(int));
  apply<<<1, 1, 0, first>>>(values, {1, 2});
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  apply<<<1, 1, 0, second>>>(values, {1, 10});
  cudaMemcpyAsync(scratch, values, sizeof(int), cudaMemcpyDeviceToDevice, second);
  cudaMemcpyAsync(values + 1, scratch, sizeof(int), cudaMemcpyDeviceToDevice, second);
  release<<<1, 1, 0, second>>>(scratch);
  cudaMemsetAsync(values + 2, 0xff, sizeof(int), cudaStreamFireAndForget);
  // CHECK-NEXT: packed 7 0.5
  struct Packed { char number; double real; };
  *(Packed *)(scratch = (int *)cudaGetParameterBufferV2((void *)packed, 1, 1, 0)) = {7, 0.5};
  cudaLaunchDeviceV2(scratch, second);
  cudaEventDestroy(done);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  // CHECK-NEXT: values 30 30 -1
}

__global__ void countDown(int left) {
  if (left > 0) countDown<<<1, 1, 0, cudaStreamTailLaunch>>>(left - 1);
  // CHECK-NEXT: the chain ends
  else printf("the chain ends\n");
}

int main() {
  int *values;
  cudaMalloc(&values, 3 * sizeof(int));
  cudaMemset(values, 0, 3 * sizeof(int));
  parent<<<1, 1>>>(values);
  countDown<<<1, 1>>>(50000);
  // CHECK-NEXT: host: cudaSuccess cudaSuccess
  cudaError_t status = cudaDeviceSynchronize();
  printf("host: %s %s\n", cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()));
}
