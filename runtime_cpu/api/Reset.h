// The life of contexts.
#ifndef GPUCC_RUNTIME_API_RESET_H
#define GPUCC_RUNTIME_API_RESET_H

#include "support/Context.h"

namespace gpucc::runtime {

Context &createContext(int Device, unsigned Flags);

/// Fails unless the handle is a context, which need not be active.
Context &findContext(const Context *Handle);

/// Waits for the device, and frees what the context owns. With its last active
/// context, the device is reset.
void endContext(Context &Ended);

} // namespace gpucc::runtime

#endif
