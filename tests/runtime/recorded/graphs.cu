// Explicit graphs, their updates, memory and conditional nodes, and the rules of capture.
#include "show.h"

__device__ int symbol;
__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }
__global__ void subtract(int *value, int amount) { *value -= amount; }
__global__ void repeatBelow(cudaGraphConditionalHandle handle, int *value, int limit) { cudaGraphSetConditional(handle, *value < limit); }

const auto global = cudaStreamCaptureModeGlobal;

cudaGraph_t newGraph() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  return graph;
}

cudaGraphNode_t addAppend(cudaGraph_t graph, int *dev, int digit, cudaGraphNode_t after = nullptr) {
  void *arguments[] = {&dev, &digit};
  cudaKernelNodeParams kernel{(void *)append, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &kernel);
  return node;
}

cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned flags = 0) {
  cudaGraphExec_t exec = nullptr;
  SHOW(cudaGraphInstantiate(&exec, graph, flags));
  return exec;
}

int run(cudaGraphExec_t exec, int *dev) {
  cudaMemset(dev, 0, sizeof(int));
  cudaGraphLaunch(exec, 0);
  return valueAt(dev);
}

void structure() {
  int *dev = zeros();
  size_t count;
  cudaGraph_t graph = newGraph(), clone;
  cudaGraphNode_t last = addAppend(graph, dev, 3), first = addAppend(graph, dev, 1), middle = addAppend(graph, dev, 2, first), nodes[4], found;
  SHOW(cudaGraphAddDependencies(graph, &middle, &last, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &middle, &last, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &last, &last, nullptr, 1));
  SHOW(cudaGraphRemoveDependencies(graph, &first, &last, nullptr, 1));
  SHOW(cudaGraphAddEmptyNode(&found, newGraph(), &first, 1));
  SHOW(cudaGraphGetNodes(graph, nodes, &(count = 4)));
  printf("%zu nodes, in order of creation %d, padded %d\n", count, nodes[0] == last && nodes[2] == middle, !nodes[3]);
  SHOW(cudaGraphGetNodes(graph, nodes, &(count = 0)));
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count);
  VALUE(count);
  cudaGraphNodeGetDependentNodes(middle, nodes, nullptr, &(count = 4));
  VALUE(count == 1 && nodes[0] == last);
  VALUE(run(instantiate(graph), dev));
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphNodeFindInClone(&found, last, clone));
  SHOW(cudaGraphDestroyNode(found));
  VALUE(run(instantiate(clone), dev));
  SHOW(cudaGraphAddDependencies(graph, &last, &first, nullptr, 1));
  instantiate(graph);
  SHOW(cudaGraphLaunch(instantiate(newGraph()), 0));
  SHOW(cudaGraphLaunch(nullptr, 0));
  SHOW(cudaGraphDestroy(nullptr));
}

void nodeKinds() {
  static int seen, *pinned;
  int *dev = zeros(2);
  cudaMallocHost(&pinned, sizeof(int));
  cudaGraph_t graph = newGraph(), child = newGraph(), inner;
  cudaGraphNode_t fill, nested, in, out, host, record;
  cudaEvent_t done = newEvent();
  cudaMemsetParams fours{dev, 0, 4, 4, 2, 1};
  cudaHostNodeParams look{[](void *) { seen = *pinned; }};
  addAppend(child, dev, 5);
  SHOW(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &fours));
  SHOW(cudaGraphAddChildGraphNode(&nested, graph, &fill, 1, child));
  SHOW(cudaGraphAddMemcpyNodeToSymbol(&in, graph, &nested, 1, symbol, dev, 4, 0, cudaMemcpyDeviceToDevice));
  SHOW(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, pinned, symbol, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaGraphAddHostNode(&host, graph, &out, 1, &look));
  SHOW(cudaGraphAddEventRecordNode(&record, graph, &host, 1, done));
  SHOW(cudaGraphAddMemcpyNode1D(&in, graph, nullptr, 0, dev, pinned, 1 << 22, cudaMemcpyHostToDevice));
  SHOW(cudaGraphMemsetNodeGetParams(host, &fours));
  SHOW(cudaGraphChildGraphNodeGetGraph(nested, &inner));
  SHOW(cudaGraphDestroy(inner));
  cudaGraphExec_t exec = instantiate(graph);
  cudaGraphLaunch(exec, newStream());
  cudaEventSynchronize(done);
  VALUE(seen);
  fours = {dev, 0, 7, 4, 2, 1};
  addAppend(child = newGraph(), dev, 6);
  SHOW(cudaGraphExecMemsetNodeSetParams(exec, fill, &fours));
  SHOW(cudaGraphExecChildGraphNodeSetParams(exec, nested, child));
  SHOW(cudaGraphNodeSetEnabled(exec, host, 0));
  VALUE(run(exec, dev));
}

void updates() {
  int *dev = zeros(), digit = 9;
  cudaGraph_t graph = newGraph(), other = newGraph();
  cudaGraphNode_t first = addAppend(graph, dev, 1), second = addAppend(graph, dev, 2, first), empty;
  cudaGraphExec_t exec = instantiate(graph);
  cudaGraphExecUpdateResultInfo info;
  cudaKernelNodeParams kernel;
  SHOW(cudaGraphKernelNodeGetParams(second, &kernel));
  VALUE(*(int *)kernel.kernelParams[1]);
  void *arguments[] = {&dev, &digit};
  kernel.kernelParams = arguments;
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  VALUE(run(exec, dev));
  kernel.func = (void *)subtract;
  SHOW(cudaGraphExecKernelNodeSetParams(exec, second, &kernel));
  VALUE(run(exec, dev));
  SHOW(cudaGraphNodeSetEnabled(exec, second, 0));
  SHOW(cudaGraphExecUpdate(exec, graph, &info));
  VALUE(run(exec, dev));
  kernel.blockDim = 2000;
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  first = addAppend(other, dev, 1);
  SHOW(cudaGraphExecUpdate(exec, other, &info));
  VALUE(info.result);
  cudaGraphAddEmptyNode(&empty, other, &first, 1);
  SHOW(cudaGraphExecUpdate(exec, other, &info));
  VALUE(info.result);
  VALUE(info.errorNode == empty);
}

void graphMemory() {
  int *dev = zeros(), *temporary;
  cudaStream_t stream = newStream();
  cudaGraph_t graph, clone;
  cudaStreamBeginCapture(stream, global);
  SHOW(cudaMallocAsync(&temporary, 4, stream));
  cudaMemsetAsync(temporary, 0, 4, stream);
  append<<<1, 1, 0, stream>>>(temporary, 8);
  cudaMemcpyAsync(dev, temporary, 4, cudaMemcpyDeviceToDevice, stream);
  cudaStreamEndCapture(stream, &graph);
  SHOW(cudaGraphClone(&clone, graph));
  cudaGraphExec_t exec = instantiate(graph);
  instantiate(graph);
  VALUE(run(exec, dev));
  SHOW(cudaGraphLaunch(exec, stream));
  SHOW(cudaFreeAsync(temporary, stream));
  SHOW(cudaGraphLaunch(exec, stream));
  SHOW(cudaGraphExecDestroy(exec));
  VALUE(valueAt(temporary));
  SHOW(cudaFree(temporary));
  exec = instantiate(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
  SHOW(cudaGraphLaunch(exec, stream));
  SHOW(cudaGraphLaunch(exec, stream));
  size_t used;
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used);
  VALUE(used > 0);
  cudaFree(temporary);
  cudaDeviceSynchronize();
  SHOW(cudaDeviceGraphMemTrim(0));
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used);
  VALUE(used);
}

void conditionals() {
  int *dev = zeros();
  cudaStream_t stream = newStream();
  cudaGraphNode_t node;
  for (auto type : {cudaGraphCondTypeIf, cudaGraphCondTypeSwitch, cudaGraphCondTypeWhile})
    for (unsigned value : {0, 1, 2}) {
      cudaGraph_t graph = newGraph();
      cudaGraphNodeParams wanted{cudaGraphNodeTypeConditional};
      auto &[handle, kind, size, bodies] = wanted.conditional;
      cudaGraphConditionalHandleCreate(&handle, graph, value, cudaGraphCondAssignDefault);
      kind = type;
      size = type == cudaGraphCondTypeWhile ? 1 : 2;
      cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &wanted);
      addAppend(graph, dev, 9, node);
      for (unsigned body = 0; body < size; body++) {
        cudaStreamBeginCaptureToGraph(stream, bodies[body], nullptr, nullptr, 0, global);
        append<<<1, 1, 0, stream>>>(dev, body + 1);
        if (type == cudaGraphCondTypeWhile) repeatBelow<<<1, 1, 0, stream>>>(handle, dev, 1000);
        cudaStreamEndCapture(stream, nullptr);
      }
      cudaGraphExec_t exec;
      cudaGraphInstantiate(&exec, graph);
      int once = run(exec, dev);
      printf("type %d, value %u: %d, again %d\n", type, value, once, run(exec, dev));
    }
}

void userObjects() {
  static std::atomic<int> destroyed;
  cudaUserObject_t object;
  cudaGraph_t graph = newGraph();
  addAppend(graph, zeros(), 1);
  SHOW(cudaUserObjectCreate(&object, &destroyed, [](void *) { destroyed++; }, 1, cudaUserObjectNoDestructorSync));
  SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  cudaGraphExec_t exec = instantiate(graph);
  cudaGraphDestroy(graph);
  cudaGraphLaunch(exec, 0);
  cudaDeviceSynchronize();
  VALUE(destroyed);
  cudaGraphExecDestroy(exec);
  for (int i = 0; i < 5000 && !destroyed; i++) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  VALUE(destroyed);
}

// Makes a call during a capture, and shows what becomes of both.
#define DURING(mode, call) do { \
    cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode); \
    append<<<1, 1, 0, stream>>>(dev, 1); \
    cudaEventRecord(captured, stream); \
    cudaError_t error = (call); \
    printf(#mode ": %s -> %s, then %s\n", #call, cudaGetErrorName(error), cudaGetErrorName(cudaStreamEndCapture(stream, &graph))); \
    cudaGetLastError(); \
  } while (0)

void captureRules() {
  int *dev = zeros(), *more, host;
  cudaStream_t stream = newStream(), side = newStream(cudaStreamNonBlocking);
  cudaEvent_t captured = newEvent(), earlier = newEvent();
  cudaStreamCaptureStatus status;
  cudaGraph_t graph = newGraph();
  addAppend(graph, dev, 1);
  cudaGraphExec_t exec = instantiate(graph);
  cudaEventRecord(earlier, side);
  SHOW(cudaStreamBeginCapture(0, global));
  SHOW(cudaStreamEndCapture(stream, &graph));
  DURING(Global, cudaStreamBeginCapture(stream, global));
  DURING(Global, cudaMalloc(&more, 4));
  DURING(Relaxed, cudaMalloc(&more, 4));
  DURING(Global, cudaFree(more));
  DURING(Global, cudaMallocHost(&more, 4));
  DURING(Global, cudaStreamSynchronize(stream));
  DURING(Global, cudaStreamQuery(stream));
  DURING(Global, cudaStreamSynchronize(side));
  DURING(Global, cudaStreamQuery(side));
  DURING(Relaxed, cudaStreamSynchronize(side));
  DURING(Relaxed, cudaDeviceSynchronize());
  DURING(Global, cudaMemcpy(&host, dev, 4, cudaMemcpyDeviceToHost));
  DURING(Global, cudaMemcpyAsync(&host, dev, 4, cudaMemcpyDeviceToHost, stream));
  DURING(Global, cudaStreamIsCapturing(0, &status));
  DURING(Global, cudaEventQuery(captured));
  DURING(Global, cudaEventSynchronize(captured));
  DURING(Global, cudaEventQuery(earlier));
  DURING(Global, cudaEventSynchronize(earlier));
  DURING(Global, cudaStreamWaitEvent(stream, earlier));
  DURING(Global, cudaStreamWaitEvent(stream, earlier, cudaEventWaitExternal));
  DURING(Global, cudaStreamWaitEvent(stream, newEvent()));
  DURING(Global, cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0));
  DURING(Global, cudaGraphLaunch(exec, stream));
  DURING(Global, cudaFreeAsync(dev, stream));
  DURING(Global, cudaMallocAsync(&more, 4, side));
  DURING(Global, cudaLaunchKernel(append, 0, 1, nullptr, 0, stream));
  DURING(Global, cudaStreamWaitEvent(side, captured));
  DURING(Global, (cudaStreamWaitEvent(side, captured), cudaMemsetAsync(dev, 0, 4, side)));
  DURING(Global, (cudaStreamWaitEvent(side, captured), cudaStreamEndCapture(side, &graph)));
  DURING(Global, (cudaStreamQuery(stream), cudaMemsetAsync(dev, 0, 4, stream)));
  SHOW(cudaEventQuery(captured));
  SHOW(cudaEventSynchronize(captured));
  SHOW(cudaStreamWaitEvent(side, captured));
  SHOW(cudaEventRecordWithFlags(captured, side, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(side, earlier, cudaEventWaitExternal));
  VALUE(valueAt(dev));
}

int main() {
  SCENARIO(structure);
  SCENARIO(nodeKinds);
  SCENARIO(updates);
  SCENARIO(graphMemory);
  SCENARIO(conditionals);
  SCENARIO(userObjects);
  SCENARIO(captureRules);
}
