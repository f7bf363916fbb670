// Options for the host compiler reach host code and leave kernels alone.
// RUN: gpucc -O2 -Xcompiler -fopenmp,-ffast-math,-fstack-protector-all,-Wall,-Werror,-fno-gcse,-ftree-loop-im -o %t %s 2>&1 | count 0
// RUN: %t | FileCheck %s
// RUN: not gpucc -c -Xcompiler -fbogus -o %t.o %s 2>&1 | FileCheck %s --check-prefix=BOGUS
// BOGUS: error: host compiler option '-fbogus' is not supported
#include <bits/stdc++.h>
#include <error.h>
#include <omp.h>

__global__ void kernel(int *out, float big) { *out = (big + 1) - big == 0; }

// Only Clang would warn that the divisor is rounded.
float uniform() { return (float)rand() / RAND_MAX; }

int main() {
  int *out, threads = 0;
  cudaMallocManaged(&out, 3 * sizeof(int));
#pragma omp parallel num_threads(3) reduction(+ : threads)
  {
    kernel<<<1, 1>>>(out + omp_get_thread_num(), 1e30f);
    ++threads;
  }
  cudaDeviceSynchronize();
  asm volatile("" : "+r"(threads) : : "memory");
  std::cout << threads << ' ' << out[0] + out[1] + out[2] << '\n';
}
// CHECK: 3 3
