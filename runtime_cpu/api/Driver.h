// The driver API is a layer over the runtime API. All contexts of a device
// share that device's one state.
#ifndef GPUCC_RUNTIME_API_DRIVER_H
#define GPUCC_RUNTIME_API_DRIVER_H

#include "api/Entry.h"
#include "cuda.h"

namespace gpucc::runtime {

/// Runs calls of the runtime API as a call of the driver API, which needs
/// cuInit, has its own codes and leaves the last error alone.
CUresult driverCall(FunctionRef<cudaError_t()> Body);
/// For one that needs a current context too.
CUresult contextCall(FunctionRef<cudaError_t()> Body);

/// For one that has no twin in the runtime API. The body is like apiQuery's.
CUresult lockedDriverCall(FunctionRef<void()> Body,
                          const char *Name = __builtin_FUNCTION());

/// Defines a call that needs a context as its twin in the runtime API.
#define GPUCC_FORWARD(Declarator, Twin)                                        \
  CUresult Declarator {                                                        \
    return contextCall([&] { return Twin; });                                  \
  }

inline void *toPointer(CUdeviceptr Address) {
  return reinterpret_cast<void *>(Address);
}
inline CUdeviceptr toAddress(const void *Pointer) {
  return reinterpret_cast<CUdeviceptr>(Pointer);
}

} // namespace gpucc::runtime

#endif
