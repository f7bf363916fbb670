// The life of contexts.
#ifndef GPUCC_RUNTIME_API_CONTEXTS_H
#define GPUCC_RUNTIME_API_CONTEXTS_H

#include "driver_types.h"
#include "support/Context.h"

#include <map>

namespace gpucc::runtime {

void requireContextFlags(unsigned Flags);
Context &createContext(int Device, unsigned Flags);

/// Fails unless the handle is a context, which need not be active.
Context &findContext(const Context *Handle);

bool hasSeveralContexts(int Device);

/// What a context has been given, until it ends.
struct ContextSettings {
  std::map<cudaLimit, size_t> Limits;
  cudaFuncCache CacheConfig = cudaFuncCachePreferNone;
};
ContextSettings &settingsOf(const Context &Owner);

/// Waits for the device, and frees what the context owns. With its last active
/// context, the device is reset.
void endContext(Context &Ended);

} // namespace gpucc::runtime

#endif
