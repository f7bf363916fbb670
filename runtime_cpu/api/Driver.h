// The driver API is a layer over the runtime API.
#ifndef GPUCC_RUNTIME_API_DRIVER_H
#define GPUCC_RUNTIME_API_DRIVER_H

#include "api/Entry.h"
#include "cuda.h"

#include <bit>
#include <type_traits>
#include <utility>

namespace gpucc::runtime {

/// Runs calls of the runtime API as a call of the driver API, which needs
/// cuInit, has its own codes and leaves the last error alone.
CUresult driverCall(FunctionRef<cudaError_t()> Body);
/// For one that needs a current context too.
CUresult contextCall(FunctionRef<cudaError_t()> Body);

/// For those that have no twin in the runtime API. The bodies are like those of
/// apiQuery and apiCall.
CUresult lockedDriverCall(FunctionRef<void()> Body,
                          const char *Name = __builtin_FUNCTION());
CUresult lockedContextCall(FunctionRef<void()> Body,
                           const char *Name = __builtin_FUNCTION());

/// For work in a stream. Only the default streams need a current context.
CUresult lockedStreamCall(CUstream Handle, FunctionRef<void()> Body,
                          const char *Name = __builtin_FUNCTION());

/// Defines a call that needs a context as its twin in the runtime API.
#define GPUCC_FORWARD(Declarator, Twin)                                        \
  CUresult Declarator {                                                        \
    return contextCall([&] { return Twin; });                                  \
  }

/// The other API's form of a value. They name most types apart, but number and
/// lay them out alike.
template <class To, class From> To twinOf(From Value) {
  if constexpr (requires { sizeof *Value + sizeof *To(); })
    static_assert(sizeof *Value == sizeof *To());
  if constexpr (std::is_pointer_v<To> && std::is_pointer_v<From>)
    return reinterpret_cast<To>(std::bit_cast<uintptr_t>(Value));
  else
    return std::bit_cast<To>(Value);
}

inline void *toPointer(CUdeviceptr Address) {
  return reinterpret_cast<void *>(Address);
}
inline CUdeviceptr toAddress(const void *Pointer) {
  return reinterpret_cast<CUdeviceptr>(Pointer);
}
inline bool isDefaultStream(CUstream Handle) {
  return toAddress(Handle) <= toAddress(CU_STREAM_PER_THREAD);
}

// These fail on what they cannot convert, and need the runtime's lock.
cudaChannelFormatDesc channelFormatOf(CUarray_format Format, unsigned Channels);
std::pair<CUarray_format, unsigned>
arrayFormatOf(const cudaChannelFormatDesc &Format);
cudaMemcpy3DParms runtimeCopyOf(const CUDA_MEMCPY3D &Copy);
CUDA_MEMCPY3D driverCopyOf(const cudaMemcpy3DParms &Copy);

} // namespace gpucc::runtime

#endif
