// How a runtime call fails. The entry point turns the exception into a code.
#ifndef GPUCC_RUNTIME_SUPPORT_ERROR_H
#define GPUCC_RUNTIME_SUPPORT_ERROR_H

#include "driver_types.h"

namespace gpucc::runtime {

struct Failure {
  cudaError_t Code;
};

[[noreturn, gnu::cold]] inline void fail(cudaError_t Code) {
  throw Failure{Code};
}

inline void require(bool Condition, cudaError_t Code = cudaErrorInvalidValue) {
  if (!Condition)
    fail(Code);
}

inline void requireSuccess(cudaError_t Code) {
  require(Code == cudaSuccess, Code);
}

/// Fails with cudaErrorNotSupported, and names the feature the first time. The
/// caller holds the runtime's lock.
[[noreturn]] void refuse(const char *Feature);

/// What a pointer argument points to; fails if it is null.
template <class T> T &required(T *Pointer) {
  require(Pointer != nullptr);
  return *Pointer;
}

/// Stores a result that the caller need not ask for.
template <class T, class U> void storeIfWanted(T *Result, const U &Value) {
  if (Result)
    *Result = Value;
}

inline void requireFlags(unsigned long long Flags, unsigned long long Known) {
  require((Flags & ~Known) == 0);
}

} // namespace gpucc::runtime

#endif
