// The order of device output, its bound, and what becomes of it at exit.
// RUN: for mode in vector fiber; do \
// RUN:   gpucc -arch=sm_89 --exec=$mode -o %t %s && \
// RUN:   %t order > %t.out && %t expected | diff - %t.out && \
// RUN:   %t forget 2> %t.err | count 0 && FileCheck %s --check-prefix=FORGET < %t.err && \
// RUN:   %t flood 2> %t.err | FileCheck %s --check-prefix=FLOOD && \
// RUN:   FileCheck %s --check-prefix=LOST < %t.err && \
// RUN:   %t formats | FileCheck %s --check-prefix=FORMATS --strict-whitespace || exit 1; \
// RUN: done
#include <cstdio>
#include <string>

__global__ void identify() { printf("block %d thread %d\n", blockIdx.x, threadIdx.x); }

// FORGET: warning: the output of 128 device printf calls was dropped{{.*}}cudaDeviceSynchronize()

// Of 100,000 lines the last 128 fit, whichever worker printed first.
// FLOOD-NOT: block 998
// FLOOD: block 998 thread 72
// FLOOD-COUNT-126: block 99
// FLOOD-NEXT: block 999 thread 99
// LOST: the first 99872 device printf calls was lost{{.*}}cudaLimitPrintfFifoSize

__global__ void formats(const char *null) {
  // FORMATS:[   42] [42   ] [3.14] [-1] [255] [18446744073709551615]
  printf("[%*d] [%*d] [%.*f] [%hhd] [%hhu] [%zu]\n", 5, 42, -5, 42, 2, 3.14159, 255, -1, ~size_t(0));
  // FORMATS-NEXT:(null) 0x10 100% %n %y 7 %
  printf("%s %p 100%% %n %y %d %", null, (void *)16, 7);
  // FORMATS-NEXT:-1
  printf("\n%d\n", printf(null, 0));
}

int main(int, char **argv) {
  std::string test = argv[1];
  if (test == "expected")
    for (int i = 0; i < 128; i++) printf("block %d thread %d\n", i / 64, i % 64);
  if (test == "order" || test == "forget") identify<<<2, 64>>>();
  if (test == "flood") {
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096);
    identify<<<1000, 100>>>();
  }
  if (test == "formats") formats<<<1, 1>>>(nullptr);
  if (test != "forget") cudaDeviceSynchronize();
}
