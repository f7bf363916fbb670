#ifndef GPUCC_RUNTIME_LINK_ENTRYPOINTS_H
#define GPUCC_RUNTIME_LINK_ENTRYPOINTS_H

namespace gpucc::runtime {

/// The exported function of that symbol name, or null.
[[gnu::visibility("hidden")]] void *findEntryPoint(const char *Symbol);

} // namespace gpucc::runtime

#endif
