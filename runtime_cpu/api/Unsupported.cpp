// The calls that gpucc does not implement. They read no argument, so they are
// defined without their headers' parameters.
#include "state/Device.h"
#include "support/Error.h"
#include "support/Message.h"

#include <atomic>
#include <string_view>

namespace gpucc::runtime {

static cudaError_t refuseCall(std::string_view Call, const char *Feature,
                              std::atomic<bool> &HasExplained) {
  if (!HasExplained.exchange(true))
    explain("warning: %.*s fails: the CPU runtime does not support %s",
            int(Call.size()), Call.data(), Feature);
  // The driver API has the same code, but no last error.
  if (Call.starts_with("cuda"))
    thisThread().LastError = cudaErrorNotSupported;
  return cudaErrorNotSupported;
}

#define GPUCC_UNSUPPORTED(Name, Feature)                                       \
  extern "C" cudaError_t Name() {                                              \
    static constinit std::atomic<bool> HasExplained = false;                   \
    return refuseCall(#Name, Feature, HasExplained);                           \
  }
#include "api/Unsupported.def"

} // namespace gpucc::runtime
