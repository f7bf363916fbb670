// The log of failed calls, which the cudaLogs calls read.
#ifndef GPUCC_RUNTIME_API_LOG_H
#define GPUCC_RUNTIME_API_LOG_H

#include "driver_types.h"

namespace gpucc::runtime {

/// Must be called without the runtime's lock.
void logFailure(const char *Call, cudaError_t Error);

} // namespace gpucc::runtime

#endif
