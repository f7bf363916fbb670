// Allocating, registering and asking about memory.
#include "api/Entry.h"
#include "graphs/GraphMemory.h"
#include "state/Device.h"
#include "state/Variables.h"
#include "streams/Capture.h"
#include "streams/Workers.h"
#include "support/CheckHooks.h"
#include "support/Mapping.h"

namespace gpucc::runtime {

static void allocateInto(void **Result, AllocationKind Kind, size_t Bytes,
                         unsigned Flags = 0) {
  forbidUnsafeCallInCapture();
  required(Result) = nullptr;
  *Result = allocate(Kind, currentDevice(), Bytes, Flags);
}

/// The destructor of a global may run after the runtime has shut down. Its call
/// then fails, as on a GPU, but the program has not forgotten the memory.
static cudaError_t freeingCall(void *Start, FunctionRef<void()> Body,
                               const char *Name = __builtin_FUNCTION()) {
  const cudaError_t Status = apiCall(Body, Name);
  if (Status == cudaErrorCudartUnloading && isShuttingDown() &&
      check::isChecking())
    check::deferFree(Start, nullptr);
  return Status;
}

static size_t allocatePitched(void **Result, size_t Width, size_t Height,
                              size_t Depth) {
  size_t Pitch = roundUp(Width, StorageAlignment), Bytes = 0;
  require(Pitch >= Width && !__builtin_mul_overflow(Pitch, Height, &Bytes) &&
              !__builtin_mul_overflow(Bytes, Depth, &Bytes),
          cudaErrorMemoryAllocation);
  allocateInto(Result, AllocationKind::Device, Bytes);
  return Pitch;
}

/// Waits for all work that might use an allocation, then frees it.
static void release(const void *Start,
                    FunctionRef<bool(const Allocation &)> IsRightKind,
                    cudaError_t IfUnknown = cudaErrorInvalidValue) {
  auto Find = [&]() -> const Allocation & {
    const Allocation *Found = findAllocation(Start);
    require(Found != nullptr, IfUnknown);
    require(Found->Start == Start && IsRightKind(*Found));
    return *Found;
  };
  forbidUnsafeCallInCapture();
  Find();
  waitForAllDevices();
  synchronize({}, currentDevice());
  if (Find().Kind == AllocationKind::Graph)
    GraphMemory::at(Start)->setLive(false);
  else
    retireAllocation(Find());
  trimPools();
}

static const Allocation &pinnedAllocation(const void *Address) {
  const Allocation &Found = required(findAllocation(Address));
  require(Found.type() == cudaMemoryTypeHost);
  return Found;
}

extern "C" {

cudaError_t cudaMalloc(void **Result, size_t Bytes) {
  return apiCall([&] { allocateInto(Result, AllocationKind::Device, Bytes); });
}

cudaError_t cudaMallocPitch(void **Result, size_t *Pitch, size_t Width,
                            size_t Height) {
  return apiCall([&] {
    require(Pitch != nullptr);
    *Pitch = allocatePitched(Result, Width, Height, 1);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *Result, cudaExtent Extent) {
  return apiCall([&] {
    required(Result) = {nullptr, 0, Extent.width, Extent.height};
    Result->pitch = allocatePitched(&Result->ptr, Extent.width, Extent.height,
                                    Extent.depth);
  });
}

cudaError_t cudaMallocManaged(void **Result, size_t Bytes, unsigned Flags) {
  return apiCall([&] {
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost);
    allocateInto(Result, AllocationKind::Managed, Bytes, Flags);
  });
}

cudaError_t cudaHostAlloc(void **Result, size_t Bytes, unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaHostAllocPortable | cudaHostAllocMapped |
                            cudaHostAllocWriteCombined);
    allocateInto(Result, AllocationKind::Pinned, Bytes, Flags);
  });
}

cudaError_t cudaMallocHost(void **Result, size_t Bytes) {
  return cudaHostAlloc(Result, Bytes, cudaHostAllocDefault);
}

cudaError_t cudaFree(void *Start) {
  return freeingCall(Start, [&] {
    if (Start)
      release(Start, [](const Allocation &Found) {
        return Found.Owner && Found.Kind != AllocationKind::Mapped &&
               (Found.Pool || Found.Kind != AllocationKind::Pinned);
      });
  });
}

cudaError_t cudaFreeHost(void *Start) {
  return freeingCall(Start, [&] {
    if (Start)
      release(Start, [](const Allocation &Found) {
        return Found.Kind == AllocationKind::Pinned;
      });
  });
}

cudaError_t cudaHostRegister(void *Start, size_t Bytes, unsigned Flags) {
  return apiCall([&] {
    forbidUnsafeCallInCapture();
    requireFlags(Flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                            cudaHostRegisterIoMemory |
                            cudaHostRegisterReadOnly);
    require(Start && Bytes > 0 && Bytes <= settings().MemoryBytes &&
            !isInArena(MemorySpace::Device, Start) &&
            !isInArena(MemorySpace::Host, Start));
    require(mayAccess(Start, Bytes, !(Flags & cudaHostRegisterReadOnly)));
    require(!overlapsAllocation(Start, Bytes),
            cudaErrorHostMemoryAlreadyRegistered);
    addAllocation({static_cast<char *>(Start), Bytes,
                   AllocationKind::Registered, currentDevice(), Flags});
  });
}

cudaError_t cudaHostUnregister(void *Start) {
  return apiCall([&] {
    require(Start != nullptr);
    release(
        Start,
        [](const Allocation &Found) {
          return Found.Kind == AllocationKind::Registered;
        },
        cudaErrorHostMemoryNotRegistered);
  });
}

cudaError_t cudaHostGetDevicePointer(void **Result, void *Address,
                                     unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, 0);
    pinnedAllocation(Address);
    required(Result) = Address;
  });
}

cudaError_t cudaHostGetFlags(unsigned *Flags, void *Address) {
  return apiCall([&] {
    required(Flags) = pinnedAllocation(Address).Flags | cudaHostAllocMapped;
  });
}

cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total) {
  return apiCall([&] {
    storeIfWanted(Free, freeDeviceMemory(currentDevice()));
    storeIfWanted(Total, totalDeviceMemory());
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Result,
                                     const void *Address) {
  return apiQuery([&] {
    void *Same = const_cast<void *>(Address);
    required(Result) = {
        cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, Same, {}};
    if (const Allocation *Found = findAllocation(Address))
      *Result = {Found->type(),
                 Found->isVariable() ? currentDevice() : Found->Device,
                 Same,
                 Found->type() == cudaMemoryTypeDevice ? nullptr : Same,
                 {}};
  });
}

cudaError_t cudaGetSymbolAddress(void **Address, const void *Symbol) {
  return apiCall(
      [&] { required(Address) = addressForHost(findVariable(Symbol)); });
}

cudaError_t cudaGetSymbolSize(size_t *Size, const void *Symbol) {
  return apiCall([&] { required(Size) = findVariable(Symbol).Size; });
}
}

} // namespace gpucc::runtime
