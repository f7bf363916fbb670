// Asks the host compiler for its macros and its search path.
#ifndef GPUCC_TRANSLATOR_HOST_HOSTCOMPILER_H
#define GPUCC_TRANSLATOR_HOST_HOSTCOMPILER_H

#include "TranslationOptions.h"

namespace gpucc {

/// Runs Program with those of Options that change its answers. Prints an error
/// and returns nothing if it fails.
std::optional<HostCompiler>
examineHostCompiler(const std::string &Program,
                    const std::vector<std::string> &Options);

} // namespace gpucc

#endif
