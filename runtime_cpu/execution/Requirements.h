// What translated code needs of the runtime and of the machine. Each of these
// ends the process, saying why, if its need is not met.
#ifndef GPUCC_RUNTIME_EXECUTION_REQUIREMENTS_H
#define GPUCC_RUNTIME_EXECUTION_REQUIREMENTS_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

void requireAbi(uint32_t Version);

/// Explains at start-up what would otherwise be an illegal instruction.
void requireCpu(const abi::Module &Module);

} // namespace gpucc::runtime

#endif
