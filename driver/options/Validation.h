// The checks that a compiler makes of its command line, for the back ends that
// do not simply pass the line on.
#ifndef GPUCC_DRIVER_OPTIONS_VALIDATION_H
#define GPUCC_DRIVER_OPTIONS_VALIDATION_H

#include "options/Request.h"

namespace gpucc::driver {

/// Fails on an unknown option or a bad value.
void validateOptions(const Request &Line);

/// Fails unless the inputs exist, suit the phase and are not overwritten.
void validateInputs(const Request &Line);

/// Fails if the treatment is a refusal.
void requireAccepted(const Argument &Known, const Treatment &How,
                     std::string_view Backend);

} // namespace gpucc::driver

#endif
