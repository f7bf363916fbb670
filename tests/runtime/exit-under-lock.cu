// A signal handler can exit whichever lock its thread has just taken, although
// the profile and the checker's reports are written at exit.
// RUN: gpucc -arch=sm_89 -Xlinker --wrap=pthread_mutex_lock -o %t %s
// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s --check-prefixes=PROFILE,CHECK
// RUN: gpucc -arch=sm_89 -Xlinker --wrap=pthread_mutex_lock --exec=fiber -o %t %s
// RUN: env GPUCC_PROFILE=1 %t 2>&1 | FileCheck %s --check-prefixes=PROFILE,CHECK
// RUN: gpucc -arch=sm_89 -Xlinker --wrap=pthread_mutex_lock --check -o %t %s
// RUN: env GPUCC_CHECK=sarif=%t.sarif %t 2>&1 | FileCheck %s --check-prefixes=FINDING,CHECK
// PROFILE: gpucc: profile
// FINDING: --check found 1 error
// CHECK: exited under {{[1-9][0-9]*}} locks
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int NeverInterrupted = 77;
thread_local int locksLeft = 0;

extern "C" int __real_pthread_mutex_lock(pthread_mutex_t *);
extern "C" int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex) {
  int status = __real_pthread_mutex_lock(mutex);
  if (locksLeft > 0 && --locksLeft == 0) raise(SIGUSR1);
  return status;
}

// The index lies in the padding of the allocation, where only the checker minds.
__global__ void store(int *to, int index) { to[index] = 1; }

[[noreturn]] void exitUnderLock(int number) {
  alarm(120);
  signal(SIGUSR1, [](int) { exit(0); });
  int *data;
  cudaMallocManaged(&data, sizeof(int));
  store<<<1, 1>>>(data, 0);
  cudaDeviceSynchronize();
  locksLeft = number;
  store<<<1, 1>>>(data, 1);
  cudaDeviceSynchronize();
  *data = 2;
  _exit(NeverInterrupted);
}

int main() {
  for (int number = 1;; number++) {
    if (fork() == 0) exitUnderLock(number);
    int status;
    wait(&status);
    if (!WIFEXITED(status)) return printf("stuck under lock %d\n", number), 1;
    if (WEXITSTATUS(status) == NeverInterrupted) return printf("exited under %d locks\n", number - 1), 0;
  }
}
