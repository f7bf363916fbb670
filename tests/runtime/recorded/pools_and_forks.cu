// When pools give memory back, and what a forked child may call.
#include "show.h"

__global__ void nothing() {}

static void counters(const char *when, cudaMemPool_t pool) {
  unsigned long long reserved;
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved);
  printf("%s: reserved %llu\n", when, reserved);
}

static void poolCounters() {
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaStream_t stream = newStream(), other = newStream(cudaStreamNonBlocking);
  cudaEvent_t event = newEvent();
  void *p;
  auto allocate = [&] { cudaMallocAsync(&p, 1 << 20, stream); };
  allocate();
  counters("allocated", pool);
  cudaStreamSynchronize(stream);
  SHOW(cudaFree(p));
  counters("cudaFree", pool);
  cudaStreamSynchronize(stream);
  counters("stream synchronised", pool);
  cudaDeviceSynchronize();
  counters("device synchronised", pool);
  cudaMemPoolTrimTo(pool, 0);
  counters("trimmed", pool);

  allocate();
  cudaFreeAsync(p, stream);
  counters("cudaFreeAsync", pool);
  cudaStreamSynchronize(other);
  counters("other stream synchronised", pool);
  cudaStreamSynchronize(stream);
  counters("stream synchronised", pool);

  allocate();
  cudaFreeAsync(p, stream);
  cudaEventRecord(event, stream);
  cudaEventSynchronize(event);
  counters("event synchronised", pool);
  cudaDeviceSynchronize();
  counters("device synchronised", pool);

  allocate();
  cudaFreeAsync(p, stream);
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {
  }
  counters("stream polled", pool);
}

static void callsOfChild() {
  int value;
  cudaDeviceProp properties;
  void *p = nullptr;
  SHOW(cudaGetLastError());
  SHOW(cudaGetDeviceCount(&value));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetDevice(&value));
  SHOW(cudaSetDevice(0));
  SHOW(cudaRuntimeGetVersion(&value));
  SHOW(cudaDriverGetVersion(&value));
  SHOW(cudaGetDeviceProperties(&properties, 0));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
  SHOW(cudaMalloc(&p, 4));
  nothing<<<1, 1>>>();
  SHOW(cudaGetLastError());
  SHOW(cudaStreamSynchronize(nullptr));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(nullptr));
  SHOW(cudaDeviceReset());
  SHOW(cudaMalloc(&p, 4));
}

static void forkedChild() {
  int count;
  cudaGetDeviceCount(&count);
  SCENARIO(callsOfChild);
  SHOW(cudaFree(nullptr));
}

static void forkAfterVersion() {
  int value;
  cudaRuntimeGetVersion(&value);
  runAlone("after cudaRuntimeGetVersion", [] { SHOW(cudaFree(nullptr)); });
  cudaDriverGetVersion(&value);
  runAlone("after cudaDriverGetVersion", [] { SHOW(cudaFree(nullptr)); });
  cudaGetLastError();
  runAlone("after cudaGetLastError", [] { SHOW(cudaFree(nullptr)); });
  cudaGetDeviceCount(&value);
  runAlone("after cudaGetDeviceCount", [] { SHOW(cudaFree(nullptr)); });
}

int main() {
  SCENARIO(poolCounters);
  SCENARIO(forkedChild);
  SCENARIO(forkAfterVersion);
}
