// A signal handler ends the program from inside a CUDA call. Another thread goes on launching kernels
// until after the destructors of TBB.
// RUN: %{both-modes}
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <unistd.h>

__global__ void wait(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

static pthread_t mainThread;
static void interruptMainThread(void *) {
  usleep(100000);
  pthread_kill(mainThread, SIGUSR1);
  pause();
}

// Streams are flushed last of all.
static ssize_t writeSlowly(void *, const char *text, size_t size) {
  usleep(200000);
  return write(STDOUT_FILENO, text, size);
}

int main() {
  // CHECK: flushed
  fputs("flushed\n", fopencookie(nullptr, "w", {nullptr, writeSlowly, nullptr, nullptr}));
  mainThread = pthread_self();
  signal(SIGUSR1, [](int) { exit(0); });
  cudaStream_t blocked, busy;
  cudaStreamCreate(&blocked);
  cudaStreamCreate(&busy);
  std::thread([=] {
    for (;; usleep(5000)) {
      wait<<<64, 1, 0, busy>>>(100000);
      cudaStreamSynchronize(busy);
    }
  }).detach();
  cudaLaunchHostFunc(blocked, interruptMainThread, nullptr);
  cudaStreamSynchronize(blocked);
  return 1;
}
