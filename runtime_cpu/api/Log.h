// The log of failed calls, which the cudaLogs calls read.
#ifndef GPUCC_RUNTIME_API_LOG_H
#define GPUCC_RUNTIME_API_LOG_H

#include "cuda_runtime_api.h"

#include <list>
#include <string>

struct CUlogsCallbackEntry_st {
  cudaLogsCallback_t Function;
  void *UserData;
};

namespace gpucc::runtime {

/// The runtime's lock guards it.
struct FailureLog {
  static constexpr unsigned Kept = 100;

  /// The entries from an iterator on, or all, of which the newest must fit.
  std::string read(cudaLogIterator *Since, size_t MostBytes) const;

  std::string Entries[Kept];
  unsigned Count = 0;
  std::list<CUlogsCallbackEntry_st> Callbacks;
};

/// Must be called without the runtime's lock.
void logFailure(const char *Call, cudaError_t Error);

} // namespace gpucc::runtime

#endif
