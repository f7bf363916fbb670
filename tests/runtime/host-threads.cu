// Beside the program's own TBB and OpenMP threads, each with its own default stream.
// RUN: gpucc --default-stream per-thread -Xcompiler -fopenmp -o %t %s -ltbb
// RUN: %t 2>&1 | FileCheck %s
// RUN: env CUDA_LAUNCH_BLOCKING=1 GPUCC_THREADS=1 %t 2>&1 | FileCheck %s
#include <atomic>
#include <cstdio>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <thread>

__global__ void count(int *total) { atomicAdd(total, 1); }

std::atomic<int> threadsRun;
void launchAndWait(int) {
  int *total, result = 0;
  cudaMallocAsync(&total, sizeof(int), 0);
  cudaMemset(total, 0, sizeof(int));
  count<<<100, 100>>>(total);
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  cudaFreeAsync(total, 0);
  threadsRun += result;
}

int main() {
  // The legacy stream would make the other threads wait for this one's.
  static std::atomic<bool> gateOpen;
  cudaLaunchHostFunc(0, [](void *) { while (!gateOpen) std::this_thread::sleep_for(std::chrono::milliseconds(1)); }, nullptr);
  std::thread([] {
    tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    tbb::parallel_for(0, 20, launchAndWait);
  }).join();
  gateOpen = true;

  tbb::parallel_for(0, 20, launchAndWait);
#pragma omp parallel for num_threads(4)
  for (int i = 0; i < 20; i++) launchAndWait(i);
  printf("%d\n", threadsRun.load());
  // CHECK-NOT: {{.}}
  // CHECK: 600000

  cudaMemPoolPtrExportData handle;
  fflush(stdout);
  puts(cudaGetErrorName(cudaMemPoolExportPointer(&handle, nullptr)));
  // CHECK-NEXT: cudaMemPoolExportPointer fails: the CPU runtime does not support sharing pools between processes
  // CHECK-NEXT: cudaErrorNotSupported

  char log[200];
  size_t size = sizeof log;
  cudaSetDevice(99);
  cudaLogsDumpToMemory(nullptr, log, &size, 0);
  puts(log);
  // CHECK-NEXT: cudaSetDevice returned cudaErrorInvalidDevice
}
