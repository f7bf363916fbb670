// Modules of PTX as people write them: calls of every kind, variables in each space, and a file saved on Windows.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: (printf '\357\273\277// caf\351\r\n'; sed 's/$/\r/' %S/Inputs/module-seeds/variables.ptx) > windows.ptx
// RUN: %{toolkit}/bin/ptxas -lineinfo -v -O3 --gpu-name=sm_80 %S/Inputs/module-seeds/functions.ptx -o functions.cubin
// RUN: gpucc -arch=sm_80 -o run %s -lcuda
// RUN: ./run calls functions.cubin variables windows.ptx | FileCheck %s
// RUN: env GPUCC_SPECIALIZE=always ./run calls functions.cubin variables windows.ptx | FileCheck %s
// CHECK: calls: 4 7 7 4 25 2 0 0
// CHECK: variables: 12 -2 40 11 5 6 7 8
// RUN: %{toolkit}/bin/ptxas --version | FileCheck %s --check-prefix=VERSION
// VERSION: release 13.0
#include <cstdio>
#include <cuda.h>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i += 2) {
    int *out, record[4] = {10, 20, 30, 40};
    cudaMallocManaged(&out, 8 * sizeof(int));
    cudaMemset(out, 0, 8 * sizeof(int));
    CUmodule module;
    CUfunction kernel;
    void *arguments[] = {&out, record};
    if (cuModuleLoad(&module, argv[i + 1]) || cuModuleGetFunction(&kernel, module, argv[i]) ||
        cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 16, 0, arguments, nullptr) || cuCtxSynchronize())
      return 1;
    printf("%s:", argv[i]);
    for (int word = 0; word < 8; word++)
      printf(" %d", out[word]);
    puts("");
  }
}
