// GPU architectures, as compute capabilities times ten: 89 for sm_89.
#ifndef GPUCC_DRIVER_OPTIONS_ARCHITECTURES_H
#define GPUCC_DRIVER_OPTIONS_ARCHITECTURES_H

#include "options/Request.h"

namespace gpucc::driver {

/// What -arch, -gencode and --offload-arch name, ascending, or the default.
std::vector<unsigned> requestedArchitectures(const Request &Line);

/// The one that the CPU back end translates for: the highest up to that of
/// --run-arch, else the lowest.
unsigned architectureToTranslate(const Request &Line);

/// The most specific suffix with which the line names an architecture: the "a"
/// of sm_90a, the "f" of sm_100f, or none.
std::string architectureSuffix(const Request &Line, unsigned Number);

/// The machine code and PTX that nvcc puts into an object, by the names of
/// -code. Native is what it finds for -arch=native, if anything.
Words gpuCodes(const Request &Line, const Words &Native);

/// Fails if nvcc 13 lacks one of the line's architectures, or cannot make the
/// code that is asked for from it.
void requireNvccArchitectures(const Request &Line);

/// The family that mxcc accepts for a name such as XCORE1020; empty if it is no
/// MetaX architecture.
std::string macaFamily(std::string_view Name);

} // namespace gpucc::driver

#endif
