// Printing the profile does not deliver a signal that the program has blocked.
// RUN: gpucc -arch=sm_89 -o %t %s
// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s
// RUN: env GPUCC_PROFILE=1 GPUCC_FIBERS=1 %t 2>&1 | FileCheck %s
// CHECK: gpucc: profile
#include <csignal>

__global__ void nothing() {}

int main() {
  nothing<<<1, 1>>>();
  cudaDeviceSynchronize();
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGPIPE);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
  raise(SIGPIPE);
}
