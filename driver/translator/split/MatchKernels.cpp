// Pairs the kernels of the host parse with those of the device parse, where a
// key alone does not, and refuses a pair that may be wrong.
#include "split/Split.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The host fills in the closure, and the device may ignore the end of it.
bool capturesAgree(const KernelInfo &OnHost, const KernelInfo &OnDevice) {
  return llvm::equal(OnHost.Identity.Captures, OnDevice.Identity.Captures,
                     [](StringRef Given, StringRef Expected) {
                       return Given.starts_with(Expected);
                     });
}

class KernelMatcher {
public:
  KernelMatcher(const Unit &Host, Unit &Device) : Host(Host), Device(Device) {
    for (const auto &[Symbol, Kernel] : Host.Kernels)
      HostKeys.insert(Kernel.Key);
    for (auto &[Symbol, Kernel] : Device.Kernels) {
      ByKey[Kernel.Key] = &Kernel;
      if (Kernel.Identity.IsAmbiguous)
        AmbiguousOrigins.insert(Kernel.Identity.Origin);
    }
  }

  void match(const Function &Stub) {
    const KernelInfo &OnHost = *Host.kernelOf(&Stub);
    KernelInfo *Twin = ByKey.lookup(OnHost.Key);
    if (!Twin)
      Twin = findByOrder(OnHost.Identity);
    const std::string Subject = "the kernel '" + OnHost.DisplayName + "'";
    if (OnHost.Identity.IsAmbiguous ||
        AmbiguousOrigins.contains(OnHost.Identity.Origin) ||
        (!Twin && hasUnmatchedCopy(OnHost.Identity)))
      return reportError(Stub, "cannot tell which copy of a lambda or local "
                               "type " +
                                   Subject +
                                   " takes when __CUDA_ARCH__ "
                                   "is defined");
    if (!Twin)
      return;
    if (!capturesAgree(OnHost, *Twin))
      reportError(Stub, Subject +
                            " takes a lambda whose captures, or their "
                            "order, differ when __CUDA_ARCH__ is defined");
    Twin->Key = OnHost.Key;
  }

private:
  bool isUnmatched(const KernelInfo &OnDevice) const {
    return !HostKeys.contains(OnDevice.Key);
  }

  /// For a lambda that each side spells in a place of its own.
  KernelInfo *findByOrder(const KernelIdentity &Wanted) const {
    auto IsAlike = [&](const StringMapEntry<KernelInfo> &Each) {
      return Each.second.Identity.KeyByOrder == Wanted.KeyByOrder;
    };
    if (Wanted.KeyByOrder.empty() || count_if(Host.Kernels, IsAlike) != 1 ||
        count_if(Device.Kernels, IsAlike) != 1)
      return nullptr;
    KernelInfo &Found = find_if(Device.Kernels, IsAlike)->second;
    return isUnmatched(Found) ? &Found : nullptr;
  }

  bool hasUnmatchedCopy(const KernelIdentity &Wanted) const {
    return any_of(Device.Kernels, [&](const StringMapEntry<KernelInfo> &Each) {
      return Each.second.Identity.Origin == Wanted.Origin &&
             isUnmatched(Each.second);
    });
  }

  const Unit &Host;
  Unit &Device;
  StringSet<> HostKeys, AmbiguousOrigins;
  StringMap<KernelInfo *> ByKey;
};

} // namespace

void matchKernels(const Unit &Host, const HostSymbols &Used, Unit &Device) {
  KernelMatcher Matcher(Host, Device);
  for (const auto &[Key, Stub] : Used.Stubs)
    Matcher.match(*Stub);
}

} // namespace gpucc
