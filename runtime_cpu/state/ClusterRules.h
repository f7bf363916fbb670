// Which clusters a kernel may be launched in.
#ifndef GPUCC_RUNTIME_STATE_CLUSTERRULES_H
#define GPUCC_RUNTIME_STATE_CLUSTERRULES_H

#include "driver_types.h"
#include "gpucc/abi.h"

namespace gpucc::runtime {

inline abi::Index3 clusterDimOf(const cudaLaunchAttributeValue &Value) {
  return {Value.clusterDim.x, Value.clusterDim.y, Value.clusterDim.z};
}

/// Sizes are all zero where nobody has asked for one.
class ClusterRules {
public:
  /// Returns false for an attribute that is not about clusters.
  bool set(const abi::KernelCode &Code, cudaFuncAttribute Attribute, int Value);
  void describe(const abi::KernelCode &Code, cudaFuncAttributes &To) const;
  unsigned mostBlocks() const;

  /// The size for a launch that asks for Wanted. Fails if there is none.
  abi::Index3 choose(const abi::KernelCode &Code, dim3 Grid,
                     abi::Index3 Wanted) const;
  /// The same without the limits, for questions about occupancy.
  abi::Index3 propose(const abi::KernelCode &Code, abi::Index3 Wanted) const;
  bool allowsLarge() const { return AllowsLarge; }

private:
  abi::Index3 required(const abi::KernelCode &Code) const;

  abi::Index3 Required = {};
  int Policy = cudaClusterSchedulingPolicyDefault;
  bool AllowsLarge = false;
};

} // namespace gpucc::runtime

#endif
