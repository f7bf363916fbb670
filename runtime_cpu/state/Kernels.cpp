#include "state/Kernels.h"

#include "execution/Shuffle.h"
#include "state/Architecture.h"
#include "support/Error.h"
#include "support/Immortal.h"
#include "support/Message.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gpucc::runtime {

/// Every module that instantiates a template registers it under one handle.
static auto &kernels() {
  return immortal<std::unordered_map<
      const void *, std::vector<std::shared_ptr<KernelRecord>>>>();
}

VersionChoice &KernelRecord::versionsFor(abi::Index3 GridDim,
                                         abi::Index3 BlockDim) {
  // A seed names one schedule, so time must not decide which code runs.
  const Specialization Wanted = settings().Specializes;
  return Versions.of(*Kernel, GridDim, BlockDim,
                     Wanted == Specialization::WhenRepaid && shuffleSeed()
                         ? Specialization::Always
                         : Wanted);
}

unsigned KernelRecord::maxThreads() const {
  return Kernel->MaxThreads
             ? std::min(Kernel->MaxThreads, abi::MaxThreadsPerBlock)
             : abi::MaxThreadsPerBlock;
}

int KernelRecord::maxDynamicShared(int Device) const {
  if (int Set = OnDevice[Device].MaxDynamicShared; Set >= 0)
    return Set;
  return std::max(0, architecture().SharedPerBlock -
                         int(Kernel->Code->StaticSharedBytes));
}

int KernelRecord::residentBlocks(size_t Threads, size_t DynamicShared) const {
  if (Threads > abi::MaxThreadsPerBlock ||
      DynamicShared > size_t(maxDynamicShared(currentDevice())))
    return 0;
  const GpuTarget &Limits = architecture();
  int Warps = (Threads + Limits.WarpSize - 1) / Limits.WarpSize;
  int Shared =
      Kernel->Code->StaticSharedBytes + DynamicShared + Limits.reservedShared();
  return std::min({Limits.BlocksPerMultiprocessor,
                   Limits.ThreadsPerMultiprocessor / Limits.WarpSize / Warps,
                   Limits.SharedPerMultiprocessor / std::max(Shared, 1)});
}

/// The handles and names of each binary's kernels.
static auto &gpuKernels() {
  return immortal<std::unordered_map<
      const void *, std::unordered_map<const void *, const char *>>>();
}

void addGpuKernel(const void *Binary, const void *Handle, const char *Name) {
  gpuKernels()[Binary][Handle] = Name;
}

void removeGpuKernels(const void *Binary) { gpuKernels().erase(Binary); }

[[noreturn]] static void failOnUnknownKernel(const void *Handle) {
  for (auto &[Binary, Names] : gpuKernels())
    if (auto Found = Names.find(Handle); Found != Names.end()) {
      if (const char *Name = std::exchange(Found->second, nullptr))
        explain("error: kernel %s was compiled for a GPU; build its source "
                "with gpucc",
                Name);
      fail(cudaErrorNoKernelImageForDevice);
    }
  fail(Handle ? cudaErrorInvalidResourceHandle
              : cudaErrorInvalidDeviceFunction);
}

const std::shared_ptr<KernelRecord> &findKernel(const void *Handle) {
  auto Found = kernels().find(Handle);
  if (Found == kernels().end())
    failOnUnknownKernel(Handle);
  return Found->second.front();
}

void addKernels(const abi::Module &Module) {
  for (const abi::Kernel &Kernel :
       std::span(Module.Kernels, Module.KernelCount))
    kernels()[Kernel.Handle].push_back(
        std::make_shared<KernelRecord>(Kernel, Module));
}

void removeKernels(const abi::Module &Module) {
  for (const abi::Kernel &Kernel :
       std::span(Module.Kernels, Module.KernelCount)) {
    auto &Records = kernels()[Kernel.Handle];
    for (const auto &Record : Records)
      if (Record->Module == &Module)
        Record->Kernel = nullptr;
    std::erase_if(Records, [](const auto &Record) { return !Record->Kernel; });
    if (Records.empty())
      kernels().erase(Kernel.Handle);
  }
}

} // namespace gpucc::runtime
