// What the host asks for: the edges of graphs, host functions, and the status of calls.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <atomic>

__global__ void fill(int *to) { *to = 1; }
// CHECK: host.cu:[[#@LINE+2]]: error: race: read {{.*}} in kernel copy
// CHECK-NEXT: in kernel fill{{.*}}: no path of the graph's edges orders the two
__global__ void copy(int *to, const int *from) { *to = *from; }
__global__ void await(volatile int *flag, int *to, const int *from) {
  while (*flag == 0) {}
  *to = *from;
}
template <int> __global__ void idle() {}

void graphs(bool right, int *device, int *pinned, cudaStream_t first, cudaStream_t second) {
  cudaEvent_t event;
  cudaGraph_t captured, outer;
  cudaGraphExec_t executable;
  cudaEventCreate(&event);
  auto order = [&](cudaStream_t earlier, cudaStream_t later) {
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event);
  };
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  order(first, second);
  fill<<<1, 1, 0, first>>>(device);
  fill<<<1, 1, 0, second>>>(device + 2);
  if (right) order(first, second);
  copy<<<1, 1, 0, second>>>(device + 1, device);
  order(second, first);
  cudaStreamEndCapture(first, &captured);

  cudaGraphNode_t child, empty, download;
  cudaGraphCreate(&outer, 0);
  cudaGraphAddChildGraphNode(&child, outer, nullptr, 0, captured);
  cudaGraphAddEmptyNode(&empty, outer, &child, 1);
  cudaGraphAddMemcpyNode1D(&download, outer, &empty, right, pinned, device + 1, 4, cudaMemcpyDeviceToHost);
  cudaGraphInstantiate(&executable, outer);
  // CHECK: host.cu:[[#@LINE+3]]: error: missing-sync: this graph lacks an edge between kernel fill and kernel copy
  // CHECK: host.cu:[[#@LINE+2]]: error: missing-sync: read of offset 4 {{.*}} by a copy
  for (int i = 0; i < 3; i++)
    cudaGraphLaunch(executable, first);
  fill<<<1, 1, 0, first>>>(device + 2);
  cudaStreamSynchronize(first);
  ++*pinned;
}

void hostFunctions(int *device, int *pinned, cudaStream_t first, cudaStream_t second) {
  std::atomic<bool> done{false};
  cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost, first);
  cudaLaunchHostFunc(first, [](void *flag) { *(std::atomic<bool> *)flag = true; }, &done);
  while (!done) {}
  pinned[1] = pinned[0] = pinned[0] * 0;

  cudaMemsetAsync(device, 0, 4, first);
  cudaLaunchHostFunc(first, [](void *flag) { *(volatile int *)flag = 1; }, pinned + 1);
  await<<<1, 1, 0, second>>>(pinned + 1, device + 1, device);
  cudaDeviceSynchronize();
}

int statuses(bool right, int *device) {
  void *huge;
  if (cudaMalloc(&huge, size_t(1) << 60) == cudaSuccess) return 1;
  idle<0><<<0, 1>>>();
  cudaPeekAtLastError();
  // CHECK: host.cu:[[#@LINE+1]]: error: ignored-error: the launch of idle<1> fails with cudaError{{.*}}, and nothing reads its status or the last error
  idle<1><<<1, 4096>>>();
  // CHECK: host.cu:[[#@LINE+1]]: error: ignored-error: cudaMemset fails with cudaErrorInvalidValue
  cudaError_t status = cudaMemset(device, 0, 4096);
  status = cudaDeviceSynchronize();
  if (right) cudaGetLastError();
  return status;
}

int main(int argc, char **) {
  bool right = argc > 1;
  int *device, *pinned;
  cudaStream_t first, second;
  cudaMalloc(&device, 12);
  cudaMallocHost(&pinned, 8);
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  graphs(right, device, pinned, first, second);
  hostFunctions(device, pinned, first, second);
  int status = statuses(right, device);
  cudaDeviceReset();
  return status;
}
