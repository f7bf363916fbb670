// Kernels that LLVM has turned into PTX or NVVM IR give the results that they give from source, and are vectorised too.
// DEFINE: %{clang} = clang++-22 -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 -w %S/Inputs/kernels.cu
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{clang} -S -O2 -gline-tables-only -o optimized.ptx
// RUN: %{clang} -S -O0 -o plain.ptx
// RUN: %{clang} -S -O1 -emit-llvm -o optimized.ll
// RUN: gpucc -arch=sm_80 -o compare %s -lcuda
// RUN: %{toolkit}/libexec/gpucc-translate module --toolkit %{toolkit} --arch 80 --vectorize-at build --remarks optimized.ptx -o optimized.image 2>&1 | FileCheck %s
// RUN: %{toolkit}/libexec/gpucc-translate module --toolkit %{toolkit} --arch 80 optimized.ll -o nvvm.image
// RUN: ./compare optimized.image plain.ptx nvvm.image
// CHECK-COUNT-9: vectorised
#include "Inputs/kernels.cu"

#include <cstdio>
#include <cstring>
#include <cuda.h>

constexpr int Count = 512, Block = 128;

int main(int argc, char **argv) {
#define ROW(name) {#name, name}
  const struct {
    const char *name;
    void (*fromSource)(int *, const int *, int);
  } kernels[] = {ROW(integers), ROW(floats), ROW(sharedArrays), ROW(dynamicShared),     ROW(privateArrays),
                 ROW(warps),    ROW(calls),  ROW(variables),    ROW(vectorsAndSwitches)};
  int *in, *expected, *got, count = Count, wrong = 0;
  for (int **buffer : {&in, &expected, &got})
    cudaMallocManaged(buffer, Count * sizeof(int));
  for (unsigned i = 0, state = 1; i < Count; i++)
    in[i] = int(state = state * 1664525 + 1013904223) >> 3;

  for (int file = 1; file < argc; file++) {
    CUmodule module;
    if (cuModuleLoad(&module, argv[file]))
      return printf("%s does not load\n", argv[file]);
    for (auto [name, fromSource] : kernels) {
      memset(expected, 0, Count * sizeof(int));
      memset(got, 0, Count * sizeof(int));
      fromSource<<<Count / Block, Block, Block * sizeof(int)>>>(expected, in, Count);
      CUfunction kernel;
      void *arguments[] = {&got, &in, &count};
      if (cuModuleGetFunction(&kernel, module, name) ||
          cuLaunchKernel(kernel, Count / Block, 1, 1, Block, 1, 1, Block * sizeof(int), 0, arguments, nullptr) ||
          cudaDeviceSynchronize() || memcmp(got, expected, Count * sizeof(int)))
        wrong += printf("%s of %s is wrong\n", name, argv[file]);
    }
  }
  return wrong != 0;
}
