// Explains at start-up what would otherwise be an illegal instruction.
#ifndef GPUCC_RUNTIME_EXECUTION_CPULEVEL_H
#define GPUCC_RUNTIME_EXECUTION_CPULEVEL_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

/// Ends the process, saying why, if this processor cannot run the kernels.
void requireCpu(const abi::Module &Module);

} // namespace gpucc::runtime

#endif
