#ifndef GPUCC_RUNTIME_NVRTC_LOG_H
#define GPUCC_RUNTIME_NVRTC_LOG_H

#include <string>

namespace gpucc::nvrtc {

/// Gives the translator's messages the form in which programs search NVRTC's:
/// "FILE(LINE): error: ...". Jitify finds a source's headers in this way.
std::string inNvrtcForm(std::string_view Messages);

} // namespace gpucc::nvrtc

#endif
