// NVML on the runtime's public API. A handle is the device's index plus one.
#include "nvml.h"
#include "cuda_runtime_api.h"
#include "gpucc/device_identity.h"

#include <atomic>
#include <cstdint>
#include <cstring>
#include <thread>

namespace {

constexpr struct {
  nvmlReturn_t Status;
  const char *Text;
} Messages[] = {
    {NVML_SUCCESS, "Success"},
    {NVML_ERROR_UNINITIALIZED, "Uninitialized"},
    {NVML_ERROR_INVALID_ARGUMENT, "Invalid Argument"},
    {NVML_ERROR_NOT_SUPPORTED, "Not Supported"},
    {NVML_ERROR_NO_PERMISSION, "Insufficient Permissions"},
    {NVML_ERROR_ALREADY_INITIALIZED, "Already Initialized"},
    {NVML_ERROR_NOT_FOUND, "Not Found"},
    {NVML_ERROR_INSUFFICIENT_SIZE, "Insufficient Size"},
    {NVML_ERROR_INSUFFICIENT_POWER, "Insufficient External Power"},
    {NVML_ERROR_DRIVER_NOT_LOADED, "Driver Not Loaded"},
    {NVML_ERROR_TIMEOUT, "Timeout"},
    {NVML_ERROR_IRQ_ISSUE, "Interrupt Request Issue"},
    {NVML_ERROR_LIBRARY_NOT_FOUND, "NVML Shared Library Not Found"},
    {NVML_ERROR_FUNCTION_NOT_FOUND, "Function Not Found"},
    {NVML_ERROR_CORRUPTED_INFOROM, "Corrupted infoROM"},
    {NVML_ERROR_GPU_IS_LOST, "GPU is lost"},
    {NVML_ERROR_RESET_REQUIRED, "GPU requires reset"},
    {NVML_ERROR_OPERATING_SYSTEM, "GPU access blocked by the operating system"},
    {NVML_ERROR_LIB_RM_VERSION_MISMATCH, "Driver/library version mismatch"},
    {NVML_ERROR_IN_USE, "In use by another client"},
    {NVML_ERROR_MEMORY, "Insufficient Memory"},
    {NVML_ERROR_NO_DATA, "No data"},
};

std::atomic<int> Users = 0;

template <class... Pointer> nvmlReturn_t checkCall(Pointer... Arguments) {
  if (Users <= 0)
    return NVML_ERROR_UNINITIALIZED;
  return (Arguments && ...) ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

/// On a thread of its own, so that the caller's current device and last error
/// stay as they are.
template <class Action> cudaError_t askRuntime(Action Ask) {
  cudaError_t Result = cudaSuccess;
  std::thread([&] {
    __gpucc_only_look();
    Result = Ask();
  }).join();
  return Result;
}

unsigned countDevices() {
  int Count = 0;
  askRuntime([&] { return cudaGetDeviceCount(&Count); });
  return Count;
}

int indexOf(nvmlDevice_t Device) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(Device) - 1);
}

nvmlDevice_t handleOf(uintptr_t Index) {
  return reinterpret_cast<nvmlDevice_t>(Index + 1);
}

/// Checks the call, and then gives Answer the device's properties.
template <class Action, class... Pointer>
nvmlReturn_t query(nvmlDevice_t Device, Action Answer, Pointer... Results) {
  if (nvmlReturn_t Status = checkCall(Device, Results...))
    return Status;
  cudaDeviceProp Facts;
  if (askRuntime(
          [&] { return cudaGetDeviceProperties(&Facts, indexOf(Device)); }))
    return NVML_ERROR_INVALID_ARGUMENT;
  return Answer(Facts);
}

nvmlReturn_t copyText(const std::string &Text, char *To, unsigned Size) {
  if (!To)
    return NVML_ERROR_INVALID_ARGUMENT;
  if (Text.size() >= Size)
    return NVML_ERROR_INSUFFICIENT_SIZE;
  std::memcpy(To, Text.c_str(), Text.size() + 1);
  return NVML_SUCCESS;
}

nvmlReturn_t lackSensor(nvmlDevice_t Device, const void *Result) {
  return query(Device, [](auto &) { return NVML_ERROR_NOT_SUPPORTED; }, Result);
}

} // namespace

const char *nvmlErrorString(nvmlReturn_t Status) {
  for (const auto &Row : Messages)
    if (Row.Status == Status)
      return Row.Text;
  return "Unknown Error";
}

nvmlReturn_t nvmlInit_v2() {
  ++Users;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlInitWithFlags(unsigned) { return nvmlInit_v2(); }

nvmlReturn_t nvmlShutdown() {
  for (int Seen = Users; Seen > 0;)
    if (Users.compare_exchange_weak(Seen, Seen - 1))
      return NVML_SUCCESS;
  return NVML_ERROR_UNINITIALIZED;
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *Text, unsigned Size) {
  if (nvmlReturn_t Status = checkCall())
    return Status;
  return copyText(gpucc::DriverVersion, Text, Size);
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char *Text, unsigned Size) {
  return copyText(std::string(NVML_API_VERSION_STR ".") + gpucc::DriverVersion,
                  Text, Size);
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *Version) {
  if (nvmlReturn_t Status = checkCall(Version))
    return Status;
  return askRuntime([&] { return cudaDriverGetVersion(Version); })
             ? NVML_ERROR_UNKNOWN
             : NVML_SUCCESS;
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int *Version) {
  return nvmlSystemGetCudaDriverVersion(Version);
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned *Count) {
  if (nvmlReturn_t Status = checkCall(Count))
    return Status;
  *Count = countDevices();
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned Index,
                                           nvmlDevice_t *Device) {
  auto Answer = [&](auto &) {
    *Device = handleOf(Index);
    return NVML_SUCCESS;
  };
  return query(handleOf(Index), Answer, Device);
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *Uuid, nvmlDevice_t *Device) {
  if (nvmlReturn_t Status = checkCall(Uuid, Device))
    return Status;
  char Own[NVML_DEVICE_UUID_V2_BUFFER_SIZE];
  for (unsigned Index = 0;
       nvmlDeviceGetUUID(handleOf(Index), Own, sizeof Own) == NVML_SUCCESS;
       ++Index)
    if (std::strcmp(Own, Uuid) == 0)
      return nvmlDeviceGetHandleByIndex_v2(Index, Device);
  return NVML_ERROR_NOT_FOUND;
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *BusId,
                                              nvmlDevice_t *Device) {
  if (nvmlReturn_t Status = checkCall(BusId, Device))
    return Status;
  int Index = 0;
  if (askRuntime([&] { return cudaDeviceGetByPCIBusId(&Index, BusId); }))
    return NVML_ERROR_NOT_FOUND;
  return nvmlDeviceGetHandleByIndex_v2(Index, Device);
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t Device, unsigned *Index) {
  auto Answer = [&](auto &) {
    *Index = indexOf(Device);
    return NVML_SUCCESS;
  };
  return query(Device, Answer, Index);
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t Device, char *Text, unsigned Size) {
  return query(Device,
               [&](auto &Facts) { return copyText(Facts.name, Text, Size); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t Device, char *Text, unsigned Size) {
  return query(Device, [&](auto &Facts) {
    return copyText(gpucc::spellUuid(Facts.uuid), Text, Size);
  });
}

nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t Device, nvmlPciInfo_t *Info) {
  auto Answer = [&](const cudaDeviceProp &Facts) {
    *Info = {};
    Info->domain = Facts.pciDomainID;
    Info->bus = Facts.pciBusID;
    Info->device = Facts.pciDeviceID;
    const std::string BusId = gpucc::spellBusId(Facts);
    // The older form has four digits for the domain.
    copyText(BusId.substr(4), Info->busIdLegacy, sizeof Info->busIdLegacy);
    return copyText(BusId, Info->busId, sizeof Info->busId);
  };
  return query(Device, Answer, Info);
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t Device, int *Major,
                                                int *Minor) {
  auto Answer = [&](const cudaDeviceProp &Facts) {
    *Major = Facts.major;
    *Minor = Facts.minor;
    return NVML_SUCCESS;
  };
  return query(Device, Answer, Major, Minor);
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t Device,
                                     nvmlMemory_t *Memory) {
  auto Answer = [&](auto &) {
    size_t Free = 0, Total = 0;
    if (askRuntime([&] {
          cudaError_t Status = cudaSetDevice(indexOf(Device));
          return Status ? Status : cudaMemGetInfo(&Free, &Total);
        }))
      return NVML_ERROR_UNKNOWN;
    *Memory = {Total, Free, Total - Free};
    return NVML_SUCCESS;
  };
  return query(Device, Answer, Memory);
}

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t Device,
                                      nvmlTemperatureSensors_t,
                                      unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t Device, unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t Device,
                                               unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t Device,
                                             unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t Device,
                                                 unsigned long long *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t Device, unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t Device,
                                           nvmlUtilization_t *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t Device, nvmlClockType_t,
                                    unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t Device, nvmlClockType_t,
                                       unsigned *Result) {
  return lackSensor(Device, Result);
}

nvmlReturn_t nvmlDeviceGetApplicationsClock(nvmlDevice_t Device,
                                            nvmlClockType_t, unsigned *Result) {
  return lackSensor(Device, Result);
}
