// The driver API: launches, and the attributes of kernels. A CUfunction and a
// CUkernel are both the kernel's own handle.
#include "api/Driver.h"
#include "api/KernelLaunch.h"
#include "cuda_runtime.h"
#include "modules/Module.h"
#include "state/Kernels.h"
#include "streams/Stream.h"
#include "support/Immortal.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

namespace gpucc::runtime {
namespace {

/// What CUDA 3's calls have set for a kernel's next launches.
struct PreparedLaunch {
  dim3 Block = {0, 0, 0};
  unsigned SharedBytes = 0;
  std::vector<char> Arguments;
};

} // namespace

static PreparedLaunch &preparedLaunch(CUfunction Kernel) {
  findKernel(Kernel);
  return immortal<std::map<CUfunction, PreparedLaunch>>()[Kernel];
}

static std::optional<int> memberOf(const cudaFuncAttributes &Of,
                                   CUfunction_attribute Attribute) {
  // In the order of CUfunction_attribute.
  const int Values[CU_FUNC_ATTRIBUTE_MAX] = {
      Of.maxThreadsPerBlock,
      int(Of.sharedSizeBytes),
      int(Of.constSizeBytes),
      int(Of.localSizeBytes),
      Of.numRegs,
      Of.ptxVersion,
      Of.binaryVersion,
      Of.cacheModeCA,
      Of.maxDynamicSharedSizeBytes,
      Of.preferredShmemCarveout,
      Of.clusterDimMustBeSet,
      Of.requiredClusterWidth,
      Of.requiredClusterHeight,
      Of.requiredClusterDepth,
      Of.nonPortableClusterSizeAllowed,
      Of.clusterSchedulingPolicyPreference};
  if (unsigned(Attribute) >= std::size(Values))
    return std::nullopt;
  return Values[Attribute];
}

static cudaError_t readAttribute(int *Value, CUfunction_attribute Attribute,
                                 const void *Kernel) {
  cudaFuncAttributes All;
  if (cudaError_t Error = cudaFuncGetAttributes(&All, Kernel))
    return Error;
  const std::optional<int> Found = memberOf(All, Attribute);
  if (!Value || !Found)
    return cudaErrorInvalidValue;
  *Value = *Found;
  return cudaSuccess;
}

/// Runs calls of the runtime API on a device that need not have a context.
static CUresult onDevice(CUdevice Index, FunctionRef<cudaError_t()> Body) {
  if (CUresult Failed = lockedDriverCall([&] { requireDevice(Index); }))
    return Failed;
  const int Before = std::exchange(thisThread().CurrentDevice, Index);
  const CUresult Result = driverCall(Body);
  thisThread().CurrentDevice = Before;
  return Result;
}

static cudaLaunchConfig_t runtimeConfigOf(const CUlaunchConfig &Given) {
  return {{Given.gridDimX, Given.gridDimY, Given.gridDimZ},
          {Given.blockDimX, Given.blockDimY, Given.blockDimZ},
          Given.sharedMemBytes,
          Given.hStream,
          twinOf<cudaLaunchAttribute *>(Given.attrs),
          Given.numAttrs};
}

static CUresult askOfClusters(cudaError_t (*Ask)(int *, const void *,
                                                 const cudaLaunchConfig_t *),
                              int *Result, CUfunction Kernel,
                              const CUlaunchConfig *Config) {
  return contextCall([&] {
    if (!Config)
      return cudaErrorInvalidValue;
    const cudaLaunchConfig_t Twin = runtimeConfigOf(*Config);
    return Ask(Result, Kernel, &Twin);
  });
}

static void launchInContext(const cudaLaunchConfig_t &Config, CUfunction Kernel,
                            void **Arguments, void **Extra) {
  const LoadedModule &From = moduleOfKernel(Kernel);
  require(From.Device == LoadedModule::NoDevice ||
              (From.Device == currentDevice() &&
               Modules::ownerOf(&From) == ownerOfStream(Config.stream)),
          cudaErrorInvalidResourceHandle);
  launchConfigured(Config, Kernel, Arguments, Extra);
}

extern "C" {

CUresult cuLaunchKernelEx(const CUlaunchConfig *Config, CUfunction Kernel,
                          void **Arguments, void **Extra) {
  return lockedStreamCall(Config ? Config->hStream : nullptr, [&] {
    launchInContext(runtimeConfigOf(required(Config)), Kernel, Arguments,
                    Extra);
  });
}

CUresult cuLaunchKernel(CUfunction Kernel, unsigned GridX, unsigned GridY,
                        unsigned GridZ, unsigned BlockX, unsigned BlockY,
                        unsigned BlockZ, unsigned SharedBytes, CUstream Handle,
                        void **Arguments, void **Extra) {
  return lockedStreamCall(Handle, [&] {
    launchInContext({{GridX, GridY, GridZ},
                     {BlockX, BlockY, BlockZ},
                     SharedBytes,
                     Handle,
                     nullptr,
                     0},
                    Kernel, Arguments, Extra);
  });
}

GPUCC_FORWARD(cuLaunchCooperativeKernel(CUfunction Kernel, unsigned GridX,
                                        unsigned GridY, unsigned GridZ,
                                        unsigned BlockX, unsigned BlockY,
                                        unsigned BlockZ, unsigned SharedBytes,
                                        CUstream Handle, void **Arguments),
              cudaLaunchCooperativeKernel(static_cast<const void *>(Kernel),
                                          {GridX, GridY, GridZ},
                                          {BlockX, BlockY, BlockZ}, Arguments,
                                          SharedBytes, Handle))

CUresult cuFuncGetAttribute(int *Value, CUfunction_attribute Attribute,
                            CUfunction Kernel) {
  return driverCall([&] { return readAttribute(Value, Attribute, Kernel); });
}

CUresult cuKernelGetAttribute(int *Value, CUfunction_attribute Attribute,
                              CUkernel Kernel, CUdevice Index) {
  return onDevice(Index,
                  [&] { return readAttribute(Value, Attribute, Kernel); });
}

CUresult cuKernelSetAttribute(CUfunction_attribute Attribute, int Value,
                              CUkernel Kernel, CUdevice Index) {
  return driverCall([&] {
    return cudaKernelSetAttributeForDevice(Kernel, cudaFuncAttribute(Attribute),
                                           Value, Index);
  });
}

CUresult cuKernelSetCacheConfig(CUkernel Kernel, CUfunc_cache Config,
                                CUdevice Index) {
  return onDevice(Index, [&] {
    return cudaFuncSetCacheConfig(static_cast<const void *>(Kernel),
                                  cudaFuncCache(Config));
  });
}

CUresult cuKernelGetFunction(CUfunction *Result, CUkernel Kernel) {
  return lockedContextCall([&] {
    findKernel(Kernel);
    required(Result) = reinterpret_cast<CUfunction>(Kernel);
  });
}

CUresult cuFuncIsLoaded(CUfunctionLoadingState *State, CUfunction Kernel) {
  return lockedContextCall([&] {
    findKernel(Kernel);
    required(State) = CU_FUNCTION_LOADING_STATE_LOADED;
  });
}

CUresult cuFuncLoad(CUfunction Kernel) {
  return lockedContextCall([&] { findKernel(Kernel); });
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(
    int *MinGridSize, int *BlockSize, CUfunction Kernel,
    CUoccupancyB2DSize SharedBytesOf, size_t SharedBytes, int Limit,
    unsigned Flags) {
  return contextCall([&] {
    if (Limit < 0)
      return cudaErrorInvalidValue;
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
        MinGridSize, BlockSize, Kernel,
        [&](int Size) {
          return SharedBytesOf ? SharedBytesOf(Size) : SharedBytes;
        },
        Limit, Flags);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int *MinGridSize, int *BlockSize,
                                          CUfunction Kernel,
                                          CUoccupancyB2DSize SharedBytesOf,
                                          size_t SharedBytes, int Limit) {
  return cuOccupancyMaxPotentialBlockSizeWithFlags(
      MinGridSize, BlockSize, Kernel, SharedBytesOf, SharedBytes, Limit,
      CU_OCCUPANCY_DEFAULT);
}

CUresult cuOccupancyMaxActiveClusters(int *Count, CUfunction Kernel,
                                      const CUlaunchConfig *Config) {
  return askOfClusters(cudaOccupancyMaxActiveClusters, Count, Kernel, Config);
}

CUresult cuOccupancyMaxPotentialClusterSize(int *Size, CUfunction Kernel,
                                            const CUlaunchConfig *Config) {
  return askOfClusters(cudaOccupancyMaxPotentialClusterSize, Size, Kernel,
                       Config);
}

CUresult cuFuncSetBlockShape(CUfunction Kernel, int X, int Y, int Z) {
  return lockedContextCall([&] {
    require(X > 0 && Y > 0 && Z > 0);
    preparedLaunch(Kernel).Block = dim3(X, Y, Z);
  });
}

CUresult cuFuncSetSharedSize(CUfunction Kernel, unsigned Bytes) {
  return lockedContextCall([&] { preparedLaunch(Kernel).SharedBytes = Bytes; });
}

CUresult cuParamSetv(CUfunction Kernel, int Offset, void *Value,
                     unsigned Bytes) {
  constexpr size_t MostBytes = 4096;
  return lockedContextCall([&] {
    const size_t End = size_t(Offset) + Bytes;
    require(Offset >= 0 && End <= MostBytes && (Value || Bytes == 0));
    std::vector<char> &Arguments = preparedLaunch(Kernel).Arguments;
    Arguments.resize(std::max(Arguments.size(), End));
    std::copy_n(static_cast<char *>(Value), Bytes, Arguments.begin() + Offset);
  });
}

CUresult cuParamSetSize(CUfunction Kernel, unsigned Bytes) {
  return cuParamSetv(Kernel, int(Bytes), nullptr, 0);
}

CUresult cuParamSeti(CUfunction Kernel, int Offset, unsigned Value) {
  return cuParamSetv(Kernel, Offset, &Value, sizeof Value);
}

CUresult cuParamSetf(CUfunction Kernel, int Offset, float Value) {
  return cuParamSetv(Kernel, Offset, &Value, sizeof Value);
}

// A kernel finds the references of its module by itself.
CUresult cuParamSetTexRef(CUfunction Kernel, int, CUtexref) {
  return cuFuncLoad(Kernel);
}

CUresult cuLaunchGridAsync(CUfunction Kernel, int Width, int Height,
                           CUstream Handle) {
  return lockedContextCall([&] {
    PreparedLaunch Prepared = preparedLaunch(Kernel);
    size_t Bytes = Prepared.Arguments.size();
    void *Extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, Prepared.Arguments.data(),
                     CU_LAUNCH_PARAM_BUFFER_SIZE, &Bytes, CU_LAUNCH_PARAM_END};
    launchInContext({dim3(Width, Height), Prepared.Block, Prepared.SharedBytes,
                     Handle, nullptr, 0},
                    Kernel, nullptr, Extra);
  });
}

CUresult cuLaunchGrid(CUfunction Kernel, int Width, int Height) {
  return cuLaunchGridAsync(Kernel, Width, Height, nullptr);
}

CUresult cuLaunch(CUfunction Kernel) { return cuLaunchGrid(Kernel, 1, 1); }
}

} // namespace gpucc::runtime
