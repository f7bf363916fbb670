#include "streams/PointerGuard.h"

#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "streams/Pool.h"
#include "support/Mapping.h"
#include "support/Message.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace gpucc::runtime {

static bool isReachable(const Allocation &Target, int Device) {
  if (Target.Device == Device || Target.Kind == AllocationKind::Graph)
    return true;
  if (Target.Pool)
    return Target.Pool->isAccessibleFrom(Device);
  return Target.Kind != AllocationKind::Device ||
         device(Device).EnabledPeers & (1U << Target.Device);
}

/// Null if a kernel on the device may follow the pointer.
static const char *objectionTo(const char *Pointer, int Device) {
  if (!Pointer || isInArena(MemorySpace::Host, Pointer))
    return nullptr;
  if (isInArena(MemorySpace::Device, Pointer)) {
    if (settings().Devices == 1)
      return nullptr;
    for (const Allocation *Target :
         {findAllocation(Pointer - 1), findAllocation(Pointer)})
      if (Target && isReachable(*Target, Device))
        return nullptr;
    return findAllocation(Pointer) ? "the memory of another device, which "
                                     "needs cudaDeviceEnablePeerAccess"
                                   : nullptr;
  }
  for (const char *Inside : {Pointer, Pointer - 1})
    if (findAllocation(Inside) || isDeviceHeap(Inside))
      return nullptr;
  return isMapped(Pointer)
             ? "pageable host memory, which a GPU cannot access. Pass memory "
               "from cudaMalloc, cudaMallocManaged or cudaMallocHost"
             : nullptr;
}

PointerGuard::PointerGuard(const Launch &Original) : Guarded(Original) {
  const abi::Kernel &Kernel = *Original.Kernel;
  // The checker finds the same mistake, and knows the line.
  if (!settings().GuardsHostPointers || Kernel.Code->Flags & abi::Checked)
    return;
  for (uint32_t Offset :
       std::span(Kernel.Dereferenced, Kernel.DereferencedCount)) {
    uintptr_t Pointer;
    std::memcpy(&Pointer,
                static_cast<const char *>(Original.Arguments) + Offset,
                sizeof Pointer);
    const char *Reason =
        objectionTo(reinterpret_cast<const char *>(Pointer), Original.Device);
    if (!Reason)
      continue;
    if (!Arguments) {
      Arguments = std::make_unique<ArgumentBuffer>(Kernel.ArgumentBytes);
      Guarded.Arguments = std::memcpy(Arguments->data(), Original.Arguments,
                                      Kernel.ArgumentBytes);
    }
    // The operating system's half of the addresses. Alignment is kept.
    Pointer |= ~uintptr_t(0) << 47;
    std::memcpy(Arguments->data() + Offset, &Pointer, sizeof Pointer);
    Replaced.push_back({Offset, Reason});
  }
}

void PointerGuard::explainFault() const {
  const abi::Kernel &Kernel = *Guarded.Kernel;
  for (const Replacement &Each : Replaced) {
    long Position = std::count_if(
        Kernel.Parameters, Kernel.Parameters + Kernel.ParameterCount,
        [&](abi::Parameter Earlier) { return Earlier.Offset <= Each.Offset; });
    explain("note: argument %ld of %s points to %s. "
            "(GPUCC_HOST_POINTER_GUARD=0 turns this check off.)",
            Position, Kernel.DisplayName, Each.Reason);
  }
}

} // namespace gpucc::runtime
