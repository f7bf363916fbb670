#ifndef GPUCC_RUNTIME_LINK_IMPORTS_H
#define GPUCC_RUNTIME_LINK_IMPORTS_H

namespace gpucc::runtime {

/// Must precede all other code of the static runtime. Ends the process, as the
/// loader would, if a library is missing.
[[gnu::visibility("hidden")]] void bindImports();

} // namespace gpucc::runtime

#endif
