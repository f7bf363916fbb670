// What the recorded programs share.
#pragma once
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#define SHOW(call) printf("%s -> %s\n", #call, cudaGetErrorName(call))
#define VALUE(expression)                                                      \
  printf("%s = %lld\n", #expression, (long long)(expression))

// Each scenario gets a process of its own, and so a fresh runtime.
#define SCENARIO(function) runAlone(#function, function)
inline void runAlone(const char *name, void (*scenario)()) {
  printf("== %s\n", name);
  fflush(stdout);
  if (fork() == 0) {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    alarm(60);
    scenario();
    exit(0);
  }
  int status;
  wait(&status);
  if (status != 0)
    printf("wait status %d\n", status);
}

// Holds up a stream until the gate opens, or for five seconds at most.
inline std::atomic<bool> gateOpen;
inline void waitForGate(void *) {
  for (int i = 0; i < 5000 && !gateOpen; i++)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

inline int valueAt(const int *dev) {
  int value = -1;
  cudaMemcpy(&value, dev, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

inline int *zeros(size_t count = 1) {
  int *dev;
  cudaMalloc(&dev, count * sizeof(int));
  cudaMemset(dev, 0, count * sizeof(int));
  cudaDeviceSynchronize();
  return dev;
}

inline cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

inline cudaEvent_t newEvent() {
  cudaEvent_t event;
  cudaEventCreate(&event);
  return event;
}
