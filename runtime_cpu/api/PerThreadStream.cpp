// The variants of calls for which the null stream is cudaStreamPerThread. Each
// calls the ordinary one with a flag set.
#include "api/Signatures.h"
#include "cuda.h"
#include "cuda_runtime_api.h"
#include "state/Device.h"

#include <utility>

namespace gpucc::runtime {

#define GPUCC_PER_THREAD(Call, Suffix, Count)                                  \
  extern "C" decltype(statusOf(Call)) Call##_##Suffix(                         \
      GPUCC_LIST##Count(GPUCC_PARAMETER, Call)) {                              \
    bool Before = std::exchange(thisThread().DefaultsToOwnStream, true);       \
    auto Error = Call(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call));                \
    thisThread().DefaultsToOwnStream = Before;                                 \
    return Error;                                                              \
  }
#include "api/PerThreadStream.def"

} // namespace gpucc::runtime
