// GPUCC_PROFILE: the calls and time of each kernel, printed at exit.
#ifndef GPUCC_RUNTIME_EXECUTION_PROFILE_H
#define GPUCC_RUNTIME_EXECUTION_PROFILE_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

bool isProfiling();
void recordLaunch(const abi::Kernel &Kernel, abi::ExecutionMode Mode,
                  uint64_t Nanoseconds);

} // namespace gpucc::runtime

#endif
