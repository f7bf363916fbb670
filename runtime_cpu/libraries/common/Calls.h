// What only some libraries need of the entry points' machinery.
#ifndef GPUCC_LIBRARIES_COMMON_CALLS_H
#define GPUCC_LIBRARIES_COMMON_CALLS_H

#include <driver_types.h>

#include <functional>

namespace gpucc::libraries {

/// Like enqueue, for a task that waits for other streams or processes.
void enqueueBlocking(cudaStream_t Stream, std::function<void()> Task);

struct FailedCall {
  const char *Function = nullptr;
  int Status = 0;
};

/// Of the calling thread.
FailedCall &lastFailure();

} // namespace gpucc::libraries

#endif
