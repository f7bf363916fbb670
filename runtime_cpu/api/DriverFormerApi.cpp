// The forms that calls of the driver API had in earlier versions of CUDA. Their
// symbols lack the newest suffix, and programs built then still call them.
#include "api/Driver.h"
#include "api/Signatures.h"
#include "gpucc/runtime/former_overloads.h"
#include "state/Device.h"

namespace gpucc::runtime {

/// cuda.h's macros would add the suffix to any name but a label.
#define GPUCC_LABELLED(Name, Symbol, Parameters, ...)                          \
  CUresult Name(GPUCC_SPREAD Parameters) asm(Symbol);                          \
  CUresult Name(GPUCC_SPREAD Parameters) { return __VA_ARGS__; }
#define GPUCC_FORMER(Symbol, Parameters, ...)                                  \
  GPUCC_LABELLED(former_##Symbol, #Symbol, Parameters, __VA_ARGS__)
/// For one that also has a variant for the per-thread default stream.
#define GPUCC_FORMER_IN_STREAM(Symbol, Parameters, ...)                        \
  GPUCC_LABELLED(former_##Symbol, #Symbol, Parameters, __VA_ARGS__)            \
  GPUCC_LABELLED(perThread_##Symbol, #Symbol "_ptsz", Parameters,              \
                 inOwnStream([&] { return __VA_ARGS__; }))
/// For one whose parameters have stayed as they were.
#define GPUCC_SAME(Call, Count)                                                \
  GPUCC_LABELLED(former_##Call, #Call,                                         \
                 (GPUCC_LIST##Count(GPUCC_PARAMETER, Call)),                   \
                 Call(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call)))
#define GPUCC_SAME_IN_STREAM(Call, Count)                                      \
  GPUCC_LABELLED(former_##Call, #Call,                                         \
                 (GPUCC_LIST##Count(GPUCC_PARAMETER, Call)),                   \
                 Call(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call)))                \
  GPUCC_LABELLED(perThread_##Call, #Call "_ptsz",                              \
                 (GPUCC_LIST##Count(GPUCC_PARAMETER, Call)), inOwnStream([&] { \
                   return Call(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call));       \
                 }))

static CUmemLocation locationOf(CUdevice Index) {
  return twinOf<CUmemLocation>(__gpucc_location_of(Index));
}

static CUresult createWithAffinity(CUcontext *Result,
                                   CUexecAffinityParam *Affinities, int Count,
                                   unsigned Flags, CUdevice Index) {
  CUctxCreateParams Wanted = {Affinities, Count, nullptr};
  return cuCtxCreate(Result, &Wanted, Flags, Index);
}

static CUresult instantiate(CUgraphExec *Result, CUgraph Handle,
                            CUgraphNode *AtFault, char *Log, size_t LogBytes) {
  CUDA_GRAPH_INSTANTIATE_PARAMS Parameters = {};
  const CUresult Status =
      cuGraphInstantiateWithParams(Result, Handle, &Parameters);
  storeIfWanted(AtFault, Parameters.hErrNode_out);
  storeIfWanted(LogBytes ? Log : nullptr, '\0');
  return Status;
}

static CUresult update(CUgraphExec Exec, CUgraph Model, CUgraphNode *AtFault,
                       CUgraphExecUpdateResult *Result) {
  CUgraphExecUpdateResultInfo Outcome = {};
  const CUresult Status = cuGraphExecUpdate(Exec, Model, &Outcome);
  storeIfWanted(AtFault, Outcome.errorNode);
  storeIfWanted(Result, Outcome.result);
  return Status;
}

static CUresult findOrFail(const char *Name, void **Function, int Version,
                           cuuint64_t Flags) {
  const CUresult Status =
      cuGetProcAddress(Name, Function, Version, Flags, nullptr);
  return Status || *Function ? Status : CUDA_ERROR_NOT_FOUND;
}

/// No single copy is ever blamed.
static CUresult withFailedIndex(size_t *Index, CUresult Status) {
  storeIfWanted(Index, SIZE_MAX);
  return Status;
}

using KernelNode = CUDA_KERNEL_NODE_PARAMS_v1;

extern "C" {
// clang-format off
GPUCC_SAME(cuCtxDestroy, 1)
GPUCC_SAME(cuCtxPopCurrent, 1)
GPUCC_SAME(cuCtxPushCurrent, 1)
GPUCC_SAME(cuDeviceGetUuid, 2)
GPUCC_SAME(cuDevicePrimaryCtxRelease, 1)
GPUCC_SAME(cuDevicePrimaryCtxReset, 1)
GPUCC_SAME(cuDevicePrimaryCtxSetFlags, 2)
GPUCC_SAME(cuEventDestroy, 1)
GPUCC_SAME(cuEventElapsedTime, 3)
GPUCC_SAME(cuGraphicsResourceSetMapFlags, 2)
GPUCC_SAME(cuIpcOpenMemHandle, 3)
GPUCC_SAME(cuLinkAddData, 8)
GPUCC_SAME(cuLinkAddFile, 6)
GPUCC_SAME(cuLinkCreate, 4)
GPUCC_SAME(cuMemHostRegister, 3)
GPUCC_SAME(cuStreamDestroy, 1)
GPUCC_SAME_IN_STREAM(cuStreamBatchMemOp, 4)
GPUCC_SAME_IN_STREAM(cuStreamWaitValue32, 4)
GPUCC_SAME_IN_STREAM(cuStreamWaitValue64, 4)
GPUCC_SAME_IN_STREAM(cuStreamWriteValue32, 4)
GPUCC_SAME_IN_STREAM(cuStreamWriteValue64, 4)

GPUCC_FORMER(cuGetProcAddress, (const char *Name, void **Function, int Version, cuuint64_t Flags),
             findOrFail(Name, Function, Version, Flags))
GPUCC_FORMER(cuCtxCreate_v2, (CUcontext *Result, unsigned Flags, CUdevice Index),
             cuCtxCreate(Result, nullptr, Flags, Index))
GPUCC_FORMER(cuCtxCreate_v3, (CUcontext *Result, CUexecAffinityParam *Affinities, int Count, unsigned Flags, CUdevice Index),
             createWithAffinity(Result, Affinities, Count, Flags, Index))
GPUCC_FORMER(cuTexRefSetAddress2D_v2, (CUtexref Handle, const CUDA_ARRAY_DESCRIPTOR *Shape, CUdeviceptr Start, size_t Pitch),
             cuTexRefSetAddress2D(Handle, Shape, Start, Pitch))

GPUCC_FORMER(cuMemAdvise, (CUdeviceptr Start, size_t Bytes, CUmem_advise Advice, CUdevice Index),
             cuMemAdvise(Start, Bytes, Advice, locationOf(Index)))
GPUCC_FORMER_IN_STREAM(cuMemPrefetchAsync, (CUdeviceptr Start, size_t Bytes, CUdevice Index, CUstream In),
                       cuMemPrefetchAsync(Start, Bytes, locationOf(Index), 0, In))
GPUCC_FORMER_IN_STREAM(cuMemcpyBatchAsync,
                       (CUdeviceptr *To, CUdeviceptr *From, size_t *Sizes, size_t Count, CUmemcpyAttributes *Attributes,
                        size_t *FirstUsers, size_t AttributeCount, size_t *Failed, CUstream In),
                       withFailedIndex(Failed, cuMemcpyBatchAsync(To, From, Sizes, Count, Attributes, FirstUsers, AttributeCount, In)))
GPUCC_FORMER_IN_STREAM(cuMemcpy3DBatchAsync,
                       (size_t Count, CUDA_MEMCPY3D_BATCH_OP *Operations, size_t *Failed, unsigned long long Flags, CUstream In),
                       withFailedIndex(Failed, cuMemcpy3DBatchAsync(Count, Operations, Flags, In)))

GPUCC_FORMER_IN_STREAM(cuStreamBeginCapture, (CUstream In), cuStreamBeginCapture(In, CU_STREAM_CAPTURE_MODE_GLOBAL))
GPUCC_FORMER_IN_STREAM(cuStreamGetCaptureInfo, (CUstream In, CUstreamCaptureStatus *Status, cuuint64_t *Id),
                       cuStreamGetCaptureInfo(In, Status, Id, nullptr, nullptr, nullptr, nullptr))
GPUCC_FORMER_IN_STREAM(cuStreamGetCaptureInfo_v2,
                       (CUstream In, CUstreamCaptureStatus *Status, cuuint64_t *Id, CUgraph *Target, const CUgraphNode **Ends, size_t *Count),
                       cuStreamGetCaptureInfo(In, Status, Id, Target, Ends, nullptr, Count))
GPUCC_FORMER_IN_STREAM(cuStreamUpdateCaptureDependencies, (CUstream In, CUgraphNode *After, size_t Count, unsigned Flags),
                       cuStreamUpdateCaptureDependencies(In, After, nullptr, Count, Flags))

#define GPUCC_WITHOUT_EDGE_DATA(Name, Parameters, ...) \
  GPUCC_LABELLED(former_cu##Name, "cu" #Name, Parameters, cu##Name(__VA_ARGS__))
#include "api/FormerEdgeCalls.def"
GPUCC_FORMER(cuGraphAddNode, (CUgraphNode *Result, CUgraph Handle, const CUgraphNode *After, size_t Count, CUgraphNodeParams *Wanted),
             cuGraphAddNode(Result, Handle, After, nullptr, Count, Wanted))
GPUCC_FORMER(cuGraphInstantiate, (CUgraphExec *Result, CUgraph Handle, CUgraphNode *AtFault, char *Log, size_t LogBytes),
             instantiate(Result, Handle, AtFault, Log, LogBytes))
GPUCC_FORMER(cuGraphInstantiate_v2, (CUgraphExec *Result, CUgraph Handle, CUgraphNode *AtFault, char *Log, size_t LogBytes),
             instantiate(Result, Handle, AtFault, Log, LogBytes))
GPUCC_FORMER(cuGraphExecUpdate, (CUgraphExec Exec, CUgraph Model, CUgraphNode *AtFault, CUgraphExecUpdateResult *Result),
             update(Exec, Model, AtFault, Result))

// A kernel node had the runtime API's members.
GPUCC_FORMER(cuGraphAddKernelNode, (CUgraphNode *Result, CUgraph Handle, const CUgraphNode *After, size_t Count, const KernelNode *Wanted),
             driverCall([&] { return cudaGraphAddKernelNode(Result, Handle, After, Count, twinOf<const cudaKernelNodeParams *>(Wanted)); }))
GPUCC_FORMER(cuGraphKernelNodeGetParams, (CUgraphNode Handle, KernelNode *Result),
             driverCall([&] { return cudaGraphKernelNodeGetParams(Handle, twinOf<cudaKernelNodeParams *>(Result)); }))
GPUCC_FORMER(cuGraphKernelNodeSetParams, (CUgraphNode Handle, const KernelNode *Wanted),
             driverCall([&] { return cudaGraphKernelNodeSetParams(Handle, twinOf<const cudaKernelNodeParams *>(Wanted)); }))
GPUCC_FORMER(cuGraphExecKernelNodeSetParams, (CUgraphExec Exec, CUgraphNode Handle, const KernelNode *Wanted),
             driverCall([&] { return cudaGraphExecKernelNodeSetParams(Exec, Handle, twinOf<const cudaKernelNodeParams *>(Wanted)); }))
// clang-format on
}

} // namespace gpucc::runtime
