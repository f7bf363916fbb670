// Streams, host functions, launches, limits and failed kernels.
#include "show.h"
#include <cuda_profiler_api.h>

__global__ void add(int *value, int amount) { *value += amount; }
__global__ void __launch_bounds__(128) bounded(char, double, int *) {}
__global__ void await(volatile int *flag) { while (!*flag) {} }
__global__ void store(int *to) { *to = 1; }
__global__ void trap() { __trap(); }
__global__ void allocate() { free(malloc(16)); }
__device__ __noinline__ int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth ? descend(depth - 1) + frame[depth % 64] : 0;
}
__global__ void overflow(int *out, int depth) { *out = descend(depth); }
void notKernel() {}

void attributes() {
  cudaStream_t stream;
  int least, greatest, priority;
  unsigned flags;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  printf("priorities %d to %d\n", least, greatest);
  cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100);
  cudaStreamGetPriority(stream, &priority);
  VALUE(priority);
  cudaStreamGetFlags(cudaStreamPerThread, &flags);
  VALUE(flags);
  cudaLaunchAttributeValue value{};
  value.syncPolicy = cudaSyncPolicyYield;
  SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
  SHOW(cudaStreamGetAttribute(stream, cudaLaunchAttributeCooperative, &value));
  SHOW(cudaStreamDestroy(0));
  SHOW(cudaStreamDestroy(cudaStreamPerThread));
  SHOW(cudaStreamWaitEvent(stream, nullptr));
  SHOW(cudaStreamWaitEvent(stream, newEvent(), 8));
  SHOW(cudaLaunchHostFunc(stream, nullptr, nullptr));
  SHOW(cudaEventDestroy(nullptr));
  SHOW(cudaEventElapsedTime(nullptr, newEvent(), newEvent()));
  SHOW(cudaProfilerStart());
  SHOW(cudaProfilerStop());
}

void whoWaitsForTheLegacyStream() {
  int *dev = zeros(2);
  cudaStream_t blocking = newStream(), free = newStream(cudaStreamNonBlocking);
  cudaEvent_t event = newEvent();
  add<<<1, 1>>>(dev, 1);
  cudaLaunchHostFunc(0, waitForGate, nullptr);
  SHOW(cudaStreamQuery(blocking));
  SHOW(cudaMemset(dev, 0, 4));
  SHOW(cudaMemcpy(dev + 1, dev, 4, cudaMemcpyDeviceToDevice));
  SHOW(cudaStreamQuery(0));
  add<<<1, 1, 0, cudaStreamPerThread>>>(dev, 2);
  SHOW(cudaStreamQuery(cudaStreamPerThread));
  cudaEventRecord(event, cudaStreamPerThread);
  cudaStreamWaitEvent(free, event);
  SHOW(cudaEventDestroy(event));
  add<<<1, 1, 0, free>>>(dev, 4);
  SHOW(cudaStreamQuery(free));
  SHOW(cudaStreamDestroy(free));
  gateOpen = true;
  cudaDeviceSynchronize();
  VALUE(valueAt(dev));
}

void hostFunctionsOfTwoStreams() {
  static std::atomic<bool> ran;
  cudaLaunchHostFunc(newStream(), waitForGate, nullptr);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  cudaLaunchHostFunc(newStream(), [](void *) { ran = true; }, nullptr);
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  VALUE(ran);
  gateOpen = true;
  cudaDeviceSynchronize();
  VALUE(ran);
}

void callsInHostFunctions() {
  cudaLaunchHostFunc(0, [](void *) {
    int *dev, number;
    SHOW(cudaGetDevice(&number));
    SHOW(cudaMalloc(&dev, 4));
    SHOW(cudaStreamQuery(0));
    SHOW(cudaDeviceSynchronize());
  }, nullptr);
  SHOW(cudaDeviceSynchronize());
}

void kernelWaitsForLaterKernel() {
  int *flag = zeros(2);
  store<<<1, 1>>>(flag + 1);  // loads the kernel before anything is held up
  cudaDeviceSynchronize();
  await<<<1, 1, 0, newStream()>>>(flag);
  store<<<1, 1, 0, newStream()>>>(flag);
  SHOW(cudaDeviceSynchronize());
}

void launches() {
  int *dev = zeros(), amount = 3, blocks, size;
  void *arguments[] = {&dev, &amount};
  size_t offset, bytes;
  const char *name;
  cudaFuncAttributes about;
  SHOW(cudaLaunchKernel(add, 1, 1, arguments));
  SHOW(cudaLaunchKernel((void *)nullptr, 1, 1, arguments));
  SHOW(cudaLaunchKernel(notKernel, 1, 1, arguments));
  SHOW(cudaFuncGetAttributes(&about, notKernel));
  SHOW(cudaLaunchCooperativeKernel(add, 1, 1, arguments));
  SHOW(cudaLaunchCooperativeKernel(add, 1 << 20, 1, arguments));
  cudaLaunchConfig_t config{1, 1};
  SHOW(cudaLaunchKernelEx(&config, add, dev, char(10)));
  VALUE(valueAt(dev));
  bounded<<<1, 129>>>(0, 0, dev);
  SHOW(cudaGetLastError());
  SHOW(cudaFuncGetAttributes(&about, bounded));
  printf("%d threads, %d dynamic bytes, carveout %d\n", about.maxThreadsPerBlock, about.maxDynamicSharedSizeBytes, about.preferredShmemCarveout);
  SHOW(cudaFuncGetName(&name, bounded));
  puts(name);
  SHOW(cudaFuncGetParamInfo((void *)bounded, 1, &offset, &bytes));
  printf("offset %zu, size %zu\n", offset, bytes);
  SHOW(cudaFuncGetParamInfo((void *)bounded, 3, &offset, &bytes));
  SHOW(cudaFuncSetAttribute(add, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
  SHOW(cudaFuncSetCacheConfig(add, cudaFuncCachePreferL1));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 0, 0));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 2048, 0));
  VALUE(blocks);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 256, 0));
  VALUE(blocks > 0);
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 32, 60000));
  VALUE(blocks > 0);
  SHOW(cudaOccupancyMaxPotentialBlockSize(&blocks, &size, bounded));
  VALUE(size);
}

void devices() {
  size_t value;
  unsigned flags;
  int number;
  char bus[32];
  cudaGetDeviceFlags(&flags);
  VALUE(flags);
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  cudaGetDeviceFlags(&flags);
  VALUE(flags);
  SHOW(cudaSetDevice(-1));
  SHOW(cudaDeviceGetAttribute(&number, cudaDeviceAttr(9999), 0));
  SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
  SHOW(cudaDeviceCanAccessPeer(&number, 0, 0));
  VALUE(number);
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaDeviceDisablePeerAccess(0));
  SHOW(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  SHOW(cudaDeviceGetByPCIBusId(&number, bus));
  VALUE(number);
  for (int limit : {0, 2, 3, 4, 5, 99}) {
    value = 0;
    cudaError_t error = cudaDeviceGetLimit(&value, cudaLimit(limit));
    printf("limit %d: %s, %zu\n", limit, cudaGetErrorName(error), value);
  }
  SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4090));
  cudaDeviceGetLimit(&value, cudaLimitStackSize);
  VALUE(value);
  SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
  SHOW(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4));
  allocate<<<1, 1>>>();
  cudaDeviceSynchronize();
  SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
}

void afterFailure() {
  int *dev = zeros(), number;
  size_t available;
  cudaDeviceProp properties;
  cudaPointerAttributes pointer;
  cudaEvent_t event = newEvent();
  cudaStream_t stream = newStream();
  store<<<1, 1>>>(dev);
  cudaLaunchHostFunc(0, waitForGate, nullptr);
  store<<<1, 1>>>((int *)0x1000);
  cudaLaunchHostFunc(0, [](void *) { puts("the host function ran"); }, nullptr);
  static std::atomic<int> told;
  cudaStreamAddCallback(0, [](cudaStream_t, cudaError_t status, void *) { told = status; }, nullptr, 0);
  gateOpen = true;
  SHOW(cudaDeviceSynchronize());
  for (int i = 0; i < 2000 && !told; i++) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  VALUE(told);
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaEventQuery(event));
  SHOW(cudaMemGetInfo(&available, &available));
  SHOW(cudaPointerGetAttributes(&pointer, dev));
  SHOW(cudaGetDevice(&number));
  SHOW(cudaSetDevice(0));
  SHOW(cudaGetDeviceProperties(&properties, 0));
  SHOW(cudaEventDestroy(event));
  SHOW(cudaStreamDestroy(stream));
  SHOW(cudaFree(nullptr));
  SHOW(cudaDeviceReset());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&dev, 4));
  SHOW(cudaDeviceSynchronize());
}

void trapped() {
  trap<<<1, 1>>>();
  SHOW(cudaDeviceSynchronize());
}

void stackOverflow() {
  overflow<<<1, 1>>>(zeros(), 100000000);
  SHOW(cudaDeviceSynchronize());
}

int main() {
  SCENARIO(attributes);
  SCENARIO(whoWaitsForTheLegacyStream);
  SCENARIO(hostFunctionsOfTwoStreams);
  SCENARIO(callsInHostFunctions);
  SCENARIO(kernelWaitsForLaterKernel);
  SCENARIO(launches);
  SCENARIO(devices);
  SCENARIO(afterFailure);
  SCENARIO(trapped);
  SCENARIO(stackOverflow);
}
