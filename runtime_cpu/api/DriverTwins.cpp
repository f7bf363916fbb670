// The calls of the driver API that are the runtime API's under other names.
#include "api/Driver.h"
#include "api/Signatures.h"
#include "cudaProfiler.h"
#include "cuda_profiler_api.h"

namespace gpucc::runtime {

template <class... Parameters>
static auto callTwin(cudaError_t (*Twin)(Parameters...)) {
  return [=](auto... Arguments) {
    auto Convert = []<class To, class From>(From Value) {
      // The driver API's flags may be wider.
      if constexpr (std::is_integral_v<To> && std::is_integral_v<From>)
        return To(Value);
      else
        return twinOf<To>(Value);
    };
    return Twin(Convert.template operator()<Parameters>(Arguments)...);
  };
}

/// Only the default streams need a context to tell which they are.
template <class... Parameters>
static bool namesDefaultStream(Parameters... Arguments) {
  [[maybe_unused]] auto IsDefault = []<class T>(T Argument) {
    if constexpr (std::is_same_v<T, CUstream>)
      return isDefaultStream(Argument);
    return false;
  };
  return (IsDefault(Arguments) || ...);
}

#define GPUCC_DEFINE(Call, Twin, Count, NeedsContext)                          \
  extern "C" CUresult Call(GPUCC_LIST##Count(GPUCC_PARAMETER, Call)) {         \
    return (NeedsContext ? contextCall : driverCall)([&] {                     \
      return callTwin(Twin)(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call));          \
    });                                                                        \
  }
#define GPUCC_IN_CONTEXT(Call, Twin, Count)                                    \
  GPUCC_DEFINE(Call, Twin, Count, true)
#define GPUCC_ANYWHERE(Call, Twin, Count)                                      \
  GPUCC_DEFINE(Call, Twin, Count,                                              \
               namesDefaultStream(GPUCC_LIST##Count(GPUCC_ARGUMENT, Call)))
#include "api/DriverTwins.def"

} // namespace gpucc::runtime
