// Flags and limits have their effect, or the call fails and says why.
// RUN: gpucc -rdc=true -o %t %s -lcuda
// RUN: %t 2>&1 | FileCheck %s
#include "recorded/show.h"
#include <cuda.h>
#include <gpucc/library_call.h>
#include <sys/mman.h>

__global__ void nothing(int) {}
__global__ void parent(int children) {
  for (int i = 0; i < children; i++)
    nothing<<<1, 1>>>(i);
}
__global__ void tails(int *refused) {
  for (int i = 0; i < 103; i++) {
    nothing<<<1, 1, 0, cudaStreamTailLaunch>>>(i);
    *refused += cudaGetLastError() == cudaErrorLaunchPendingCountExceeded;
  }
}
__device__ int variable;

// CHECK-LABEL: == attributes
// CHECK-NEXT: unanswered = 0
// CHECK-NEXT: value = 1
// CHECK-COUNT-7: cudaErrorInvalidValue
// CHECK-NEXT: cudaErrorInvalidDevice
void attributes() {
  int value, unanswered = 0;
  for (int attribute = 1; attribute < cudaDevAttrMax; attribute++)
    unanswered += cudaDeviceGetAttribute(&value, cudaDeviceAttr(attribute), 0) != cudaSuccess;
  VALUE(unanswered);
  cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER, 0);
  VALUE(value);
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrMax, 0));
  cudaLaunchAttribute unknown = {cudaLaunchAttributeID(99)};
  cudaLaunchConfig_t config = {1, 1, 0, nullptr, &unknown, 1};
  SHOW(cudaLaunchKernelEx(&config, nothing, 0));
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {zeros(), cudaCreateChannelDesc<float>(), 4};
  cudaTextureDesc sampler = {{}, cudaTextureFilterMode(5)};
  cudaTextureObject_t texture;
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
  cudaLaunchAttributeValue setting = {};
  setting.accessPolicyWindow = {zeros(), 4, 2};
  SHOW(cudaStreamSetAttribute(newStream(), cudaStreamAttributeAccessPolicyWindow, &setting));
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  void *arguments[] = {&value};
  cudaKernelNodeParams kernel = {(void *)nothing, 1, 1, 0, arguments};
  cudaGraphNode_t first, second;
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &kernel);
  cudaGraphAddKernelNode(&second, graph, nullptr, 0, &kernel);
  SHOW(cudaGraphKernelNodeSetAttribute(first, cudaLaunchAttributeProgrammaticEvent, &setting));
  cudaGraphEdgeData edge = {0, 0, 9};
  SHOW(cudaGraphAddDependencies(graph, &first, &second, &edge, 1));
  resource = {cudaResourceTypeArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&resource.res.array.array, &format, 16, 16);
  cudaResourceViewDesc smaller = {cudaResViewFormatUnsignedInt1, 8, 8};
  sampler = {};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampler, &smaller));
  SHOW(cudaDeviceGetByPCIBusId(&value, "0007:01:00.0"));
}

// CHECK-LABEL: == entryPoints
// CHECK-NEXT: legacy 600, per thread 0
// CHECK-NEXT: cuGetProcAddress({{.*}} = 1
// CHECK-NEXT: function == nullptr = 1
void entryPoints() {
  cudaLaunchHostFunc(0, waitForGate, nullptr);
  void *function;
  auto query = [&](int flags) {
    cuGetProcAddress("cuStreamQuery", &function, 13000, flags, nullptr);
    return ((decltype(&cuStreamQuery))function)(nullptr);
  };
  printf("legacy %d, per thread %d\n", query(CU_GET_PROC_ADDRESS_DEFAULT), query(CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM));
  gateOpen = true;
  VALUE(cuGetProcAddress("cuMemAlloc", &function, 13000, 8, nullptr));
  cuGetProcAddress("cuMemAllocAsync", &function, 11000, 0, nullptr);
  VALUE(function == nullptr);
}

// CHECK-LABEL: == contexts
// CHECK-NEXT: does not support contexts on part of a device
// CHECK-NEXT: = 801
// CHECK-NEXT: cuMemFree(address) = 1
// CHECK-NEXT: cudaFree(kept) -> cudaSuccess
void contexts() {
  CUcontext context;
  CUdeviceptr address;
  CUctxCreateParams part = {nullptr, 1};
  cuInit(0);
  VALUE(cuCtxCreate(&context, &part, 0, 0));
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuMemAlloc(&address, 4);
  cuDevicePrimaryCtxRelease(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  VALUE(cuMemFree(address));
  int *kept = zeros();
  cuDevicePrimaryCtxRelease(0);
  SHOW(cudaFree(kept));
}

// CHECK-LABEL: == copies
// CHECK-NEXT: valueAt(to) = 1
// CHECK-NEXT: cudaStreamQuery(0) -> cudaSuccess
// CHECK-NEXT: cudaErrorInvalidValue
void copies() {
  int *from, *to = zeros();
  cudaMallocHost(&from, sizeof(int));
  *from = 1;
  cudaStream_t stream = newStream();
  cudaLaunchHostFunc(stream, waitForGate, nullptr);
  cudaMemcpyAttributes ephemeral = {cudaMemcpySrcAccessOrderDuringApiCall};
  size_t bytes = sizeof(int), first = 0;
  cudaMemcpyBatchAsync((void **)&to, (const void **)&from, &bytes, 1, &ephemeral, &first, 1, stream);
  *from = 2;
  gateOpen = true;
  VALUE(valueAt(to));
  cudaSetDeviceFlags(cudaDeviceSyncMemops);
  cudaMemset(to, 0, sizeof(int));
  SHOW(cudaStreamQuery(0));
  char *pages = (char *)mmap(nullptr, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(pages + 4096, 4096);
  SHOW(cudaHostRegister(pages, 3 * 4096, 0));
}

// CHECK-LABEL: == variableOfPeer
// CHECK-NEXT: does not support copies of another device's __device__ variables
// CHECK-NEXT: cudaErrorNotSupported
void variableOfPeer() {
  setenv("GPUCC_DEVICES", "2", 1);
  void *address;
  cudaGetSymbolAddress(&address, variable);
  SHOW(cudaMemcpyPeer(address, 1, address, 0, sizeof variable));
}

// CHECK-LABEL: == launches
// CHECK-NEXT: within the limit
// CHECK-NEXT: kernel parent makes more launches than cudaLimitDevRuntimePendingLaunchCount (100)
// CHECK-NEXT: 3 tail launches failed
// CHECK-NEXT: does not support over 32 launches within each other's arguments
// CHECK-NEXT: cudaErrorNotSupported
int nest(int depth) {
  if (depth > 0)
    nothing<<<1, depth>>>(nest(depth - 1));
  return 0;
}
void launches() {
  cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 100);
  parent<<<2, 1>>>(50);
  cudaDeviceSynchronize();
  fputs("within the limit\n", stderr);
  parent<<<2, 1>>>(51);
  cudaDeviceSynchronize();
  int *refused = zeros();
  tails<<<1, 1>>>(refused);
  fprintf(stderr, "%d tail launches failed\n", valueAt(refused));
  nest(33);
  SHOW(cudaGetLastError());
}

// CHECK-LABEL: == nodeOfLibraryCall
// CHECK-COUNT-2: cudaSuccess
// CHECK-NEXT: setting.priority = -1
// CHECK-NEXT: does not support the parameters of a library call's node
// CHECK-NEXT: cudaErrorNotSupported
void nodeOfLibraryCall() {
  cudaStream_t stream = newStream();
  cudaGraph_t graph;
  cudaGraphNode_t node;
  size_t count = 1;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  __gpucc_enqueue_library_call(stream, [](void *) { return cudaSuccess; }, nullptr, nullptr);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphGetNodes(graph, &node, &count);
  cudaLaunchAttributeValue setting = {};
  setting.priority = -1;
  SHOW(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributePriority, &setting));
  SHOW(cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributePriority, &(setting = {})));
  VALUE(setting.priority);
  setting.cooperative = 1;
  SHOW(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeCooperative, &setting));
}

// CHECK-LABEL: == resetDuringCapture
// CHECK-COUNT-3: cudaSuccess
void resetDuringCapture() {
  void *address;
  cudaStreamBeginCapture(newStream(), cudaStreamCaptureModeGlobal);
  SHOW(cudaDeviceReset());
  SHOW(cudaMalloc(&address, 4));
  SHOW(cudaDeviceSynchronize());
}

int main() {
  SCENARIO(attributes);
  SCENARIO(entryPoints);
  SCENARIO(contexts);
  SCENARIO(copies);
  SCENARIO(variableOfPeer);
  SCENARIO(launches);
  SCENARIO(nodeOfLibraryCall);
  SCENARIO(resetDuringCapture);
}
