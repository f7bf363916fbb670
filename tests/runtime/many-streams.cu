// Thousands of busy streams keep their order, in each way that ties them
// together. With an argument, it prints the times for that many.
// RUN: gpucc -o %t %s
// RUN: %t | FileCheck %s
// RUN: env GPUCC_THREADS=1 %t | FileCheck %s
#include "recorded/show.h"
#include <vector>

__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void takeTurn(int *total, int turn) { *total += *total == turn; }

int main(int argumentCount, char **arguments) {
  std::vector<cudaStream_t> streams(argumentCount > 1 ? atoi(arguments[1]) : 8000);
  for (cudaStream_t &each : streams)
    each = newStream();
  cudaEvent_t event = newEvent();
  int *total;
  cudaMallocManaged(&total, sizeof(int));

  // Holds all the work back until it is queued.
  auto run = [&](const char *name, auto issue) {
    auto start = std::chrono::steady_clock::now();
    *total = gateOpen = false;
    cudaLaunchHostFunc(0, waitForGate, nullptr);
    for (size_t turn = 0; turn < streams.size(); turn++)
      issue(streams[turn], turn);
    gateOpen = true;
    cudaStreamSynchronize(0);
    printf("%s: %d\n", name, *total);
    if (argumentCount > 1)
      printf("  %.3f s\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  };
  // CHECK: independent: 8000
  run("independent", [&](cudaStream_t in, int) { count<<<1, 1, 0, in>>>(total); });
  // CHECK: chained: 8000
  run("chained", [&](cudaStream_t in, int turn) {
    cudaStreamWaitEvent(in, event);
    takeTurn<<<1, 1, 0, in>>>(total, turn);
    cudaEventRecord(event, in);
  });
  // CHECK: through the default stream: 8000
  run("through the default stream", [&](cudaStream_t in, int turn) {
    takeTurn<<<1, 1, 0, turn % 4 ? in : 0>>>(total, turn);
    if (turn % 4)
      cudaStreamWaitEvent(streams[(turn + 1) % streams.size()], (cudaEventRecord(event, in), event));
  });
  // CHECK: host functions: 8000
  run("host functions", [&](cudaStream_t in, int) {
    cudaLaunchHostFunc(in, [](void *total) { ++*(int *)total; }, total);
  });
}
