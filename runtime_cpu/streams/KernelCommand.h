#ifndef GPUCC_RUNTIME_STREAMS_KERNELCOMMAND_H
#define GPUCC_RUNTIME_STREAMS_KERNELCOMMAND_H

#include "state/Kernels.h"
#include "streams/ArgumentBuffer.h"
#include "streams/Command.h"

namespace gpucc::runtime {

class KernelCommand final : public Command {
public:
  /// Copies the arguments. Fails if the current device would refuse the launch.
  KernelCommand(const cudaKernelNodeParams &Wanted, bool IsCooperative,
                abi::Index3 WantedCluster = {});

  /// Its kernelParams point into this command.
  cudaKernelNodeParams parameters() const;
  KernelRecord &record() const { return *Record; }
  bool isCooperative() const { return IsCooperative; }
  /// As the launch named it, or zeros.
  abi::Index3 wantedCluster() const { return WantedCluster; }

  cudaGraphNodeType type() const override { return cudaGraphNodeTypeKernel; }
  bool canStart(int Device) const override;
  std::unique_ptr<Job> start(int Device) const override;

private:
  std::shared_ptr<KernelRecord> Record;
  cudaKernelNodeParams Configuration;
  bool IsCooperative;
  abi::Index3 WantedCluster, ClusterDim = {};
  bool IsFromKernel = thisThread().IsInKernel;
  ArgumentBuffer Arguments;
  mutable std::vector<void *> ArgumentAddresses;
};

/// Fails for an attribute that asks for what the device cannot do. Most are
/// hints about speed.
void requireSupported(cudaLaunchAttributeID Id,
                      const cudaLaunchAttributeValue &Value);

} // namespace gpucc::runtime

#endif
