// What the machine and the environment allow the runtime.
#ifndef GPUCC_RUNTIME_SUPPORT_MACHINE_H
#define GPUCC_RUNTIME_SUPPORT_MACHINE_H

#include <stddef.h>

namespace gpucc::runtime {

inline constexpr int MaxDevices = 16;

struct Machine {
  /// How many threads work at once.
  unsigned Workers;
  int Devices;
  /// What all allocations together may take.
  size_t MemoryBytes;
  bool GuardsHostAccess;
  bool GuardsHostPointers;
  bool LaunchesBlock;
};

const Machine &machine();

} // namespace gpucc::runtime

#endif
