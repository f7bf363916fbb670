/* The forms that some calls had in CUDA 11 and 12. */
#ifndef GPUCC_RUNTIME_FORMER_OVERLOADS_H
#define GPUCC_RUNTIME_FORMER_OVERLOADS_H

#pragma GCC system_header

#include "overloads.h"

/* A program that was ported to CUDA 13 may bring one back itself, and its own
   is then preferred to a template. */
#if __cplusplus >= 201103L
#define GPUCC_FORMER template <int = 0> static inline cudaError_t
#else
#define GPUCC_FORMER static inline cudaError_t
#endif

/* A location of managed memory was a device number. */

static inline cudaMemLocation __gpucc_location_of(int device) {
  cudaMemLocation __location = {device == cudaCpuDeviceId
                                    ? cudaMemLocationTypeHost
                                    : cudaMemLocationTypeDevice,
                                device};
  return __location;
}
GPUCC_FORMER cudaMemPrefetchAsync(const void *ptr, size_t count, int device,
                                  cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(ptr, count, __gpucc_location_of(device), 0,
                              stream);
}
GPUCC_FORMER cudaMemAdvise(const void *ptr, size_t count,
                           cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(ptr, count, advice, __gpucc_location_of(device));
}

/* Graphs had no data on their edges. */

GPUCC_FORMER cudaGraphAddDependencies(cudaGraph_t graph,
                                      const cudaGraphNode_t *from,
                                      const cudaGraphNode_t *to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, 0, count);
}
GPUCC_FORMER
cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                            const cudaGraphNode_t *to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
GPUCC_FORMER cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from,
                               cudaGraphNode_t *to, size_t *count) {
  return cudaGraphGetEdges(graph, from, to, 0, count);
}
GPUCC_FORMER cudaGraphNodeGetDependencies(cudaGraphNode_t node,
                                          cudaGraphNode_t *nodes,
                                          size_t *count) {
  return cudaGraphNodeGetDependencies(node, nodes, 0, count);
}
GPUCC_FORMER cudaGraphNodeGetDependentNodes(cudaGraphNode_t node,
                                            cudaGraphNode_t *nodes,
                                            size_t *count) {
  return cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}
GPUCC_FORMER cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                              const cudaGraphNode_t *after, size_t afterCount,
                              cudaGraphNodeParams *params) {
  return cudaGraphAddNode(node, graph, after, 0, afterCount, params);
}
GPUCC_FORMER
cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                         unsigned long long *id, cudaGraph_t *graph,
                         const cudaGraphNode_t **nodes, size_t *count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, 0, count);
}

#undef GPUCC_FORMER

#endif
