// The variants of calls for which the null stream is cudaStreamPerThread.
#include "api/Signatures.h"
#include "cuda.h"
#include "cuda_runtime_api.h"
#include "state/Device.h"

namespace gpucc::runtime {

#define GPUCC_PER_THREAD(Call, Suffix, Count)                                  \
  extern "C" decltype(statusOf(Call)) Call##_##Suffix(                         \
      GPUCC_LIST##Count(GPUCC_PARAMETER, Call)) {                              \
    return inOwnStream(                                                        \
        [&] { return Call(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call)); });        \
  }
#include "api/PerThreadStream.def"

} // namespace gpucc::runtime
