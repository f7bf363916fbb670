// The runtime's appetite for memory and processor time is bounded.
// RUN: gpucc -o %t %s
// RUN: %t | FileCheck %s
// RUN: %t flood 2>&1 | tail -n 3 | FileCheck %s --check-prefix=FLOOD
#include <cstdio>
#include <fstream>
#include <string>
#include <sys/resource.h>
#include <unistd.h>

__global__ void hello() { printf("hello\n"); }
__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void flood(int lines) {
  for (int line = 0; line < lines; line++) printf("%0200d\n", line);
}

long peakKiB() {
  std::ifstream status("/proc/self/status");
  long kib = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:") status >> kib;
  return kib;
}

// Whether doing much more of the same leaves the peak where it was.
template <class Step> bool isFlat(Step step) {
  for (int i = 0; i < 50000; i++) step(i);
  long before = peakKiB();
  for (int i = 0; i < 1000000; i++) step(i);
  return cudaDeviceSynchronize() == cudaSuccess && peakKiB() - before < 4096;
}

// Whether some stretch passes in which no thread but this one wakes.
bool comesToRest() {
  for (int attempt = 0; attempt < 50; attempt++) {
    rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    usleep(200000);
    getrusage(RUSAGE_SELF, &after);
    auto micros = [](rusage &of) { return (of.ru_utime.tv_sec + of.ru_stime.tv_sec) * 1000000 + of.ru_utime.tv_usec + of.ru_stime.tv_usec; };
    if (after.ru_nvcsw - before.ru_nvcsw <= 1 && micros(after) - micros(before) < 1000) return true;
  }
  return false;
}

int main(int argc, char **) {
  if (argc > 1) {
    flood<<<1, 1>>>(500000);
    cudaDeviceSynchronize();
    printf("100 MB of output took under 40 MB: %d\n", peakKiB() < 40 * 1024);
    // FLOOD: took under 40 MB: 1
    return 0;
  }

  hello<<<2, 64>>>();
  cudaDeviceSynchronize();
  printf("under 25 MB: %d\n", peakKiB() < 25000);
  // CHECK: under 25 MB: 1

  int *total, *other, launches;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  printf("launches: %d\n", isFlat([&](int) { count<<<1, 1>>>(total); }));
  cudaMemcpy(&launches, total, sizeof launches, cudaMemcpyDeviceToHost);
  printf("%d ran\n", launches);
  // CHECK: launches: 1
  // CHECK: 1050000 ran

  printf("allocations: %d\n", isFlat([&](int i) {
    cudaMalloc(&other, 1 + i % 5000 * 61);
    cudaMemsetAsync(other, 0, 1);
    i % 2 ? cudaFree(other) : cudaFreeAsync(other, 0);
  }));
  // CHECK: allocations: 1

  size_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), available, capacity;
  cudaMemGetInfo(&available, &capacity);
  puts(cudaGetErrorName(cudaMalloc(&other, installed)));
  puts(cudaGetErrorName(cudaMallocManaged(&other, installed)));
  puts(cudaGetErrorName(cudaMalloc(&other, available)));
  puts(cudaGetErrorName(cudaMallocHost(&other, 1 << 20)));
  // CHECK-NEXT: cudaErrorMemoryAllocation
  // CHECK-NEXT: cudaErrorMemoryAllocation
  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: cudaErrorMemoryAllocation

  printf("idle: %d\n", comesToRest());
  // CHECK: idle: 1
}
