#ifndef GPUCC_RUNTIME_SUPPORT_PROCESSORLEVEL_H
#define GPUCC_RUNTIME_SUPPORT_PROCESSORLEVEL_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

abi::CpuLevel levelOfThisCpu();

/// As --cpu takes it.
const char *nameOf(abi::CpuLevel Level);

} // namespace gpucc::runtime

#endif
