#include "streams/PointerGuard.h"

#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "state/Device.h"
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

/// How far a program may move a pointer back from the start of an allocation,
/// to index it from a lower bound other than 0. The arenas have margins for
/// that; variables and registered memory lie among the host's own.
static size_t greatestBias(const Allocation &Of) {
  constexpr size_t FewElements = 64;
  if (Of.Kind == AllocationKind::Variable && !Of.HostHasAddress)
    return FewElements;
  return Of.isVariable() ? 16 * PageBytes + Of.Size
                         : std::max(PageBytes, Of.Size / 2);
}

const char *objectionTo(const char *Pointer, int Device) {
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
  // Null plus an offset, or a number in a union with a pointer.
  if (reinterpret_cast<uintptr_t>(Pointer) < PageBytes)
    return nullptr;
  if (findAllocation(Pointer) || findAllocation(Pointer - 1))
    return nullptr;
  for (const Allocation *Above = nextAllocation(Pointer);
       Above && !isInArena(MemorySpace::Device, Above->Start) &&
       !isInArena(MemorySpace::Host, Above->Start);
       Above = nextAllocation(Above->Start))
    if (size_t(Above->Start - Pointer) <= greatestBias(*Above))
      return nullptr;
  for (const char *Inside : {Pointer, Pointer - 1, Pointer + PageBytes})
    if (isDeviceHeap(Inside))
      return nullptr;
  return isMapped(Pointer)
             ? "pageable host memory, which a GPU cannot access. Pass memory "
               "from cudaMalloc, cudaMallocManaged or cudaMallocHost"
             : nullptr;
}

static std::span<const uint32_t>
dereferencedOffsets(const abi::Kernel &Kernel) {
  if (Kernel.Code->Flags & abi::ListsDereferenced)
    return {Kernel.Code->Dereferenced, Kernel.Code->DereferencedCount};
  return {Kernel.Dereferenced, Kernel.DereferencedCount};
}

PointerGuard::PointerGuard(const Launch &Original, bool IsFromKernel)
    : Guarded(Original) {
  const abi::Kernel &Kernel = *Original.Kernel;
  // The checker finds the same mistake, and knows the line. A kernel may pass a
  // string literal, which lies among the host's.
  if (!settings().GuardsHostPointers || IsFromKernel ||
      Kernel.Code->Flags & abi::Checked)
    return;
  for (uint32_t Offset : dereferencedOffsets(Kernel)) {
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
    abi::Parameter Whole = Kernel.Parameters[Position - 1];
    std::string Part = Whole.Size == sizeof(void *)
                           ? ""
                           : "the pointer at byte " +
                                 std::to_string(Each.Offset - Whole.Offset) +
                                 " of ";
    explain("note: %sargument %ld of %s points to %s. "
            "(GPUCC_HOST_POINTER_GUARD=0 turns this check off.)",
            Part.c_str(), Position, Kernel.DisplayName, Each.Reason);
  }
}

} // namespace gpucc::runtime
