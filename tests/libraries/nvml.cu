// NVML describes the runtime's devices, with the statuses that a GPU's gives.
// RUN: gpucc -o %t %s -lnvidia-ml
// RUN: env GPUCC_DEVICES=2 %t | FileCheck %s
#include <cstdio>
#include <nvml.h>
#include <sys/wait.h>
#include <unistd.h>

int main() {
  unsigned count = 0, index = 0, degrees;
  char text[96];
  nvmlDevice_t device, found;
  printf("%s\n", nvmlErrorString(nvmlDeviceGetCount(&count)));
  // CHECK: Uninitialized
  nvmlInit();
  nvmlDeviceGetCount(&count);
  printf("%u %d %d %d\n", count, nvmlDeviceGetHandleByIndex(2, &device), nvmlSystemGetDriverVersion(text, 3),
         nvmlDeviceGetHandleByPciBusId("0000:7f:1f.0", &device));
  // CHECK-NEXT: 2 2 7 6

  nvmlDeviceGetHandleByIndex(1, &device);
  nvmlDeviceGetUUID(device, text, sizeof text);
  nvmlDeviceGetHandleByUUID(text, &found);
  nvmlDeviceGetIndex(found, &index);
  nvmlPciInfo_t pci;
  nvmlDeviceGetPciInfo(device, &pci);
  nvmlDeviceGetHandleByPciBusId(pci.busId, &found);
  nvmlDeviceGetName(device, text, sizeof text);
  printf("%u %d %s\n", index, found == device, text);
  // CHECK-NEXT: 1 1 gpucc CPU device

  nvmlMemory_t memory;
  nvmlDeviceGetMemoryInfo(device, &memory);
  // Unlike a call of CUDA, none of this keeps a forked child from using CUDA.
  if (fork() == 0)
    _exit(cudaFree(nullptr));
  int status;
  wait(&status);
  printf("child %d\n", status);
  // CHECK-NEXT: child 0
  int current;
  cudaGetDevice(&current);
  printf("%d %d %d\n", memory.total > 0 && memory.free + memory.used == memory.total, current, cudaGetLastError());
  // CHECK-NEXT: 1 0 0
  printf("%s\n", nvmlErrorString(nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &degrees)));
  // CHECK-NEXT: Not Supported
  printf("%d", nvmlShutdown());
  printf(" %d\n", nvmlShutdown());
  // CHECK-NEXT: 0 1
}
