/* C++ overloads of the runtime's calls: typed pointers, kernels and symbols. */
#ifndef GPUCC_RUNTIME_OVERLOADS_H
#define GPUCC_RUNTIME_OVERLOADS_H

#pragma GCC system_header

#include "../../cuda_runtime_api.h"

/* What a <<<...>>> launch calls before the kernel's stub. */
extern "C" __host__ __device__ unsigned
__cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                            struct CUstream_st *stream = 0);

/* Each forwards to the C function of its name. They are static because the
   per-thread default stream renames that function file by file. */
#define GPUCC_OVERLOAD template <class __T> static inline cudaError_t
#define GPUCC_ADDRESS(symbol) ((const void *)__builtin_addressof(symbol))

/* Allocation. */

static inline cudaError_t cudaMallocHost(void **ptr, size_t size,
                                         unsigned int flags) {
  return cudaHostAlloc(ptr, size, flags);
}
static inline cudaError_t cudaMallocAsync(void **ptr, size_t size,
                                          cudaMemPool_t pool,
                                          cudaStream_t stream) {
  return cudaMallocFromPoolAsync(ptr, size, pool, stream);
}
template <class __T>
static inline __host__ __device__ cudaError_t cudaMalloc(__T **ptr,
                                                         size_t size) {
  return cudaMalloc((void **)ptr, size);
}
GPUCC_OVERLOAD cudaMallocHost(__T **ptr, size_t size, unsigned int flags = 0) {
  return cudaHostAlloc((void **)ptr, size, flags);
}
GPUCC_OVERLOAD cudaHostAlloc(__T **ptr, size_t size, unsigned int flags) {
  return cudaHostAlloc((void **)ptr, size, flags);
}
GPUCC_OVERLOAD cudaHostGetDevicePointer(__T **device, void *host,
                                        unsigned int flags) {
  return cudaHostGetDevicePointer((void **)device, host, flags);
}
GPUCC_OVERLOAD cudaMallocManaged(__T **ptr, size_t size,
                                 unsigned int flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)ptr, size, flags);
}
GPUCC_OVERLOAD cudaMallocPitch(__T **ptr, size_t *pitch, size_t width,
                               size_t height) {
  return cudaMallocPitch((void **)ptr, pitch, width, height);
}
GPUCC_OVERLOAD cudaMallocAsync(__T **ptr, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void **)ptr, size, stream);
}
GPUCC_OVERLOAD cudaMallocAsync(__T **ptr, size_t size, cudaMemPool_t pool,
                               cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void **)ptr, size, pool, stream);
}
GPUCC_OVERLOAD cudaMallocFromPoolAsync(__T **ptr, size_t size,
                                       cudaMemPool_t pool,
                                       cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void **)ptr, size, pool, stream);
}

/* Managed memory. */

GPUCC_OVERLOAD
cudaStreamAttachMemAsync(cudaStream_t stream, __T *ptr, size_t length = 0,
                         unsigned int flags = cudaMemAttachSingle) {
  return cudaStreamAttachMemAsync(stream, (void *)ptr, length, flags);
}
GPUCC_OVERLOAD
cudaMemPrefetchBatchAsync(__T **ptrs, size_t *sizes, size_t count,
                          cudaMemLocation *locations, size_t *firstUsers,
                          size_t locationCount, unsigned long long flags,
                          cudaStream_t stream) {
  return cudaMemPrefetchBatchAsync((void **)ptrs, sizes, count, locations,
                                   firstUsers, locationCount, flags, stream);
}
GPUCC_OVERLOAD cudaMemDiscardAndPrefetchBatchAsync(
    __T **ptrs, size_t *sizes, size_t count, cudaMemLocation *locations,
    size_t *firstUsers, size_t locationCount, unsigned long long flags,
    cudaStream_t stream) {
  return cudaMemDiscardAndPrefetchBatchAsync((void **)ptrs, sizes, count,
                                             locations, firstUsers,
                                             locationCount, flags, stream);
}
template <class __T, class __U>
static inline cudaError_t
cudaMemcpyBatchAsync(__T *const *dsts, __U *const *srcs, const size_t *sizes,
                     size_t count, cudaMemcpyAttributes *attrs,
                     size_t *firstUsers, size_t attrCount,
                     cudaStream_t stream) {
  return cudaMemcpyBatchAsync((void *const *)dsts, (const void *const *)srcs,
                              sizes, count, attrs, firstUsers, attrCount,
                              stream);
}
template <class __T, class __U>
static inline cudaError_t
cudaMemcpyBatchAsync(__T *const *dsts, __U *const *srcs, const size_t *sizes,
                     size_t count, cudaMemcpyAttributes attr,
                     cudaStream_t stream) {
  size_t __first = 0;
  return cudaMemcpyBatchAsync(dsts, srcs, sizes, count, &attr, &__first, 1,
                              stream);
}

/* Symbols. */

GPUCC_OVERLOAD
cudaMemcpyToSymbol(const __T &symbol, const void *src, size_t count,
                   size_t offset = 0,
                   cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(GPUCC_ADDRESS(symbol), src, count, offset, kind);
}
GPUCC_OVERLOAD cudaMemcpyToSymbolAsync(
    const __T &symbol, const void *src, size_t count, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return cudaMemcpyToSymbolAsync(GPUCC_ADDRESS(symbol), src, count, offset,
                                 kind, stream);
}
GPUCC_OVERLOAD
cudaMemcpyFromSymbol(void *dst, const __T &symbol, size_t count,
                     size_t offset = 0,
                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(dst, GPUCC_ADDRESS(symbol), count, offset, kind);
}
GPUCC_OVERLOAD cudaMemcpyFromSymbolAsync(
    void *dst, const __T &symbol, size_t count, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return cudaMemcpyFromSymbolAsync(dst, GPUCC_ADDRESS(symbol), count, offset,
                                   kind, stream);
}
GPUCC_OVERLOAD cudaGetSymbolAddress(void **address, const __T &symbol) {
  return cudaGetSymbolAddress(address, GPUCC_ADDRESS(symbol));
}
GPUCC_OVERLOAD cudaGetSymbolSize(size_t *size, const __T &symbol) {
  return cudaGetSymbolSize(size, GPUCC_ADDRESS(symbol));
}

/* Events and graphs. */

static inline cudaError_t cudaEventCreate(cudaEvent_t *event,
                                          unsigned int flags) {
  return cudaEventCreateWithFlags(event, flags);
}
static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec,
                                               cudaGraph_t graph,
                                               cudaGraphNode_t *, char *,
                                               size_t) {
  return cudaGraphInstantiate(exec, graph, 0);
}
static inline cudaError_t
cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                    cudaGraphNode_t *errorNode,
                    cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo __info = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t __error = cudaGraphExecUpdate(exec, graph, &__info);
  if (errorNode)
    *errorNode = __info.errorNode;
  if (result)
    *result = __info.result;
  return __error;
}
GPUCC_OVERLOAD
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *after, size_t afterCount,
                               const __T &symbol, const void *src, size_t count,
                               size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeToSymbol(node, graph, after, afterCount,
                                        GPUCC_ADDRESS(symbol), src, count,
                                        offset, kind);
}
GPUCC_OVERLOAD cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
    size_t afterCount, void *dst, const __T &symbol, size_t count,
    size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, afterCount, dst,
                                          GPUCC_ADDRESS(symbol), count, offset,
                                          kind);
}
GPUCC_OVERLOAD cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node,
                                                    const __T &symbol,
                                                    const void *src,
                                                    size_t count, size_t offset,
                                                    cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsToSymbol(node, GPUCC_ADDRESS(symbol), src,
                                              count, offset, kind);
}
GPUCC_OVERLOAD
cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *dst,
                                       const __T &symbol, size_t count,
                                       size_t offset, cudaMemcpyKind kind) {
  return cudaGraphMemcpyNodeSetParamsFromSymbol(
      node, dst, GPUCC_ADDRESS(symbol), count, offset, kind);
}
GPUCC_OVERLOAD cudaGraphExecMemcpyNodeSetParamsToSymbol(
    cudaGraphExec_t exec, cudaGraphNode_t node, const __T &symbol,
    const void *src, size_t count, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsToSymbol(
      exec, node, GPUCC_ADDRESS(symbol), src, count, offset, kind);
}
GPUCC_OVERLOAD cudaGraphExecMemcpyNodeSetParamsFromSymbol(
    cudaGraphExec_t exec, cudaGraphNode_t node, void *dst, const __T &symbol,
    size_t count, size_t offset, cudaMemcpyKind kind) {
  return cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      exec, node, dst, GPUCC_ADDRESS(symbol), count, offset, kind);
}
template <class __T>
static inline void __gpucc_delete_user_object(void *object) {
  delete static_cast<__T *>(object);
}
GPUCC_OVERLOAD cudaUserObjectCreate(cudaUserObject_t *handle, __T *object,
                                    unsigned int references,
                                    unsigned int flags) {
  return cudaUserObjectCreate(handle, object, __gpucc_delete_user_object<__T>,
                              references, flags);
}

/* Decides what the conditional node of a running graph does next. */
static inline __device__ void
cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned int value) {
  __atomic_store_n((unsigned int *)handle, value, __ATOMIC_RELAXED);
}

/* Kernels. */

GPUCC_OVERLOAD cudaLaunchKernel(__T *kernel, dim3 grid, dim3 block, void **args,
                                size_t sharedBytes = 0,
                                cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void *)kernel, grid, block, args, sharedBytes,
                          stream);
}
GPUCC_OVERLOAD cudaLaunchCooperativeKernel(__T *kernel, dim3 grid, dim3 block,
                                           void **args, size_t sharedBytes = 0,
                                           cudaStream_t stream = 0) {
  return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, args,
                                     sharedBytes, stream);
}
template <class __T>
static inline __host__ __device__ cudaError_t
cudaFuncGetAttributes(cudaFuncAttributes *attributes, __T *kernel) {
  return cudaFuncGetAttributes(attributes, (const void *)kernel);
}
GPUCC_OVERLOAD cudaFuncSetAttribute(__T *kernel, cudaFuncAttribute attribute,
                                    int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
GPUCC_OVERLOAD cudaFuncSetCacheConfig(__T *kernel, cudaFuncCache config) {
  return cudaFuncSetCacheConfig((const void *)kernel, config);
}
GPUCC_OVERLOAD cudaFuncSetSharedMemConfig(__T *kernel,
                                          cudaSharedMemConfig config) {
  return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}
GPUCC_OVERLOAD cudaFuncGetName(const char **name, __T *kernel) {
  return cudaFuncGetName(name, (const void *)kernel);
}
GPUCC_OVERLOAD cudaGetKernel(cudaKernel_t *handle, __T *kernel) {
  return cudaGetKernel(handle, (const void *)kernel);
}

#if __cplusplus >= 201103L
template <class... __Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                             cudaKernel_t kernel,
                                             __Arguments &&...arguments) {
  void *__addresses[] = {(void *)GPUCC_ADDRESS(arguments)..., nullptr};
  return cudaLaunchKernelExC(config, kernel, __addresses);
}
/* Converts the arguments to the parameters' types, as a call would. */
template <class... __Parameters> struct __gpucc_typed_launch {
  template <class __Launch>
  static cudaError_t __run(__Launch launch, const cudaLaunchConfig_t *config,
                           const void *kernel, __Parameters... arguments) {
    void *__addresses[] = {(void *)GPUCC_ADDRESS(arguments)..., nullptr};
    return launch(config, kernel, __addresses);
  }
};
template <class... __Parameters, class... __Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                             void (*kernel)(__Parameters...),
                                             __Arguments &&...arguments) {
  return __gpucc_typed_launch<__Parameters...>::__run(
      cudaLaunchKernelExC, config, (const void *)kernel,
      static_cast<__Arguments &&>(arguments)...);
}
#endif

/* Occupancy. */

template <class __T>
static inline __host__ __device__ cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, __T kernel,
                                              int blockSize,
                                              size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void *)kernel, blockSize, sharedBytes);
}
template <class __T>
static inline __host__ __device__ cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, __T kernel,
                                                       int blockSize,
                                                       size_t sharedBytes,
                                                       unsigned int flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void *)kernel, blockSize, sharedBytes, flags);
}
GPUCC_OVERLOAD cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes,
                                                         __T *kernel,
                                                         int blocks,
                                                         int blockSize) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(
      sharedBytes, (const void *)kernel, blocks, blockSize);
}
GPUCC_OVERLOAD
cudaOccupancyMaxPotentialClusterSize(int *size, __T *kernel,
                                     const cudaLaunchConfig_t *config) {
  return cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel,
                                              config);
}
GPUCC_OVERLOAD
cudaOccupancyMaxActiveClusters(int *clusters, __T *kernel,
                               const cudaLaunchConfig_t *config) {
  return cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}

/* Finds the largest block size that keeps the most threads resident. */
extern "C" cudaError_t
__gpucc_best_block_size(int *minGridSize, int *blockSize, const void *kernel,
                        size_t (*sharedBytes)(void *, int), void *context,
                        int blockSizeLimit, unsigned int flags);

template <class __Function>
static inline size_t __gpucc_call_shared_bytes(void *function, int blockSize) {
  return (*static_cast<__Function *>(function))(blockSize);
}
static inline size_t __gpucc_fixed_shared_bytes(void *bytes, int) {
  return *static_cast<size_t *>(bytes);
}

template <class __Function, class __T>
static inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *minGridSize, int *blockSize, __T kernel, __Function sharedBytes,
    int blockSizeLimit = 0, unsigned int flags = 0) {
  return __gpucc_best_block_size(minGridSize, blockSize, (const void *)kernel,
                                 __gpucc_call_shared_bytes<__Function>,
                                 &sharedBytes, blockSizeLimit, flags);
}
template <class __Function, class __T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int *minGridSize, int *blockSize, __T kernel, __Function sharedBytes,
    int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      minGridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
}
GPUCC_OVERLOAD cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *minGridSize, int *blockSize, __T kernel, size_t sharedBytes = 0,
    int blockSizeLimit = 0, unsigned int flags = 0) {
  return __gpucc_best_block_size(minGridSize, blockSize, (const void *)kernel,
                                 __gpucc_fixed_shared_bytes, &sharedBytes,
                                 blockSizeLimit, flags);
}
GPUCC_OVERLOAD cudaOccupancyMaxPotentialBlockSize(int *minGridSize,
                                                  int *blockSize, __T kernel,
                                                  size_t sharedBytes = 0,
                                                  int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(
      minGridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
}

#undef GPUCC_ADDRESS
#undef GPUCC_OVERLOAD

#endif
