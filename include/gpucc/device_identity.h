// How nvidia-smi and NVML name the driver and the devices.
#ifndef GPUCC_DEVICE_IDENTITY_H
#define GPUCC_DEVICE_IDENTITY_H

#include "../driver_types.h"

#include <cstdio>
#include <string>

/// From now on the calling thread only asks about the devices. Its calls do not
/// start the runtime, so that a child of a later fork may still use CUDA.
extern "C" void __gpucc_only_look();

namespace gpucc {

/// NVIDIA's first driver for CUDA 13.0, with which scripts compare.
inline constexpr const char *DriverVersion = "580.65.06";

inline std::string spellUuid(const cudaUUID_t &Uuid) {
  std::string Text = "GPU";
  for (int At = 0; At < 16; ++At) {
    const bool StartsGroup = At == 0 || (At >= 4 && At <= 10 && At % 2 == 0);
    char Digits[4];
    std::snprintf(Digits, sizeof Digits, StartsGroup ? "-%02x" : "%02x",
                  static_cast<unsigned char>(Uuid.bytes[At]));
    Text += Digits;
  }
  return Text;
}

inline std::string spellBusId(const cudaDeviceProp &Device) {
  char Text[32];
  std::snprintf(Text, sizeof Text, "%08X:%02X:%02X.0", Device.pciDomainID,
                Device.pciBusID, Device.pciDeviceID);
  return Text;
}

} // namespace gpucc

#endif
