// RUN: gpucc -o %t %s
// RUN: env GPUCC_DEVICES=4 CUDA_VISIBLE_DEVICES=3,1,7,0 %t | FileCheck %s --check-prefix=CHOSEN
// CHOSEN: cudaSuccess: 0000:04:00.0=0 0000:02:00.0=1{{$}}

// Hiding every GPU is a way to get the CPU.
// RUN: for list in "" -1 5 GPU-1234; do \
// RUN:   env GPUCC_DEVICES=2 CUDA_VISIBLE_DEVICES=$list %t | FileCheck %s --check-prefix=ALL || exit 1; \
// RUN: done
// ALL: cudaSuccess: 0000:01:00.0=0 0000:02:00.0=1{{$}}

// A program may choose before its first call.
// RUN: env GPUCC_DEVICES=4 %t 3,1 | FileCheck %s --check-prefix=CHOSEN

// RUN: env GPUCC_DEVICES=0 CUDA_VISIBLE_DEVICES=0 %t | FileCheck %s --check-prefix=NONE
// NONE: cudaErrorNoDevice:{{$}}
// NONE-NEXT: last cudaErrorNoDevice, then cudaErrorNoDevice
#include <cstdio>
#include <cstdlib>

__device__ int registeredBeforeMain;

int main(int argumentCount, char **arguments) {
  if (argumentCount > 1)
    setenv("CUDA_VISIBLE_DEVICES", arguments[1], 1);
  int count = 0;
  printf("%s:", cudaGetErrorName(cudaGetDeviceCount(&count)));
  for (int device = 0, found = -1; device < count; device++) {
    char bus[16];
    cudaDeviceGetPCIBusId(bus, sizeof bus, device);
    cudaDeviceGetByPCIBusId(&found, bus);
    cudaMemcpyToSymbol(registeredBeforeMain, &found, sizeof found);
    printf(" %s=%d", bus, found);
  }
  printf("\nlast %s, ", cudaGetErrorName(cudaGetLastError()));
  printf("then %s\n", cudaGetErrorName(cudaGetLastError()));
}
