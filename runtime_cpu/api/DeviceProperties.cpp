// What a device says about itself.
#include "api/Entry.h"
#include "cuda.h"
#include "memory/Array.h"
#include "memory/TextureLimits.h"
#include "state/Architecture.h"
#include "state/Device.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

namespace gpucc::runtime {

static constexpr int L2CacheBytes = 4 << 20;

/// The two APIs number their attributes alike, and the driver's has more.
static int driverAttributeOf(CUdevice_attribute Attribute) {
  switch (Attribute) {
#define GPUCC_ATTRIBUTE(Name, Value)                                           \
  case CU_DEVICE_ATTRIBUTE_##Name:                                             \
    return Value;
#include "api/DeviceAttributes.def"
  default:
    fail(cudaErrorInvalidValue);
  }
}

static int attributeOf(int Index, cudaDeviceAttr Attribute) {
  requireDevice(Index);
  const GpuTarget &Gpu = architecture();
  switch (Attribute) {
#define GPUCC_PROPERTY(Name, Field, Value)                                     \
  case cudaDevAttr##Name:                                                      \
    return Value;
#include "api/DeviceProperties.def"
  default:
    return driverAttributeOf(CUdevice_attribute(Attribute));
  }
}

/// Kernels and the host share the processor's atomic instructions.
static void describeAtomics(unsigned *Capabilities,
                            const cudaAtomicOperation *Operations,
                            unsigned Count) {
  require(Capabilities && Operations && Count > 0);
  for (unsigned Index = 0; Index < Count; ++Index) {
    require(Operations[Index] <= cudaAtomicOperationFloatMax);
    Capabilities[Index] =
        cudaAtomicCapabilitySigned | cudaAtomicCapabilityUnsigned |
        cudaAtomicCapabilityReduction | cudaAtomicCapabilityScalar32 |
        cudaAtomicCapabilityScalar64;
  }
}

static void requireTwoDevices(int First, int Second) {
  requireDevice(First);
  requireDevice(Second);
  require(First != Second, cudaErrorInvalidDevice);
}

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Result, int Index) {
  return apiConstant([&] {
    cudaDeviceProp &Properties = required(Result);
    requireDevice(Index);
    std::memset(&Properties, 0, sizeof Properties);
    std::snprintf(Properties.name, sizeof Properties.name, "gpucc CPU device");
    std::snprintf(Properties.uuid.bytes, sizeof Properties.uuid.bytes,
                  "gpucc-cpu-%u",
                  unsigned(settings().InstalledNumber[Index]) % MaxDevices);
    Properties.totalGlobalMem = totalDeviceMemory();
#define GPUCC_PROPERTY(Name, Field, Value)                                     \
  Properties.Field = attributeOf(Index, cudaDevAttr##Name);
#include "api/DeviceProperties.def"
  });
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute,
                                   int Index) {
  return apiQuery([&] { required(Value) = attributeOf(Index, Attribute); });
}

cudaError_t cudaDeviceGetPCIBusId(char *Text, int Size, int Index) {
  return apiQuery([&] {
    require(Text && Size > 0);
    require(std::snprintf(Text, Size, "0000:%02X:00.0",
                          attributeOf(Index, cudaDevAttrPciBusId)) < Size);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *Index, const char *Text) {
  return apiQuery([&] {
    // The form is [domain:]bus:device[.function].
    std::vector<unsigned long> Fields;
    char *End = const_cast<char *>(&required(Text));
    do
      Fields.push_back(std::strtoul(End, &End, 16));
    while (*End++ == ':');
    require(Fields.size() == 2 || Fields.size() == 3);
    Fields.insert(Fields.begin(), 3 - Fields.size(), 0);
    int Found = 0;
    // Past the last device, asking fails.
    while (unsigned(attributeOf(Found, cudaDevAttrPciBusId)) != Fields[1])
      ++Found;
    require(Fields[0] == 0 && Fields[2] == 0, cudaErrorInvalidDevice);
    required(Index) = Found;
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *Width, const cudaChannelFormatDesc *Format, int Index) {
  return apiQuery([&] {
    texelBytes(required(Format));
    required(Width) = attributeOf(Index, cudaDevAttrMaxTexture1DLinearWidth);
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  return apiCall([&] {
    storeIfWanted(Least, LeastStreamPriority);
    storeIfWanted(Greatest, GreatestStreamPriority);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int *Value, cudaDeviceP2PAttr Attribute,
                                      int From, int To) {
  return apiQuery([&] {
    requireTwoDevices(From, To);
    require(Attribute >= cudaDevP2PAttrPerformanceRank &&
            Attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported);
    required(Value) =
        Attribute != cudaDevP2PAttrPerformanceRank &&
        Attribute != cudaDevP2PAttrOnlyPartialNativeAtomicSupported;
  });
}

cudaError_t
cudaDeviceGetHostAtomicCapabilities(unsigned *Capabilities,
                                    const cudaAtomicOperation *Operations,
                                    unsigned Count, int Index) {
  return apiQuery([&] {
    requireDevice(Index);
    describeAtomics(Capabilities, Operations, Count);
  });
}

cudaError_t
cudaDeviceGetP2PAtomicCapabilities(unsigned *Capabilities,
                                   const cudaAtomicOperation *Operations,
                                   unsigned Count, int From, int To) {
  return apiQuery([&] {
    requireTwoDevices(From, To);
    describeAtomics(Capabilities, Operations, Count);
  });
}

cudaError_t cudaDriverGetVersion(int *Version) {
  if (settings().Devices == 0)
    return cudaRuntimeGetVersion(Version);
  return apiConstant([&] { required(Version) = CUDART_VERSION; });
}

// It does not start the runtime, so a child that is forked afterwards still
// can.
cudaError_t cudaRuntimeGetVersion(int *Version) {
  if (!Version)
    return thisThread().LastError = cudaErrorInvalidValue;
  *Version = CUDART_VERSION;
  return cudaSuccess;
}
}

} // namespace gpucc::runtime
