// The occupancy of clusters.
#include "api/Entry.h"
#include "execution/Index3.h"
#include "state/Architecture.h"
#include "state/Kernels.h"

#include <span>

namespace gpucc::runtime {

static uint64_t residentBlocks(const KernelRecord &Record,
                               const cudaLaunchConfig_t &Config) {
  const uint64_t Threads =
      volumeOf({Config.blockDim.x, Config.blockDim.y, Config.blockDim.z});
  require(Threads > 0);
  return multiprocessorCount() *
         Record.residentBlocks(Threads, Config.dynamicSmemBytes);
}

extern "C" {

cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *Size, const void *Kernel,
                                     const cudaLaunchConfig_t *Config) {
  return apiCall([&] {
    const KernelRecord &Record = *findKernel(Kernel);
    required(Size) =
        residentBlocks(Record, required(Config)) == 0
            ? 0
            : Record.OnDevice[currentDevice()].Clusters.mostBlocks();
  });
}

cudaError_t cudaOccupancyMaxActiveClusters(int *Clusters, const void *Kernel,
                                           const cudaLaunchConfig_t *Config) {
  return apiCall([&] {
    require(Clusters && (required(Config).attrs || Config->numAttrs == 0));
    const KernelRecord &Record = *findKernel(Kernel);
    const ClusterRules &Rules = Record.OnDevice[currentDevice()].Clusters;
    abi::Index3 Wanted = {};
    for (const cudaLaunchAttribute &Each :
         std::span(Config->attrs, Config->numAttrs))
      if (Each.id == cudaLaunchAttributeClusterDimension)
        Wanted = clusterDimOf(Each.val);
    const uint64_t Size = volumeOf(Rules.propose(*Record.Kernel->Code, Wanted)),
                   Resident = residentBlocks(Record, *Config);
    if (Size == 0 || Resident == 0 ||
        (Rules.allowsLarge() && Size > Rules.mostBlocks())) {
      *Clusters = 0;
      return;
    }
    Rules.choose(*Record.Kernel->Code, Config->gridDim, Wanted);
    // One worker holds a whole cluster, however few multiprocessors there are.
    *Clusters = std::max<uint64_t>(Resident / Size, 1);
  });
}
}

} // namespace gpucc::runtime
