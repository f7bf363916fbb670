// The runtime in a program that handles signals.
// RUN: %{both-modes}
#include "recorded/show.h"
#include <csetjmp>
#include <csignal>
#include <sys/time.h>

__global__ void store(int *to) { *to = 1; }
__global__ void spin(volatile int *flag) {
  while (*flag == 0) {
  }
}
__device__ __noinline__ int descend(volatile int *depth) { return *depth < 0 ? 0 : descend(depth) + *depth; }
__global__ void overflow(int *depth) { *depth = descend(depth); }

int *memory;
void runKernel() {
  store<<<1, 1>>>(memory = zeros());
  cudaDeviceSynchronize();
}
void exitSoon(void (*handler)(int)) {
  signal(SIGALRM, handler);
  itimerval soon = {{}, {0, 20000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
}

// CHECK: == exitDuringKernel
// CHECK-NEXT: cudaFree(memory) -> cudaErrorCudartUnloading
void exitDuringKernel() {
  memory = zeros();
  atexit([] { SHOW(cudaFree(memory)); });
  spin<<<64, 32>>>(memory);
  exitSoon([](int) { exit(0); });
  cudaDeviceSynchronize();
}

// CHECK-NEXT: == resetAndExitDuringCalls
void resetAndExitDuringCalls() {
  exitSoon([](int) {
    cudaDeviceReset();
    exit(0);
  });
  while (true)
    cudaFree(zeros());
}

// The runtime's threads do not take a signal that the program waits for.
// CHECK-NEXT: == waitForSignal
// CHECK-NEXT: received == SIGTERM = 1
void waitForSignal() {
  cudaLaunchHostFunc(0, [](void *) {}, nullptr);
  runKernel();
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &wanted, nullptr);
  kill(getpid(), SIGTERM);
  int received = 0;
  sigwait(&wanted, &received);
  VALUE(received == SIGTERM);
}

// A handler that the program installs later still gets the host's faults, and
// may pass them on to the one before it. It never gets a kernel's.
// CHECK-NEXT: == chainedHandlers
// CHECK-NEXT: first 100, second 50
// CHECK-NEXT: cudaDeviceSynchronize() -> cudaErrorIllegalAddress
sigjmp_buf recovery;
struct sigaction saved;
int firstCalls, secondCalls;
void faultOnHost() {
  if (!sigsetjmp(recovery, 1))
    *(volatile int *)8 = 1;
}
void chainedHandlers() {
  signal(SIGSEGV, [](int) { firstCalls++, siglongjmp(recovery, 1); });
  runKernel();
  struct sigaction second = {};
  second.sa_flags = SA_SIGINFO;
  second.sa_sigaction = [](int number, siginfo_t *info, void *context) {
    secondCalls++;
    saved.sa_sigaction(number, info, context);
  };
  for (int test = 0; test < 50; test++) {
    sigaction(SIGSEGV, &second, &saved);
    runKernel();
    faultOnHost();
    sigaction(SIGSEGV, &saved, nullptr);
    runKernel();
    faultOnHost();
  }
  printf("first %d, second %d\n", firstCalls, secondCalls);
  sigaction(SIGSEGV, &second, &saved);
  store<<<1, 1>>>(nullptr);
  SHOW(cudaDeviceSynchronize());
}

// However quickly the launches follow each other.
// CHECK-NEXT: == replacedBetweenQuickLaunches
// CHECK-NEXT: missed = 0
void replacedBetweenQuickLaunches() {
  memory = zeros();
  struct sigaction mine = {}, found;
  mine.sa_handler = [](int) { _exit(3); };
  int missed = 0;
  for (int test = 0; test < 20000; test++) {
    for (int launch = 0; launch < 5; launch++) {
      if (launch == 4)
        sigaction(SIGSEGV, &mine, nullptr);
      store<<<1, 1>>>(memory);
      cudaDeviceSynchronize();
    }
    missed += !sigaction(SIGSEGV, nullptr, &found) && found.sa_handler == mine.sa_handler;
  }
  VALUE(missed);
}

// CHECK-NEXT: == stackTakenAway
// CHECK-NEXT: cudaDeviceSynchronize() -> cudaErrorIllegalAddress
void stackTakenAway() {
  runKernel();
  stack_t none = {nullptr, SS_DISABLE, 0};
  sigaltstack(&none, nullptr);
  signal(SIGSEGV, signal(SIGSEGV, SIG_DFL));
  overflow<<<1, 1>>>(zeros());
  SHOW(cudaDeviceSynchronize());
}

// CHECK-NEXT: == allBlocked
// CHECK-NEXT: cudaDeviceSynchronize() -> cudaErrorIllegalAddress
// CHECK-NOT: wait status
void allBlocked() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  store<<<1, 1>>>(nullptr);
  SHOW(cudaDeviceSynchronize());
}

int main() {
  SCENARIO(exitDuringKernel);
  SCENARIO(resetAndExitDuringCalls);
  SCENARIO(waitForSignal);
  SCENARIO(chainedHandlers);
  SCENARIO(replacedBetweenQuickLaunches);
  SCENARIO(stackTakenAway);
  SCENARIO(allBlocked);
}
