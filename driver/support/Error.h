// How the driver reports problems.
#ifndef GPUCC_DRIVER_SUPPORT_ERROR_H
#define GPUCC_DRIVER_SUPPORT_ERROR_H

#include "support/Text.h"

#include <stdexcept>

namespace gpucc::driver {

/// Ends the run with a message and exit status 1.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

template <typename... Parts> [[noreturn]] void fail(const Parts &...Part) {
  throw Error(concat(Part...));
}

template <typename... Parts> void warn(const Parts &...Part) {
  printDiagnostic(concat("gpucc: warning: ", Part...));
}

/// For what gpucc accepts without --strict.
template <typename... Parts>
[[noreturn]] void failStrictly(const Parts &...Part) {
  fail("nvcc 13 refuses ", Part..., " [--strict]");
}

} // namespace gpucc::driver

#endif
