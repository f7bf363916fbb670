#ifndef GPUCC_RUNTIME_API_KERNELLAUNCH_H
#define GPUCC_RUNTIME_API_KERNELLAUNCH_H

#include "driver_types.h"

namespace gpucc::runtime {

/// The launch that both APIs share. Extra is the driver API's other way to
/// pass arguments. The caller holds the runtime's lock.
void launchConfigured(const cudaLaunchConfig_t &Config, const void *Kernel,
                      void **Arguments, void **Extra);

} // namespace gpucc::runtime

#endif
