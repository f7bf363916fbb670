#include "streams/KernelCommand.h"

#include "execution/Grid.h"
#include "execution/Index3.h"
#include "execution/Observer.h"
#include "execution/RunLoop.h"
#include "state/Architecture.h"
#include "state/Variables.h"
#include "streams/ChildWork.h"
#include "streams/PointerGuard.h"
#include "support/CheckHooks.h"
#include "support/Error.h"
#include "support/Message.h"
#include "support/Time.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <span>

namespace gpucc::runtime {

static abi::Index3 toIndex(dim3 Size) { return {Size.x, Size.y, Size.z}; }

static bool isWithin(dim3 Size, abi::Index3 Limit) {
  return Size.x - 1 < Limit.X && Size.y - 1 < Limit.Y && Size.z - 1 < Limit.Z;
}

static cudaError_t errorOf(Fault Cause) {
  switch (Cause) {
  case Fault::None:
    return cudaSuccess;
  case Fault::IllegalAddress:
  case Fault::StackOverflow:
    return cudaErrorIllegalAddress;
  case Fault::MisalignedAddress:
    return cudaErrorMisalignedAddress;
  case Fault::IllegalInstruction:
    return cudaErrorIllegalInstruction;
  case Fault::Assert:
    return cudaErrorAssert;
  case Fault::Deadlock:
    return cudaErrorLaunchTimeout;
  default:
    return cudaErrorLaunchFailure;
  }
}

namespace {

class KernelJob final : public Job {
public:
  KernelJob(KernelRecord &Record, const Launch &ToRun, unsigned Threads,
            bool IsFromKernel)
      : Record(Record), Lease(ToRun.Device), Guard(ToRun, IsFromKernel),
        Observer(check::observeLaunch(ToRun)),
        Blocks(equip(Guard.guardedLaunch()), Threads),
        GpuThreads(float(volumeOf(ToRun.GridDim)) * volumeOf(ToRun.BlockDim)) {
    // Sharing less than this costs more than it saves.
    constexpr Nanoseconds WorthSharing = 8 * Microsecond;
    Width = Threads;
    float Expected = Record.NanosecondsPerThread * GpuThreads;
    IsLong = Width > 1 && Expected > WorthSharing;
    if (IsLong)
      UsefulWidth = Blocks.planFor(Expected);
  }

  void work() override {
    Nanoseconds Start = Width > 1 ? monotonicTime() : 0;
    workOn(Blocks);
    if (Width > 1)
      Spent += monotonicTime() - Start;
  }

  cudaError_t finish() override {
    if (Width > 1)
      Record.NanosecondsPerThread = Spent / GpuThreads;
    Fault Cause = Blocks.finish();
    if (Cause == Fault::IllegalAddress)
      Guard.explainFault();
    return errorOf(Cause);
  }

  CommandList takeChildren() override { return Children.takeInOrder(); }
  void cancel() override { Blocks.cancel(); }

private:
  Launch equip(Launch ToRun) {
    ToRun.Observer = Observer.get();
    ToRun.Children = &Children;
    return ToRun;
  }

  KernelRecord &Record;
  VariableLease Lease;
  PointerGuard Guard;
  std::unique_ptr<LaunchObserver> Observer;
  ChildWork Children;
  Grid Blocks;
  float GpuThreads;
  std::atomic<Nanoseconds> Spent = 0;
};

} // namespace

/// Extra is a list of the driver API's CU_LAUNCH_PARAM keys and their values.
static void copyPackedArguments(void **Extra, const abi::Kernel &Kernel,
                                char *To) {
  enum Key : uintptr_t { End, BufferPointer, BufferSize };
  const void *Buffer = nullptr;
  size_t Bytes = 0;
  for (; reinterpret_cast<uintptr_t>(*Extra) != End; Extra += 2) {
    const auto Given = reinterpret_cast<uintptr_t>(*Extra);
    require(Given == BufferPointer || Given == BufferSize);
    if (Given == BufferPointer)
      Buffer = Extra[1];
    else
      Bytes = required(static_cast<size_t *>(Extra[1]));
  }
  require(Bytes ? Buffer != nullptr : Kernel.ArgumentBytes == 0);
  require(Bytes <= Kernel.ArgumentBytes, cudaErrorLaunchOutOfResources);
  std::fill(std::copy_n(static_cast<const char *>(Buffer), Bytes, To),
            To + Kernel.ArgumentBytes, 0);
}

KernelCommand::KernelCommand(const cudaKernelNodeParams &Wanted,
                             bool IsCooperative, abi::Index3 WantedCluster)
    : Record(findKernel(Wanted.func)), Configuration(Wanted),
      IsCooperative(IsCooperative), WantedCluster(WantedCluster),
      Arguments(Record->Kernel->ArgumentBytes) {
  uint64_t Threads = volumeOf(toIndex(Configuration.blockDim));
  require(isWithin(Configuration.gridDim, MaxGridDim) &&
          isWithin(Configuration.blockDim, MaxBlockDim) &&
          Threads <= Record->maxThreads());
  require(Configuration.sharedMemBytes <=
          unsigned(Record->maxDynamicShared(currentDevice())));
  ClusterDim = Record->OnDevice[currentDevice()].Clusters.choose(
      *Record->Kernel->Code, Configuration.gridDim, WantedCluster);
  if (IsCooperative) {
    uint64_t Resident =
        multiprocessorCount() *
        Record->residentBlocks(Threads, Configuration.sharedMemBytes);
    require(volumeOf(toIndex(Configuration.gridDim)) <= Resident,
            cudaErrorCooperativeLaunchTooLarge);
  }

  const abi::Kernel &Kernel = *Record->Kernel;
  if (Wanted.extra) {
    require(!Wanted.kernelParams);
    copyPackedArguments(Wanted.extra, Kernel, Arguments.data());
    return;
  }
  require(Wanted.kernelParams || Kernel.ParameterCount == 0);
  void **Next = Wanted.kernelParams;
  for (abi::Parameter Each :
       std::span(Kernel.Parameters, Kernel.ParameterCount))
    std::memcpy(Arguments.data() + Each.Offset, *Next++, Each.Size);
}

cudaKernelNodeParams KernelCommand::parameters() const {
  const abi::Kernel &Kernel = required(Record->Kernel);
  if (ArgumentAddresses.empty())
    for (abi::Parameter Each :
         std::span(Kernel.Parameters, Kernel.ParameterCount))
      ArgumentAddresses.push_back(Arguments.data() + Each.Offset);
  cudaKernelNodeParams Result = Configuration;
  Result.kernelParams = ArgumentAddresses.data();
  Result.extra = nullptr;
  return Result;
}

bool KernelCommand::canStart(int Device) const {
  return VariableLease::isAvailable(Device);
}

std::unique_ptr<Job> KernelCommand::start(int Device) const {
  if (!Record->Kernel) {
    explain("error: a graph launched a kernel whose library has been unloaded");
    device(Device).StickyError = cudaErrorInvalidDeviceFunction;
    return nullptr;
  }
  Launch ToRun = {Record->Kernel,
                  toIndex(Configuration.gridDim),
                  toIndex(Configuration.blockDim),
                  Configuration.sharedMemBytes,
                  Arguments.data(),
                  IsCooperative,
                  unsigned(Device),
                  ClusterDim};
  ToRun.Versions = &Record->versionsFor(ToRun.GridDim, ToRun.BlockDim);
  ToRun.Multiprocessors = multiprocessorCount();
  ToRun.ThreadsPerMultiprocessor = architecture().ThreadsPerMultiprocessor;
  return std::make_unique<KernelJob>(
      *Record, ToRun,
      std::min<uint64_t>(settings().Workers, volumeOf(ToRun.GridDim)),
      IsFromKernel);
}

void requireSupported(cudaLaunchAttributeID Id,
                      const cudaLaunchAttributeValue &Value) {
  require((unsigned(Id) <= cudaLaunchAttributePreferredSharedMemoryCarveout &&
           Id != cudaLaunchAttributeSynchronizationPolicy) ||
          Id == cudaLaunchAttributeNvlinkUtilCentricScheduling);
  if (Id == cudaLaunchAttributeDeviceUpdatableKernelNode &&
      Value.deviceUpdatableKernelNode.deviceUpdatable)
    refuse("updating graph nodes from kernels");
}

} // namespace gpucc::runtime
