// What the machine and the environment allow the runtime.
#ifndef GPUCC_RUNTIME_SUPPORT_SETTINGS_H
#define GPUCC_RUNTIME_SUPPORT_SETTINGS_H

#include <stddef.h>

namespace gpucc::runtime {

inline constexpr int MaxDevices = 16, MaxWorkers = 1024;

/// When launches get code that the program does not hold.
enum class Specialization { WhenRepaid, Always, Never };

struct Settings {
  /// How many threads work at once.
  unsigned Workers;
  /// How many the program sees, which may be none.
  int Devices;
  /// Of each, its number before CUDA_VISIBLE_DEVICES chose among them.
  int InstalledNumber[MaxDevices] = {};
  /// What all allocations together may take, and those of one device.
  size_t MemoryBytes, MemoryBytesOfDevice = 0;
  /// Whether addresses that are merely reserved count against a limit.
  bool LimitsAddressSpace;
  bool GuardsHostAccess;
  bool GuardsHostPointers;
  bool LaunchesBlock;
  /// Kernels that have vector code run their fiber code instead.
  bool ForcesFibers;
  /// Modules are compiled with --check as they are loaded.
  bool ChecksAllModules;
  Specialization Specializes;
  /// How long a kernel may wait before that is reported, or 0.
  unsigned StallSeconds;
};

Settings readSettings();

inline const Settings &settings() {
  static const Settings Found = readSettings();
  return Found;
}

/// What `ulimit -v` leaves now.
size_t unusedAddressSpace();

} // namespace gpucc::runtime

#endif
