// What only some libraries need of the entry points' machinery.
#ifndef GPUCC_LIBRARIES_COMMON_CALLS_H
#define GPUCC_LIBRARIES_COMMON_CALLS_H

#include <driver_types.h>

#include <functional>

namespace gpucc::libraries {

using EnqueueCall = cudaError_t (*)(cudaStream_t, cudaError_t (*)(void *),
                                    void *, void (*)(void *));

/// Like enqueue, through another call of library_call.h. Only the library that
/// needs one may name it, since older programs' runtimes lack it.
void enqueueWith(EnqueueCall Enqueue, cudaStream_t Stream,
                 std::function<void()> Task, int IfRefused);

/// Like expectOnDevice, if IsRead says so when the work runs.
void expectOnDeviceIf(std::function<bool()> IsRead, const void *Operand,
                      const char *Name);

struct FailedCall {
  const char *Function = nullptr;
  int Status = 0;
};

/// Of the calling thread.
FailedCall &lastFailure();

} // namespace gpucc::libraries

#endif
