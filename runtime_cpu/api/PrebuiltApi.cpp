// What only programs that were built with NVIDIA's toolkit call. The libraries
// of sonames/ export these functions without their prefixes.
#include "api/Entry.h"
#include "gpucc/runtime/cuda12.h"
#include "gpucc/runtime/former_overloads.h"
#include "state/Device.h"
#include "state/Kernels.h"
#include "support/Lock.h"

#include <cstring>

namespace gpucc::runtime {

static_assert(sizeof(__gpucc_cuda12_properties) == 1032);

/// A call to which CUDA 13 gave other parameters.
#define GPUCC_CUDA12(Name, Parameters, ...)                                    \
  cudaError_t __gpucc_cuda12_##Name(GPUCC_SPREAD Parameters) {                 \
    return __VA_ARGS__;                                                        \
  }
#define GPUCC_CUDA12_IN_STREAM(Name, Parameters, ...)                          \
  GPUCC_CUDA12(Name, Parameters, __VA_ARGS__)                                  \
  GPUCC_CUDA12(Name##_ptsz, Parameters,                                        \
               inOwnStream([&] { return __VA_ARGS__; }))

#pragma GCC visibility push(default)
extern "C" {

// nvcc's objects register their GPU code, which stays unread. Its kernels are
// noted so that their launches can say why they fail.
void **__gpucc_nvcc___cudaRegisterFatBinary(void *Binary) {
  return static_cast<void **>(Binary);
}
void __gpucc_nvcc___cudaRegisterFatBinaryEnd(void **) {}
void __gpucc_nvcc___cudaRegisterVar() {}
void __gpucc_nvcc___cudaRegisterHostVar() {}
void __gpucc_nvcc___cudaRegisterManagedVar() {}
char __gpucc_nvcc___cudaInitModule(void **) { return 0; }

void __gpucc_nvcc___cudaRegisterFunction(void **Binary, const void *Stub,
                                         char *, const char *Name) {
  Locked WhileAdding;
  addGpuKernel(Binary, Stub, Name);
}

void __gpucc_nvcc___cudaUnregisterFatBinary(void **Binary) {
  if (mayHoldRuntimeLock() || isForkedChild())
    return;
  Locked WhileRemoving;
  removeGpuKernels(Binary);
}

cudaError_t __gpucc_nvcc___cudaGetKernel(const void **Result,
                                         const void *Stub) {
  *Result = Stub;
  return cudaSuccess;
}

cudaError_t __gpucc_nvcc___cudaLaunchKernel(const void *Kernel, dim3 Grid,
                                            dim3 Block, void **Arguments,
                                            size_t SharedBytes,
                                            cudaStream_t In) {
  return cudaLaunchKernel(Kernel, Grid, Block, Arguments, SharedBytes, In);
}

cudaError_t __gpucc_nvcc___cudaLaunchKernel_ptsz(const void *Kernel, dim3 Grid,
                                                 dim3 Block, void **Arguments,
                                                 size_t SharedBytes,
                                                 cudaStream_t In) {
  return cudaLaunchKernel(Kernel, Grid, Block, Arguments, SharedBytes,
                          In ? In : cudaStreamPerThread);
}

cudaError_t __gpucc_cuda12_cudaRuntimeGetVersion(int *Version) {
  storeIfWanted(Version, 12090);
  return Version ? cudaSuccess : cudaRuntimeGetVersion(nullptr);
}

cudaError_t
__gpucc_cuda12_cudaGetDeviceProperties_v2(__gpucc_cuda12_properties *Result,
                                          int Index) {
  cudaDeviceProp Found;
  if (cudaError_t Error =
          cudaGetDeviceProperties(Result ? &Found : nullptr, Index))
    return Error;
  *Result = {};
#define GPUCC_COPY(Member)                                                     \
  std::memcpy(&Result->Member, &Found.Member, sizeof Found.Member);
  GPUCC_CUDA12_PROPERTIES(GPUCC_COPY)
  return cudaSuccess;
}

/// It had no reserved members, for which there is thus no room.
cudaError_t __gpucc_cuda12_cudaPointerGetAttributes(void *Result,
                                                    const void *Address) {
  cudaPointerAttributes Found;
  const cudaError_t Error =
      cudaPointerGetAttributes(Result ? &Found : nullptr, Address);
  if (Error == cudaSuccess)
    std::memcpy(Result, &Found, offsetof(cudaPointerAttributes, reserved));
  return Error;
}

// clang-format off
GPUCC_CUDA12(cudaGetDeviceProperties, (__gpucc_cuda12_properties *Result, int Index),
             __gpucc_cuda12_cudaGetDeviceProperties_v2(Result, Index))
GPUCC_CUDA12(cudaEventElapsedTime_v2, (float *Milliseconds, cudaEvent_t Start, cudaEvent_t End),
             cudaEventElapsedTime(Milliseconds, Start, End))
GPUCC_CUDA12(cudaMemAdvise, (const void *Start, size_t Bytes, cudaMemoryAdvise Advice, int Index),
             cudaMemAdvise(Start, Bytes, Advice, __gpucc_location_of(Index)))
GPUCC_CUDA12(cudaMemAdvise_v2, (const void *Start, size_t Bytes, cudaMemoryAdvise Advice, cudaMemLocation Location),
             cudaMemAdvise(Start, Bytes, Advice, Location))
GPUCC_CUDA12_IN_STREAM(cudaMemPrefetchAsync, (const void *Start, size_t Bytes, int Index, cudaStream_t In),
                       cudaMemPrefetchAsync(Start, Bytes, __gpucc_location_of(Index), 0, In))
GPUCC_CUDA12_IN_STREAM(cudaMemPrefetchAsync_v2, (const void *Start, size_t Bytes, cudaMemLocation Location, unsigned Flags, cudaStream_t In),
                       cudaMemPrefetchAsync(Start, Bytes, Location, Flags, In))
GPUCC_CUDA12_IN_STREAM(cudaMemcpyBatchAsync,
                       (void **To, void **From, size_t *Sizes, size_t Count, cudaMemcpyAttributes *Attributes,
                        size_t *FirstUsers, size_t AttributeCount, size_t *, cudaStream_t In),
                       cudaMemcpyBatchAsync(To, From, Sizes, Count, Attributes, FirstUsers, AttributeCount, In))
GPUCC_CUDA12_IN_STREAM(cudaMemcpy3DBatchAsync,
                       (size_t Count, cudaMemcpy3DBatchOp *Operations, size_t *, unsigned long long Flags, cudaStream_t In),
                       cudaMemcpy3DBatchAsync(Count, Operations, Flags, In))
GPUCC_CUDA12_IN_STREAM(cudaStreamGetCaptureInfo, (cudaStream_t In, cudaStreamCaptureStatus *Status, unsigned long long *Id),
                       cudaStreamGetCaptureInfo(In, Status, Id))
GPUCC_CUDA12_IN_STREAM(cudaStreamGetCaptureInfo_v2,
                       (cudaStream_t In, cudaStreamCaptureStatus *Status, unsigned long long *Id, cudaGraph_t *Target,
                        const cudaGraphNode_t **Ends, size_t *Count),
                       cudaStreamGetCaptureInfo(In, Status, Id, Target, Ends, nullptr, Count))
GPUCC_CUDA12_IN_STREAM(cudaStreamGetCaptureInfo_v3,
                       (cudaStream_t In, cudaStreamCaptureStatus *Status, unsigned long long *Id, cudaGraph_t *Target,
                        const cudaGraphNode_t **Ends, const cudaGraphEdgeData **Data, size_t *Count),
                       cudaStreamGetCaptureInfo(In, Status, Id, Target, Ends, Data, Count))
GPUCC_CUDA12_IN_STREAM(cudaStreamUpdateCaptureDependencies, (cudaStream_t In, cudaGraphNode_t *After, size_t Count, unsigned Flags),
                       cudaStreamUpdateCaptureDependencies(In, After, nullptr, Count, Flags))
#define GPUCC_WITHOUT_EDGE_DATA(Name, Parameters, ...) GPUCC_CUDA12(cuda##Name, Parameters, cuda##Name(__VA_ARGS__))
#include "api/FormerEdgeCalls.def"
GPUCC_CUDA12(cudaGraphAddNode, (cudaGraphNode_t *Result, cudaGraph_t Handle, const cudaGraphNode_t *After, size_t Count, cudaGraphNodeParams *Wanted),
             cudaGraphAddNode(Result, Handle, After, nullptr, Count, Wanted))
// clang-format on
}
#pragma GCC visibility pop

} // namespace gpucc::runtime
