// -E and -M. Like nvcc, -E shows the device pass.
#ifndef GPUCC_TRANSLATOR_FRONTEND_PREPROCESS_H
#define GPUCC_TRANSLATOR_FRONTEND_PREPROCESS_H

#include "frontend/Invocation.h"

namespace gpucc {

/// Prints the diagnostics, and writes the dependency file if one is asked for.
bool preprocessSource(const Invocation &Settings);

} // namespace gpucc

#endif
