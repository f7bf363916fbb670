// The vendors' names for the same library.
#ifndef GPUCC_DRIVER_OPTIONS_LIBRARIES_H
#define GPUCC_DRIVER_OPTIONS_LIBRARIES_H

#include <string>

namespace gpucc::driver {

/// Each gives Name itself where it is not the other vendor's.
std::string cudaLibraryName(const std::string &Name);
std::string macaLibraryName(const std::string &Name);

/// Whether the name is that of a part of the MXMACA runtime, which the other
/// back ends replace with their own.
bool isMacaRuntimeLibrary(const std::string &Name);

/// Whether the CUDA name is that of any library in a toolkit.
bool isToolkitLibrary(const std::string &Name);

} // namespace gpucc::driver

#endif
