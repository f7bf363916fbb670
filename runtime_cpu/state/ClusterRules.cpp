#include "state/ClusterRules.h"

#include "execution/Index3.h"
#include "state/Architecture.h"
#include "support/Error.h"

namespace gpucc::runtime {

static abi::Index3 compiledSize(const abi::KernelCode &Code) {
  return Code.Flags & abi::NeedsClusters ? Code.ClusterDim : abi::Index3{};
}

abi::Index3 ClusterRules::required(const abi::KernelCode &Code) const {
  return compiledSize(Code).X != 0 ? Code.ClusterDim : Required;
}

bool ClusterRules::set(const abi::KernelCode &Code, cudaFuncAttribute Attribute,
                       int Value) {
  auto SetSize = [&](uint32_t abi::Index3::*Axis) {
    const int Compiled = compiledSize(Code).*Axis;
    require(Value >= 0 && (Compiled == 0 || Compiled == Value));
    Required.*Axis = Value;
    return true;
  };
  switch (Attribute) {
  case cudaFuncAttributeRequiredClusterWidth:
    return SetSize(&abi::Index3::X);
  case cudaFuncAttributeRequiredClusterHeight:
    return SetSize(&abi::Index3::Y);
  case cudaFuncAttributeRequiredClusterDepth:
    return SetSize(&abi::Index3::Z);
  case cudaFuncAttributeNonPortableClusterSizeAllowed:
    AllowsLarge = Value != 0;
    return true;
  case cudaFuncAttributeClusterSchedulingPolicyPreference:
    require(unsigned(Value) <= cudaClusterSchedulingPolicyLoadBalancing);
    Policy = Value;
    return true;
  default:
    return false;
  }
}

void ClusterRules::describe(const abi::KernelCode &Code,
                            cudaFuncAttributes &To) const {
  To.clusterDimMustBeSet = (Code.Flags & abi::NeedsClusters) != 0;
  To.requiredClusterWidth = required(Code).X;
  To.requiredClusterHeight = required(Code).Y;
  To.requiredClusterDepth = required(Code).Z;
  To.clusterSchedulingPolicyPreference = Policy;
  To.nonPortableClusterSizeAllowed = AllowsLarge;
}

unsigned ClusterRules::mostBlocks() const {
  if (architecture().Capability < 90)
    return 1;
  return AllowsLarge ? abi::MostClusterBlocks : abi::MostClusterBlocks / 2;
}

abi::Index3 ClusterRules::propose(const abi::KernelCode &Code,
                                  abi::Index3 Wanted) const {
  const abi::Index3 None = {}, Fixed = required(Code);
  require(Wanted == None || Fixed == None || Wanted == Fixed,
          cudaErrorInvalidClusterSize);
  return Wanted == None ? Fixed : Wanted;
}

abi::Index3 ClusterRules::choose(const abi::KernelCode &Code, dim3 Grid,
                                 abi::Index3 Wanted) const {
  const abi::Index3 Size = propose(Code, Wanted);
  if (Size == abi::Index3{} && !(Code.Flags & abi::NeedsClusters))
    return Size;
  auto Divides = [](uint32_t Part, uint32_t Whole) {
    return Part - 1 < abi::MostClusterBlocks && Whole % Part == 0;
  };
  require(Divides(Size.X, Grid.x) && Divides(Size.Y, Grid.y) &&
              Divides(Size.Z, Grid.z) && volumeOf(Size) <= mostBlocks(),
          cudaErrorInvalidClusterSize);
  return Size;
}

} // namespace gpucc::runtime
