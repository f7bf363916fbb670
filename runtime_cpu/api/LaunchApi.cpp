// Launching kernels, and their attributes and occupancy. A cudaKernel_t or
// cudaFunction_t is the kernel's own handle.
#include "api/Entry.h"
#include "api/KernelLaunch.h"
#include "state/Architecture.h"
#include "streams/Capture.h"
#include "streams/Event.h"
#include "streams/KernelCommand.h"
#include "texture/References.h"

#include <algorithm>
#include <span>

namespace gpucc::runtime {
namespace {

/// The <<<...>>> of launches whose arguments are being evaluated, which may
/// launch kernels in turn.
struct PendingLaunches {
  static constexpr unsigned Deepest = 32;
  struct {
    dim3 Grid, Block;
    size_t SharedBytes = 0;
    cudaStream_t Handle = nullptr;
    unsigned Depth = 0;
  } Stack[Deepest];
  /// Wraps around, since an argument that throws leaves its entry behind.
  unsigned Depth = 0;
};

} // namespace

static constinit thread_local PendingLaunches Pending;

static void launch(const void *Kernel, dim3 Grid, dim3 Block, void **Arguments,
                   size_t SharedBytes, cudaStream_t Handle, bool IsCooperative,
                   void **Extra = nullptr, abi::Index3 Cluster = {}) {
  require(SharedBytes <= UINT_MAX);
  refreshTextureReferences();
  cudaKernelNodeParams Wanted = {const_cast<void *>(Kernel), Grid,      Block,
                                 unsigned(SharedBytes),      Arguments, Extra};
  Stream &To = useStream(Handle);
  CommandPtr ToRun;
  try {
    ToRun = std::make_shared<KernelCommand>(Wanted, IsCooperative, Cluster);
  } catch (const Failure &) {
    if (To.Capturing)
      To.Capturing->IsInvalidated = true;
    throw;
  }
  require(To.Device == currentDevice(), cudaErrorInvalidResourceHandle);
  bool Blocks = settings().LaunchesBlock && !To.Capturing;
  issue(To, std::move(ToRun));
  if (Blocks)
    synchronize(findStream(Handle));
}

void launchConfigured(const cudaLaunchConfig_t &Config, const void *Kernel,
                      void **Arguments, void **Extra) {
  require(Config.attrs || Config.numAttrs == 0);
  bool IsCooperative = false;
  abi::Index3 Cluster = {};
  CommandList Records;
  for (const cudaLaunchAttribute &Each :
       std::span(Config.attrs, Config.numAttrs)) {
    requireSupported(Each.id, Each.val);
    if (Each.id == cudaLaunchAttributeCooperative)
      IsCooperative = Each.val.cooperative;
    else if (Each.id == cudaLaunchAttributeClusterDimension)
      Cluster = clusterDimOf(Each.val);
    else if (Each.id == cudaLaunchAttributeProgrammaticEvent ||
             Each.id == cudaLaunchAttributeLaunchCompletionEvent)
      Records.push_back(std::make_shared<EventCommand>(
          cudaGraphNodeTypeEventRecord, Each.val.programmaticEvent.event));
  }
  launch(Kernel, Config.gridDim, Config.blockDim, Arguments,
         Config.dynamicSmemBytes, Config.stream, IsCooperative, Extra, Cluster);
  for (CommandPtr &Each : Records)
    issue(findStream(Config.stream), std::move(Each));
}

static void setAttribute(KernelRecord &Record, int Device,
                         cudaFuncAttribute Attribute, int Value) {
  requireDevice(Device);
  if (Record.OnDevice[Device].Clusters.set(*Record.Kernel->Code, Attribute,
                                           Value))
    return;
  if (Attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    require(Value >= 0 &&
            Value <= architecture().SharedPerBlockOptIn -
                         int(Record.Kernel->Code->StaticSharedBytes));
    Record.OnDevice[Device].MaxDynamicShared = Value;
    return;
  }
  require(Attribute == cudaFuncAttributePreferredSharedMemoryCarveout &&
          Value >= cudaSharedmemCarveoutDefault &&
          Value <= cudaSharedmemCarveoutMaxShared);
  Record.OnDevice[Device].SharedCarveout = Value;
}

static size_t constantBytes(const abi::Module &Module) {
  size_t Total = 0;
  for (const abi::Variable &Each :
       std::span(Module.Variables, Module.VariableCount))
    Total += Each.Kind == abi::VariableKind::Constant ? Each.Size : 0;
  return Total;
}

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                                     cudaStream_t Handle) {
  unsigned Depth = Pending.Depth++;
  Pending.Stack[Depth % PendingLaunches::Deepest] = {Grid, Block, SharedBytes,
                                                     Handle, Depth};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *Grid, dim3 *Block,
                                       size_t *SharedBytes, void *Handle) {
  if (Pending.Depth == 0)
    return thisThread().LastError = cudaErrorMissingConfiguration;
  const auto &Top = Pending.Stack[--Pending.Depth % PendingLaunches::Deepest];
  if (Top.Depth != Pending.Depth)
    return apiCall(
        [] { refuse("over 32 launches within each other's arguments"); });
  *Grid = Top.Grid;
  *Block = Top.Block;
  *SharedBytes = Top.SharedBytes;
  *static_cast<cudaStream_t *>(Handle) = Top.Handle;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *Kernel, dim3 Grid, dim3 Block,
                             void **Arguments, size_t SharedBytes,
                             cudaStream_t Handle) {
  return apiCall([&] {
    launch(Kernel, Grid, Block, Arguments, SharedBytes, Handle,
           /*IsCooperative=*/false);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void *Kernel, dim3 Grid,
                                        dim3 Block, void **Arguments,
                                        size_t SharedBytes,
                                        cudaStream_t Handle) {
  return apiCall([&] {
    launch(Kernel, Grid, Block, Arguments, SharedBytes, Handle,
           /*IsCooperative=*/true);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Config,
                                const void *Kernel, void **Arguments) {
  return apiCall(
      [&] { launchConfigured(required(Config), Kernel, Arguments, nullptr); });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Result,
                                  const void *Kernel) {
  return apiCall([&] {
    const KernelRecord &Record = *findKernel(Kernel);
    cudaFuncAttributes &Attributes = required(Result) = {};
    Attributes.sharedSizeBytes = Record.Kernel->Code->StaticSharedBytes;
    Attributes.constSizeBytes = constantBytes(*Record.Module);
    Attributes.localSizeBytes = Record.Kernel->Code->StackBytes;
    Attributes.maxThreadsPerBlock = Record.maxThreads();
    // Few enough never to limit occupancy.
    Attributes.numRegs = 32;
    Attributes.ptxVersion = Attributes.binaryVersion =
        Record.Module->Architecture;
    Attributes.maxDynamicSharedSizeBytes =
        Record.maxDynamicShared(currentDevice());
    Attributes.preferredShmemCarveout =
        Record.OnDevice[currentDevice()].SharedCarveout;
    Record.OnDevice[currentDevice()].Clusters.describe(*Record.Kernel->Code,
                                                       Attributes);
  });
}

cudaError_t cudaFuncSetAttribute(const void *Kernel,
                                 cudaFuncAttribute Attribute, int Value) {
  return apiCall([&] {
    setAttribute(*findKernel(Kernel), currentDevice(), Attribute, Value);
  });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t Kernel,
                                            cudaFuncAttribute Attribute,
                                            int Value, int Device) {
  return apiCall(
      [&] { setAttribute(*findKernel(Kernel), Device, Attribute, Value); });
}

cudaError_t cudaFuncSetCacheConfig(const void *Kernel, cudaFuncCache Config) {
  return apiCall([&] {
    require(findKernel(Kernel) && Config <= cudaFuncCachePreferEqual);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *Kernel,
                                       cudaSharedMemConfig Config) {
  return apiCall([&] {
    require(findKernel(Kernel) && Config <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaFuncGetName(const char **Name, const void *Kernel) {
  return apiCall(
      [&] { required(Name) = findKernel(Kernel)->Kernel->MangledName; });
}

cudaError_t cudaFuncGetParamInfo(const void *Handle, size_t Index,
                                 size_t *Offset, size_t *Size) {
  return apiCall([&] {
    const abi::Kernel &Kernel = *findKernel(Handle)->Kernel;
    require(Index < Kernel.ParameterCount);
    required(Offset) = Kernel.Parameters[Index].Offset;
    storeIfWanted(Size, Kernel.Parameters[Index].Size);
  });
}

cudaError_t cudaGetKernel(cudaKernel_t *Result, const void *Kernel) {
  return apiCall([&] {
    required(Result) = static_cast<cudaKernel_t>(
        const_cast<void *>(findKernel(Kernel)->Kernel->Handle));
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *Result, const void *Kernel) {
  return cudaGetKernel(reinterpret_cast<cudaKernel_t *>(Result), Kernel);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Kernel, int BlockSize, size_t SharedBytes,
    unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaOccupancyDisableCachingOverride);
    require(BlockSize > 0);
    required(Blocks) =
        findKernel(Kernel)->residentBlocks(BlockSize, SharedBytes);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                          const void *Kernel,
                                                          int BlockSize,
                                                          size_t SharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      Blocks, Kernel, BlockSize, SharedBytes, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *SharedBytes,
                                                      const void *Kernel,
                                                      int Blocks,
                                                      int BlockSize) {
  return apiCall([&] {
    const KernelRecord &Record = *findKernel(Kernel);
    require(Blocks > 0 && BlockSize > 0 &&
            Blocks <= Record.residentBlocks(BlockSize, 0));
    int Share = architecture().SharedPerMultiprocessor / Blocks -
                architecture().reservedShared();
    required(SharedBytes) =
        std::min<int>(Share - Record.Kernel->Code->StaticSharedBytes,
                      Record.maxDynamicShared(currentDevice()));
  });
}

cudaError_t __gpucc_best_block_size(int *MinGridSize, int *BlockSize,
                                    const void *Kernel,
                                    size_t (*SharedBytes)(void *, int),
                                    void *Context, int Limit, unsigned Flags) {
  int Largest = 0, Warp = 0;
  cudaError_t Error = apiCall([&] {
    required(MinGridSize) = required(BlockSize) = 0;
    Largest = std::min<int>(findKernel(Kernel)->maxThreads(),
                            Limit > 0 ? Limit : INT_MAX);
    Warp = architecture().WarpSize;
  });
  // Without the lock, since SharedBytes is the program's code.
  for (int Size = Largest, MostThreads = 0; Size > 0 && Error == cudaSuccess;
       Size = (Size - 1) / Warp * Warp) {
    int Blocks = 0;
    Error = cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        &Blocks, Kernel, Size, SharedBytes(Context, Size), Flags);
    if (Blocks * Size > MostThreads) {
      MostThreads = Blocks * Size;
      *MinGridSize = Blocks * multiprocessorCount();
      *BlockSize = Size;
    }
  }
  return Error;
}
}

} // namespace gpucc::runtime
