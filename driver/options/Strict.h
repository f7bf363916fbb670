// --strict on the command line: what gpucc reads and nvcc 13 does not.
#ifndef GPUCC_DRIVER_OPTIONS_STRICT_H
#define GPUCC_DRIVER_OPTIONS_STRICT_H

#include "options/Request.h"

namespace gpucc::driver {

/// Makes gpucc's headers leave out what CUDA 13 lacks.
inline constexpr const char *StrictMacro = "-D__GPUCC_STRICT__";

/// By --strict or GPUCC_STRICT. MXMACA lines never are, since nvcc is not their
/// judge.
bool isStrict(const Request &Line);

/// Fails if nvcc would refuse the line, gpucc's own options apart.
void requireNvccLine(const Request &Line);

} // namespace gpucc::driver

#endif
