// The driver API follows --default-stream, by name and by look-up.
// RUN: gpucc -o %t %s -lcuda && %t | FileCheck %s --check-prefix=LEGACY
// RUN: gpucc --default-stream per-thread -o %t %s -lcuda && %t | FileCheck %s --check-prefix=OWN
// LEGACY: 600 600 600
// OWN: 0 0 0
#include "recorded/show.h"
#include <cuda.h>

int main() {
  cudaLaunchHostFunc(cudaStreamLegacy, waitForGate, nullptr);
  decltype(&cuStreamQuery) ofDriver, ofRuntime;
  cuGetProcAddress("cuStreamQuery", (void **)&ofDriver, 13000, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
  cudaGetDriverEntryPointByVersion("cuStreamQuery", (void **)&ofRuntime, 13000, cudaEnableDefault, nullptr);
  printf("%d %d %d\n", cuStreamQuery(nullptr), ofDriver(nullptr), ofRuntime(nullptr));
  gateOpen = true;
}
