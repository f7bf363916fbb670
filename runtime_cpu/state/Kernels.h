// The kernels of the modules that are loaded.
#ifndef GPUCC_RUNTIME_STATE_KERNELS_H
#define GPUCC_RUNTIME_STATE_KERNELS_H

#include "gpucc/abi.h"
#include "state/ClusterRules.h"
#include "state/Device.h"
#include "versions/VersionChoice.h"

#include <memory>

namespace gpucc::runtime {

struct KernelRecord {
  /// What a program may set, for each device.
  struct Attributes {
    /// -1 until it is set.
    int MaxDynamicShared = -1;
    int SharedCarveout = cudaSharedmemCarveoutDefault;
    ClusterRules Clusters;
  };

  KernelRecord(const abi::Kernel &Kernel, const abi::Module &Module)
      : Kernel(&Kernel), Module(&Module) {}

  /// Null once its module has been unloaded.
  const abi::Kernel *Kernel;
  const abi::Module *Module;
  Attributes OnDevice[MaxDevices] = {};
  /// Of the last launch with several blocks; the first is taken to be costly.
  float NanosecondsPerThread = 1e9;
  VersionChoices Versions;

  VersionChoice &versionsFor(abi::Index3 GridDim, abi::Index3 BlockDim);
  unsigned maxThreads() const;
  int maxDynamicShared(int Device) const;
  /// How many blocks fit on one multiprocessor.
  int residentBlocks(size_t Threads, size_t DynamicShared) const;
};

/// Fails unless the handle names a kernel.
const std::shared_ptr<KernelRecord> &findKernel(const void *Handle);

void addKernels(const abi::Module &Module);
void removeKernels(const abi::Module &Module);

/// Those that nvcc compiled, which cannot run. Binary tells their file.
void addGpuKernel(const void *Binary, const void *Handle, const char *Name);
void removeGpuKernels(const void *Binary);

} // namespace gpucc::runtime

#endif
