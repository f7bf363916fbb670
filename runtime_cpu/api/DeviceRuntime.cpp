// Launches from a kernel, and the CUDA calls that a kernel can make. The
// translator binds a call of cudaNAME in device code to __gpucc_rt_cudaNAME,
// if gpucc/device_calls.def lists it.
#include "cuda_runtime_api.h"
#include "execution/Services.h"
#include "gpucc/entry_points.h"
#include "state/Device.h"
#include "streams/ChildWork.h"
#include "streams/KernelCommand.h"
#include "streams/Transfer.h"
#include "support/Error.h"
#include "support/FunctionRef.h"
#include "support/Message.h"

namespace gpucc::runtime {

using abi::Caller;

static ChildWork &childWorkOf(Caller Thread) {
  return *ResidentBlock::of(*Thread).grid().launch().Children;
}

static std::pair<uint64_t, uint32_t> identityOf(Caller Thread) {
  return {blockNumberOf(*Thread), Thread->Rank};
}

/// Runs Body under the lock, with the kernel's device current. A failure
/// becomes the last error of the GPU thread, never of the worker.
static cudaError_t deviceCall(Caller Thread, FunctionRef<void()> Body) {
  int Device = enterService(*Thread).grid().launch().Device;
  Locked Guard;
  ThreadState OfWorker = std::exchange(
      thisThread(), {.CurrentDevice = Device, .IsInKernel = true});
  cudaError_t Result = cudaSuccess;
  try {
    Body();
  } catch (const Failure &Failed) {
    Result = childWorkOf(Thread).LastErrors[identityOf(Thread)] = Failed.Code;
  }
  thisThread() = OfWorker;
  return Result;
}

static void issueChild(Caller Thread, cudaStream_t Stream, CommandPtr ToRun) {
  ChildWork &Children = childWorkOf(Thread);
  (Stream == cudaStreamTailLaunch ? Children.TailCommands : Children.Commands)
      .push_back(std::move(ToRun));
}

static cudaError_t issueChildCopy(Caller Thread, const cudaMemcpy3DParms &Copy,
                                  cudaStream_t Stream) {
  return deviceCall(Thread, [&] {
    require(Copy.kind == cudaMemcpyDeviceToDevice ||
                Copy.kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection);
    issueChild(Thread, Stream, std::make_shared<CopyCommand>(Copy));
  });
}

/// Answers as the host's function does. Query gets a place for the answer that
/// cannot fault while the lock is held.
template <typename T, typename Function>
static cudaError_t askHost(Caller Thread, T *Result, Function Query) {
  T Answer = {};
  cudaError_t Status = deviceCall(Thread, [&] {
    require(Result != nullptr);
    Unlocked WhileCalling;
    requireSuccess(Query(&Answer));
  });
  if (Status == cudaSuccess)
    *Result = Answer;
  return Status;
}

/// A stream or an event of a kernel needs no state: see ChildWork.h.
template <typename Handle>
static cudaError_t createHandle(Caller Thread, Handle *Result,
                                bool HasValidFlags) {
  static char Any;
  return askHost(Thread, Result, [&](Handle *Made) {
    *Made = reinterpret_cast<Handle>(&Any);
    return HasValidFlags ? cudaSuccess : cudaErrorInvalidValue;
  });
}

static cudaError_t useHandle(Caller Thread, const void *Handle) {
  return deviceCall(Thread, [&] {
    require(Handle != nullptr, cudaErrorInvalidResourceHandle);
  });
}

static void launchChild(Caller Thread, const cudaKernelNodeParams &Wanted,
                        cudaStream_t Stream) {
  size_t Limit = device(currentDevice()).PendingLaunchLimit;
  require(Stream != cudaStreamTailLaunch ||
              childWorkOf(Thread).TailCommands.size() < Limit,
          cudaErrorLaunchPendingCountExceeded);
  issueChild(Thread, Stream,
             std::make_shared<KernelCommand>(Wanted, /*IsCooperative=*/false));
  // Whether a GPU's other launches reach the limit depends on how soon they
  // end.
  static constinit bool HasWarned = false;
  if (++childWorkOf(Thread).Launches > Limit && !std::exchange(HasWarned, true))
    explain("warning: kernel %s makes more launches than "
            "cudaLimitDevRuntimePendingLaunchCount (%zu); on a GPU they fail "
            "if that many are pending at once",
            ResidentBlock::of(*Thread).grid().launch().Kernel->DisplayName,
            Limit);
}

/// A parameter buffer comes from the device heap, and has room for the
/// configuration of the launch in front.
static constexpr size_t ConfigurationBytes = 64, LargestParameterBytes = 4096;
static_assert(sizeof(cudaKernelNodeParams) <= ConfigurationBytes);

static cudaKernelNodeParams &configurationOf(void *Buffer) {
  return *reinterpret_cast<cudaKernelNodeParams *>(static_cast<char *>(Buffer) -
                                                   ConfigurationBytes);
}

extern "C" {

void *__gpucc_rt_cudaGetParameterBuffer(Caller Thread, size_t /*Alignment*/,
                                        size_t Bytes) {
  void *Memory = Bytes <= LargestParameterBytes
                     ? __gpucc_rt_malloc(Thread, ConfigurationBytes + Bytes)
                     : nullptr;
  return Memory ? static_cast<char *>(Memory) + ConfigurationBytes : nullptr;
}

void *__gpucc_rt_cudaGetParameterBufferV2(Caller Thread, void *Kernel,
                                          dim3 GridDim, dim3 BlockDim,
                                          unsigned SharedBytes) {
  void *Buffer =
      __gpucc_rt_cudaGetParameterBuffer(Thread, 0, LargestParameterBytes);
  if (Buffer)
    configurationOf(Buffer) = {Kernel,      GridDim, BlockDim,
                               SharedBytes, nullptr, nullptr};
  return Buffer;
}

cudaError_t __gpucc_rt_cudaLaunchDevice(Caller Thread, void *Handle,
                                        void *Buffer, dim3 GridDim,
                                        dim3 BlockDim, unsigned SharedBytes,
                                        cudaStream_t Stream) {
  cudaError_t Status = deviceCall(Thread, [&] {
    const abi::Kernel &Kernel = *findKernel(Handle)->Kernel;
    require(Buffer || Kernel.ParameterCount == 0);
    std::vector<void *> Arguments(Kernel.ParameterCount);
    for (size_t I = 0; I < Arguments.size(); ++I)
      Arguments[I] = static_cast<char *>(Buffer) + Kernel.Parameters[I].Offset;
    launchChild(
        Thread,
        {Handle, GridDim, BlockDim, SharedBytes, Arguments.data(), nullptr},
        Stream);
  });
  if (Buffer)
    __gpucc_rt_free(Thread, &configurationOf(Buffer));
  return Status;
}

cudaError_t __gpucc_rt_cudaLaunchDeviceV2(Caller Thread, void *Buffer,
                                          cudaStream_t Stream) {
  const cudaKernelNodeParams &Configuration = configurationOf(Buffer);
  return __gpucc_rt_cudaLaunchDevice(
      Thread, Configuration.func, Buffer, Configuration.gridDim,
      Configuration.blockDim, Configuration.sharedMemBytes, Stream);
}

void __gpucc_rt_launch_kernel(Caller Thread, dim3 GridDim, dim3 BlockDim,
                              size_t SharedBytes, cudaStream_t Stream,
                              const void *Handle, void **Arguments) {
  deviceCall(Thread, [&] {
    require(SharedBytes <= UINT32_MAX);
    cudaKernelNodeParams Wanted = {
        const_cast<void *>(Handle),         GridDim,   BlockDim,
        static_cast<unsigned>(SharedBytes), Arguments, nullptr};
    launchChild(Thread, Wanted, Stream);
  });
}

cudaError_t __gpucc_rt_cudaPeekAtLastError(Caller Thread) {
  enterService(*Thread);
  Locked Guard;
  const auto &Errors = childWorkOf(Thread).LastErrors;
  auto Found = Errors.find(identityOf(Thread));
  return Found == Errors.end() ? cudaSuccess : Found->second;
}

cudaError_t __gpucc_rt_cudaGetLastError(Caller Thread) {
  enterService(*Thread);
  Locked Guard;
  auto Found = childWorkOf(Thread).LastErrors.extract(identityOf(Thread));
  return Found ? Found.mapped() : cudaSuccess;
}

const char *__gpucc_rt_cudaGetErrorName(Caller, cudaError_t Error) {
  return cudaGetErrorName(Error);
}

const char *__gpucc_rt_cudaGetErrorString(Caller, cudaError_t Error) {
  return cudaGetErrorString(Error);
}

cudaError_t __gpucc_rt_cudaMalloc(Caller Thread, void **Result, size_t Bytes) {
  *Result = __gpucc_rt_malloc(Thread, Bytes);
  return deviceCall(Thread,
                    [&] { require(*Result, cudaErrorMemoryAllocation); });
}

cudaError_t __gpucc_rt_cudaFree(Caller Thread, void *Pointer) {
  __gpucc_rt_free(Thread, Pointer);
  return cudaSuccess;
}

cudaError_t __gpucc_rt_cudaMemcpyAsync(Caller Thread, void *To,
                                       const void *From, size_t Bytes,
                                       cudaMemcpyKind Kind,
                                       cudaStream_t Stream) {
  return issueChildCopy(Thread, linearCopy(To, From, Bytes, Kind), Stream);
}

cudaError_t __gpucc_rt_cudaMemcpy2DAsync(Caller Thread, void *To,
                                         size_t ToPitch, const void *From,
                                         size_t FromPitch, size_t Width,
                                         size_t Height, cudaMemcpyKind Kind,
                                         cudaStream_t Stream) {
  return issueChildCopy(
      Thread, pitchedCopy(To, ToPitch, From, FromPitch, Width, Height, Kind),
      Stream);
}

cudaError_t __gpucc_rt_cudaMemcpy3DAsync(Caller Thread,
                                         const cudaMemcpy3DParms *Copy,
                                         cudaStream_t Stream) {
  return issueChildCopy(Thread, cudaMemcpy3DParms(*Copy), Stream);
}

cudaError_t __gpucc_rt_cudaMemset3DAsync(Caller Thread, cudaPitchedPtr To,
                                         int Value, cudaExtent Box,
                                         cudaStream_t Stream) {
  return deviceCall(
      Thread, [&] { issueChild(Thread, Stream, pitchedFill(To, Value, Box)); });
}

cudaError_t __gpucc_rt_cudaMemset2DAsync(Caller Thread, void *To, size_t Pitch,
                                         int Value, size_t Width, size_t Height,
                                         cudaStream_t Stream) {
  return __gpucc_rt_cudaMemset3DAsync(Thread, {To, Pitch, Width, Height}, Value,
                                      {Width, Height, 1}, Stream);
}

cudaError_t __gpucc_rt_cudaMemsetAsync(Caller Thread, void *To, int Value,
                                       size_t Bytes, cudaStream_t Stream) {
  return __gpucc_rt_cudaMemset2DAsync(Thread, To, Bytes, Value, Bytes, 1,
                                      Stream);
}

cudaError_t __gpucc_rt_cudaStreamCreateWithFlags(Caller Thread,
                                                 cudaStream_t *Result,
                                                 unsigned Flags) {
  return createHandle(Thread, Result, Flags == cudaStreamNonBlocking);
}

cudaError_t __gpucc_rt_cudaEventCreateWithFlags(Caller Thread,
                                                cudaEvent_t *Result,
                                                unsigned Flags) {
  return createHandle(Thread, Result, Flags & cudaEventDisableTiming);
}

cudaError_t __gpucc_rt_cudaStreamDestroy(Caller Thread, cudaStream_t Stream) {
  return useHandle(Thread, Stream);
}

cudaError_t __gpucc_rt_cudaEventDestroy(Caller Thread, cudaEvent_t Event) {
  return useHandle(Thread, Event);
}

cudaError_t __gpucc_rt_cudaEventRecord(Caller Thread, cudaEvent_t Event,
                                       cudaStream_t) {
  return useHandle(Thread, Event);
}

cudaError_t __gpucc_rt_cudaEventRecordWithFlags(Caller Thread,
                                                cudaEvent_t Event, cudaStream_t,
                                                unsigned) {
  return useHandle(Thread, Event);
}

cudaError_t __gpucc_rt_cudaStreamWaitEvent(Caller Thread, cudaStream_t,
                                           cudaEvent_t Event, unsigned) {
  return useHandle(Thread, Event);
}

cudaError_t __gpucc_rt_cudaGetDevice(Caller Thread, int *Result) {
  return askHost(Thread, Result, cudaGetDevice);
}

cudaError_t __gpucc_rt_cudaGetDeviceCount(Caller Thread, int *Result) {
  return askHost(Thread, Result, cudaGetDeviceCount);
}

cudaError_t __gpucc_rt_cudaRuntimeGetVersion(Caller Thread, int *Result) {
  return askHost(Thread, Result, cudaRuntimeGetVersion);
}

cudaError_t __gpucc_rt_cudaDeviceGetCacheConfig(Caller Thread,
                                                cudaFuncCache *Result) {
  return askHost(Thread, Result, cudaDeviceGetCacheConfig);
}

cudaError_t
__gpucc_rt_cudaDeviceGetSharedMemConfig(Caller Thread,
                                        cudaSharedMemConfig *Result) {
  return askHost(Thread, Result, cudaDeviceGetSharedMemConfig);
}

cudaError_t __gpucc_rt_cudaDeviceGetLimit(Caller Thread, size_t *Result,
                                          cudaLimit Limit) {
  return askHost(Thread, Result,
                 [&](size_t *To) { return cudaDeviceGetLimit(To, Limit); });
}

cudaError_t __gpucc_rt_cudaDeviceGetAttribute(Caller Thread, int *Result,
                                              cudaDeviceAttr Attribute,
                                              int Device) {
  return askHost(Thread, Result, [&](int *To) {
    return cudaDeviceGetAttribute(To, Attribute, Device);
  });
}

cudaError_t __gpucc_rt_cudaFuncGetAttributes(Caller Thread,
                                             cudaFuncAttributes *Result,
                                             const void *Kernel) {
  return askHost(Thread, Result, [&](cudaFuncAttributes *To) {
    return cudaFuncGetAttributes(To, Kernel);
  });
}

cudaError_t __gpucc_rt_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    Caller Thread, int *Result, const void *Kernel, int Threads,
    size_t SharedBytes, unsigned Flags) {
  return askHost(Thread, Result, [&](int *To) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        To, Kernel, Threads, SharedBytes, Flags);
  });
}

cudaError_t __gpucc_rt_cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    Caller Thread, int *Result, const void *Kernel, int Threads,
    size_t SharedBytes) {
  return __gpucc_rt_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      Thread, Result, Kernel, Threads, SharedBytes, cudaOccupancyDefault);
}
}

} // namespace gpucc::runtime
