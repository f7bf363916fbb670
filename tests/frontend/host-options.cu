// Options for the host compiler reach host code and leave kernels alone.
// REQUIRES: x86_64
// RUN: gpucc -O2 -Xcompiler -fopenmp,-ffast-math,-fstack-protector-all,-Wall,-Werror,-fno-gcse,-ftree-loop-im -o %t %s 2>&1 | count 0
// RUN: %t | FileCheck %s
// RUN: not gpucc -c -Xcompiler -fbogus -o %t.o %s 2>&1 | FileCheck %s --check-prefix=BOGUS
// BOGUS: error: host compiler option '-fbogus' is not supported
// RUN: gpucc -M -Xcompiler -fabi-version=11,-fno-var-tracking,-mno-avx256-split-unaligned-load -o %t.d %s 2>&1 | count 0
// RUN: gpucc -c -Xcompiler -fno-gnu-unique,-ftime-report -x cu -o %t.o /dev/null 2>&1 | FileCheck %s --check-prefix=IGNORED
// IGNORED-COUNT-2: warning: host compiler option '{{.*}}' has no effect on GPU sources
// RUN: for option in -fabi-version=2 -fsingle-precision-constant -funsigned-bitfields -mno-ieee-fp; do \
// RUN:   not gpucc -c -Xcompiler $option -o %t.o %s 2>&1 | grep -q "'$option' is not supported" || exit; done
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
  // Dotted words do not make this PTX, whose constraint "d" means another thing.
  int inEdx;
  asm volatile("jmp .Lover.it%=; .Lover.it%=: movl $5, %%edx # see foo.bar" : "=d"(inEdx));
  std::cout << threads << ' ' << out[0] + out[1] + out[2] << ' ' << inEdx << '\n';
}
// CHECK: 3 3 5
