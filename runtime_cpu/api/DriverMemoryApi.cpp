// The driver API: allocations, copies and fills.
#include "api/Driver.h"
#include "memory/Allocations.h"
#include "streams/Transfer.h"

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

static void readPointerAttribute(void *Value, CUpointer_attribute Attribute,
                                 CUdeviceptr Address) {
  const Allocation *Found = findAllocation(toPointer(Address));
  auto Store = [&]<class T>(T Result) {
    required(static_cast<T *>(Value)) = Found ? Result : T();
  };
  const Allocation Of = Found ? *Found : Allocation();
  switch (Attribute) {
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return Store(unsigned(Of.type() == cudaMemoryTypeHost
                              ? CU_MEMORYTYPE_HOST
                              : CU_MEMORYTYPE_DEVICE));
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return Store(Address);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return Store(Of.type() == cudaMemoryTypeDevice ? 0 : Address);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return Store(unsigned(Of.type() == cudaMemoryTypeManaged));
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return Store(Of.Device);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return Store(toAddress(Of.Start));
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return Store(Of.Size);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    return Store(Of.Pool.get());
  default:
    refuse("this attribute of pointers");
  }
}

static cudaMemcpy3DParms rectangleCopy(const CUDA_MEMCPY2D &Copy) {
  auto Side = [](CUmemorytype Type, const void *Host, CUdeviceptr Device) {
    if (Type == CU_MEMORYTYPE_ARRAY)
      refuse("arrays in the driver API");
    require(Type == CU_MEMORYTYPE_HOST || Type == CU_MEMORYTYPE_DEVICE ||
            Type == CU_MEMORYTYPE_UNIFIED);
    return Type == CU_MEMORYTYPE_HOST ? const_cast<void *>(Host)
                                      : toPointer(Device);
  };
  cudaMemcpy3DParms Result = pitchedCopy(
      Side(Copy.dstMemoryType, Copy.dstHost, Copy.dstDevice), Copy.dstPitch,
      Side(Copy.srcMemoryType, Copy.srcHost, Copy.srcDevice), Copy.srcPitch,
      Copy.WidthInBytes, Copy.Height, cudaMemcpyDefault);
  Result.srcPos = {Copy.srcXInBytes, Copy.srcY, 0};
  Result.dstPos = {Copy.dstXInBytes, Copy.dstY, 0};
  return Result;
}

static cudaMemcpy3DParms addressCopy(CUdeviceptr To, CUdeviceptr From,
                                     size_t Bytes, cudaMemcpyKind Kind) {
  return linearCopy(toPointer(To), toPointer(From), Bytes, Kind);
}

template <class T>
static std::shared_ptr<FillCommand>
fillWith(CUdeviceptr To, size_t Pitch, T Value, size_t Width, size_t Height) {
  return std::make_shared<FillCommand>(cudaMemsetParams{
      toPointer(To), Pitch, Value, sizeof Value, Width, Height});
}

/// Defines a call and its asynchronous twin.
#define GPUCC_DRIVER_TRANSFER(Name, Parameters, Issue, What)                   \
  GPUCC_FORWARD(                                                               \
      Name(GPUCC_SPREAD Parameters),                                           \
      apiCall([&] { Issue(What, nullptr, Completion::Synchronous); }, #Name))  \
  GPUCC_FORWARD(                                                               \
      Name##Async(GPUCC_SPREAD Parameters, CUstream Handle),                   \
      apiCall([&] { Issue(What, Handle, Completion::Asynchronous); },          \
              #Name "Async"))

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
  return contextCall([&] {
    return apiCall(
        [&] {
          const Allocation *Found = findAllocation(toPointer(Address));
          require(Found != nullptr, cudaErrorSymbolNotFound);
          storeIfWanted(Start, toAddress(Found->Start));
          storeIfWanted(Bytes, Found->Size);
        },
        "cuMemGetAddressRange");
  });
}

CUresult cuPointerGetAttribute(void *Value, CUpointer_attribute Attribute,
                               CUdeviceptr Address) {
  return lockedDriverCall([&] {
    require(findAllocation(toPointer(Address)) != nullptr);
    readPointerAttribute(Value, Attribute, Address);
  });
}

CUresult cuPointerGetAttributes(unsigned Count, CUpointer_attribute *Attributes,
                                void **Values, CUdeviceptr Address) {
  return lockedDriverCall([&] {
    require(Attributes && Values);
    for (unsigned Index = 0; Index < Count; ++Index)
      readPointerAttribute(Values[Index], Attributes[Index], Address);
  });
}

GPUCC_FORWARD(cuMemGetInfo(size_t *Free, size_t *Total),
              cudaMemGetInfo(Free, Total))
GPUCC_FORWARD(cuMemAllocAsync(CUdeviceptr *Result, size_t Bytes,
                              CUstream Handle),
              cudaMallocAsync(reinterpret_cast<void **>(Result), Bytes, Handle))
GPUCC_FORWARD(cuMemAllocHost(void **Result, size_t Bytes),
              cudaMallocHost(Result, Bytes))
GPUCC_FORWARD(cuMemHostAlloc(void **Result, size_t Bytes, unsigned Flags),
              cudaHostAlloc(Result, Bytes, Flags))
GPUCC_FORWARD(cuMemFree(CUdeviceptr Start), cudaFree(toPointer(Start)))
GPUCC_FORWARD(cuMemFreeAsync(CUdeviceptr Start, CUstream Handle),
              cudaFreeAsync(toPointer(Start), Handle))
GPUCC_FORWARD(cuMemFreeHost(void *Start), cudaFreeHost(Start))
GPUCC_FORWARD(cuMemHostRegister(void *Start, size_t Bytes, unsigned Flags),
              cudaHostRegister(Start, Bytes, Flags))
GPUCC_FORWARD(cuMemHostUnregister(void *Start), cudaHostUnregister(Start))
GPUCC_FORWARD(cuMemHostGetDevicePointer(CUdeviceptr *Result, void *Host,
                                        unsigned Flags),
              cudaHostGetDevicePointer(reinterpret_cast<void **>(Result), Host,
                                       Flags))
GPUCC_FORWARD(cuMemHostGetFlags(unsigned *Flags, void *Host),
              cudaHostGetFlags(Flags, Host))

GPUCC_DRIVER_TRANSFER(cuMemcpy,
                      (CUdeviceptr To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(To, From, Bytes, cudaMemcpyDefault))
GPUCC_DRIVER_TRANSFER(
    cuMemcpyHtoD, (CUdeviceptr To, const void *From, size_t Bytes), issueCopy,
    addressCopy(To, toAddress(From), Bytes, cudaMemcpyHostToDevice))
GPUCC_DRIVER_TRANSFER(cuMemcpyDtoH, (void *To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(toAddress(To), From, Bytes,
                                  cudaMemcpyDeviceToHost))
GPUCC_DRIVER_TRANSFER(cuMemcpyDtoD,
                      (CUdeviceptr To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(To, From, Bytes, cudaMemcpyDeviceToDevice))
GPUCC_DRIVER_TRANSFER(cuMemcpyPeer,
                      (CUdeviceptr To, CUcontext, CUdeviceptr From, CUcontext,
                       size_t Bytes),
                      issueCopy,
                      addressCopy(To, From, Bytes, cudaMemcpyDeviceToDevice))
GPUCC_DRIVER_TRANSFER(cuMemcpy2D, (const CUDA_MEMCPY2D *Copy), issueCopy,
                      rectangleCopy(required(Copy)))

#define GPUCC_DRIVER_FILLS(Bits)                                               \
  GPUCC_DRIVER_TRANSFER(cuMemsetD##Bits,                                       \
                        (CUdeviceptr To, uint##Bits##_t Value, size_t Count),  \
                        issueFill, fillWith(To, 0, Value, Count, 1))           \
  GPUCC_DRIVER_TRANSFER(cuMemsetD2D##Bits,                                     \
                        (CUdeviceptr To, size_t Pitch, uint##Bits##_t Value,   \
                         size_t Width, size_t Height),                         \
                        issueFill, fillWith(To, Pitch, Value, Width, Height))
GPUCC_DRIVER_FILLS(8)
GPUCC_DRIVER_FILLS(16)
GPUCC_DRIVER_FILLS(32)
}

} // namespace gpucc::runtime
