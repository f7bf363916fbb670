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

/// Whether the library is part of NVIDIA's software, and gpucc has none like
/// it.
bool isNvidiaOnlyLibrary(const std::string &Name);

/// NAME, for a path such as /x/libNAME.a or /x/libNAME.so.1; else empty.
std::string libraryNameOf(const std::string &Path);

} // namespace gpucc::driver

#endif
