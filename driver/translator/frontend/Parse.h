// Runs Clang over a source file: once, or once for each side if the file tests
// __CUDA_ARCH__.
#ifndef GPUCC_TRANSLATOR_FRONTEND_PARSE_H
#define GPUCC_TRANSLATOR_FRONTEND_PARSE_H

#include "frontend/Invocation.h"
#include "split/Unit.h"

namespace gpucc {

class Preamble;

struct ParsedSource {
  Unit Host;
  /// Absent if the host parse serves both sides.
  std::optional<Unit> Device;
};

// These print the diagnostics, and write the dependency file if one is asked
// for.
std::optional<ParsedSource> parseSource(const Invocation &Settings);
/// For a module image, which has no host code. With a preamble, the source is
/// the one that follows that.
std::optional<Unit> parseDeviceSide(const Invocation &Settings,
                                    Preamble *Shared);

} // namespace gpucc

#endif
