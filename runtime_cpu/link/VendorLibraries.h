#ifndef GPUCC_RUNTIME_LINK_VENDORLIBRARIES_H
#define GPUCC_RUNTIME_LINK_VENDORLIBRARIES_H

namespace gpucc::runtime {

/// Warns of each of NVIDIA's shared libraries that File depends on. An empty
/// name stands for the executable.
[[gnu::visibility("hidden")]] void warnOfVendorLibraries(const char *File);

} // namespace gpucc::runtime

#endif
