// What the entry points that kernels call have in common.
#ifndef GPUCC_RUNTIME_EXECUTION_SERVICES_H
#define GPUCC_RUNTIME_EXECUTION_SERVICES_H

#include "execution/ResidentBlock.h"

namespace gpucc::runtime {

/// For services that take locks or allocate: fails the kernel now if the stack
/// could overflow in the middle of that.
ResidentBlock &enterService(const abi::Thread &Caller);

} // namespace gpucc::runtime

#endif
