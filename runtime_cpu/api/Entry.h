// What every entry point of the API does around its body: it takes the
// runtime's lock, and records a failure as the thread's last error.
#ifndef GPUCC_RUNTIME_API_ENTRY_H
#define GPUCC_RUNTIME_API_ENTRY_H

#include "cuda_runtime_api.h"
#include "support/Error.h"
#include "support/FunctionRef.h"

namespace gpucc::runtime {

/// For a call that uses the current device, and so reports its sticky error.
cudaError_t apiCall(FunctionRef<void()> Body,
                    const char *Name = __builtin_FUNCTION());

/// For a call that works even after a kernel has failed.
cudaError_t apiQuery(FunctionRef<void()> Body,
                     const char *Name = __builtin_FUNCTION());

/// For a query of what never changes, which even a forked child may make.
cudaError_t apiConstant(FunctionRef<void()> Body,
                        const char *Name = __builtin_FUNCTION());

/// For a call whose body says whether some work has ended.
cudaError_t apiPoll(FunctionRef<bool()> IsReady,
                    const char *Name = __builtin_FUNCTION());

/// Whether any call has started the runtime. Needs no lock.
bool hasRuntimeStarted();

/// The lock may then be held by a thread that is gone.
bool isForkedChild();

/// Takes the parentheses off a list that a macro was given.
#define GPUCC_SPREAD(...) __VA_ARGS__

} // namespace gpucc::runtime

#endif
