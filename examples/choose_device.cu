// Lists the devices and picks the one with the most multiprocessors.
#include "check.h"

int main() {
  int count, best = 0, mostProcessors = 0;
  check(cudaGetDeviceCount(&count));
  for (int device = 0; device < count; device++) {
    cudaDeviceProp properties;
    check(cudaGetDeviceProperties(&properties, device));
    printf("device %d: %s, capability %d.%d, %d multiprocessors, %zu MiB\n",
           device, properties.name, properties.major, properties.minor,
           properties.multiProcessorCount, properties.totalGlobalMem >> 20);
    if (properties.multiProcessorCount > mostProcessors) {
      mostProcessors = properties.multiProcessorCount;
      best = device;
    }
  }
  check(cudaSetDevice(best));
  printf("using device %d\n", best);
}
