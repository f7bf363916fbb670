// What the machine and the environment allow the runtime.
#ifndef GPUCC_RUNTIME_SUPPORT_SETTINGS_H
#define GPUCC_RUNTIME_SUPPORT_SETTINGS_H

#include <stddef.h>

namespace gpucc::runtime {

inline constexpr int MaxDevices = 16, MaxWorkers = 1024;

struct Settings {
  /// How many threads work at once.
  unsigned Workers;
  int Devices;
  /// What all allocations together may take.
  size_t MemoryBytes;
  bool GuardsHostAccess;
  bool GuardsHostPointers;
  bool LaunchesBlock;
  /// Kernels that have vector code run their fiber code instead.
  bool ForcesFibers;
};

const Settings &settings();

} // namespace gpucc::runtime

#endif
