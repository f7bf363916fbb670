// The driver API: allocations, and what it knows of pointers.
#include "api/Driver.h"
#include "memory/Allocations.h"
#include "state/Device.h"
#include "support/Mapping.h"

namespace gpucc::runtime {

/// Unlike the runtime API, this one refuses to allocate nothing.
static CUresult allocateAddress(CUdeviceptr *Result, size_t Bytes,
                                FunctionRef<cudaError_t(void **)> Allocate) {
  return contextCall([&] {
    void *Start = nullptr;
    cudaError_t Error =
        Result && Bytes > 0 ? Allocate(&Start) : cudaErrorInvalidValue;
    storeIfWanted(Result, toAddress(Start));
    return Error;
  });
}

static CUcontext contextOf(const Allocation &Of) {
  if (Of.Pool || Of.Kind == AllocationKind::Mapped ||
      Of.Kind == AllocationKind::Graph)
    return nullptr;
  return Of.MadeIn ? Of.MadeIn : &primaryContext(Of.Device);
}

/// Of an address that the device does not know, most attributes are zero.
static void readPointerAttribute(void *Value, CUpointer_attribute Attribute,
                                 CUdeviceptr Address) {
  const Allocation *Found = findAllocation(toPointer(Address));
  auto Store = [&]<class T>(T Result, T IfUnknown = T()) {
    required(static_cast<T *>(Value)) = Found ? Result : IfUnknown;
  };
  const Allocation Of = Found ? *Found : Allocation();
  const bool IsManaged = Of.type() == cudaMemoryTypeManaged;
  switch (Attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return Store(contextOf(Of));
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return Store(unsigned(Of.type() == cudaMemoryTypeHost
                              ? CU_MEMORYTYPE_HOST
                              : CU_MEMORYTYPE_DEVICE));
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return Store(Address);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return Store(Of.type() == cudaMemoryTypeDevice ? 0 : Address, Address);
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    return Store(unsigned(Of.SynchronizesTransfers || IsManaged));
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
  case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID:
    return Store(Of.Id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return Store(unsigned(IsManaged));
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return Store(Of.Device, int(CU_DEVICE_INVALID));
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    return Store(unsigned(Of.Kind == AllocationKind::Device));
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
  case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
    return Store(toAddress(Of.Start));
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
  case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
    return Store(Of.Size);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return Store(1U);
  case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    return Store(uint64_t(Of.Kind == AllocationKind::Mapped ? Of.Flags : 0));
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
    return Store(0U);
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return Store(Of.Kind == AllocationKind::Registered &&
                         Of.Flags & cudaHostRegisterReadOnly
                     ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ
                     : CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return Store(Of.Pool.get());
  case CU_POINTER_ATTRIBUTE_P2P_TOKENS:
    refuse("GPUDirect RDMA");
  }
  fail(cudaErrorInvalidValue);
}

extern "C" {

CUresult cuMemAlloc(CUdeviceptr *Result, size_t Bytes) {
  return allocateAddress(
      Result, Bytes, [&](void **Start) { return cudaMalloc(Start, Bytes); });
}

CUresult cuMemAllocPitch(CUdeviceptr *Result, size_t *Pitch, size_t Width,
                         size_t Height, unsigned ElementBytes) {
  bool IsValid = Height > 0 &&
                 (ElementBytes == 4 || ElementBytes == 8 || ElementBytes == 16);
  return allocateAddress(Result, IsValid ? Width : 0, [&](void **Start) {
    return cudaMallocPitch(Start, Pitch, Width, Height);
  });
}

CUresult cuMemAllocManaged(CUdeviceptr *Result, size_t Bytes, unsigned Flags) {
  return allocateAddress(Result, Bytes, [&](void **Start) {
    return cudaMallocManaged(Start, Bytes, Flags);
  });
}

CUresult cuMemGetAddressRange(CUdeviceptr *Start, size_t *Bytes,
                              CUdeviceptr Address) {
  return lockedContextCall([&] {
    const Allocation *Found = findAllocation(toPointer(Address));
    require(Found != nullptr, cudaErrorSymbolNotFound);
    storeIfWanted(Start, toAddress(Found->Start));
    storeIfWanted(Bytes, Found->Size);
  });
}

CUresult cuPointerGetAttribute(void *Value, CUpointer_attribute Attribute,
                               CUdeviceptr Address) {
  return lockedDriverCall([&] {
    const Allocation &Found = required(findAllocation(toPointer(Address)));
    require(Attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER ||
            Found.type() != cudaMemoryTypeDevice);
    readPointerAttribute(Value, Attribute, Address);
  });
}

CUresult cuPointerGetAttributes(unsigned Count, CUpointer_attribute *Attributes,
                                void **Values, CUdeviceptr Address) {
  return lockedDriverCall([&] {
    require(Count > 0 && Attributes && Values);
    for (unsigned Index = 0; Index < Count; ++Index)
      readPointerAttribute(Values[Index], Attributes[Index], Address);
  });
}

CUresult cuPointerSetAttribute(const void *Value, CUpointer_attribute Attribute,
                               CUdeviceptr Address) {
  return lockedDriverCall([&] {
    require(Attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    required(findAllocation(toPointer(Address))).SynchronizesTransfers =
        required(static_cast<const unsigned char *>(Value)) != 0;
  });
}
}

} // namespace gpucc::runtime
