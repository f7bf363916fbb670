// Calls of the CPU runtime. It is loaded at the first one, so that a machine
// that lacks its libraries still gets the rest of the report.
#ifndef GPUCC_DRIVER_INFO_CPURUNTIME_H
#define GPUCC_DRIVER_INFO_CPURUNTIME_H

#include <cuda_runtime_api.h>

namespace gpucc::driver {

void *runtimeFunction(const char *Name);
void requireSuccess(cudaError_t Status);

} // namespace gpucc::driver

/// Fails unless the runtime loads and the call succeeds.
#define CALL_RUNTIME(Name, ...)                                                \
  requireSuccess(reinterpret_cast<decltype(&(Name))>(runtimeFunction(#Name))(  \
      __VA_ARGS__))

#endif
