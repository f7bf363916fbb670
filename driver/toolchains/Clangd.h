// Lets clangd read the command lines that CMake writes for nvcc.
#ifndef GPUCC_DRIVER_TOOLCHAINS_CLANGD_H
#define GPUCC_DRIVER_TOOLCHAINS_CLANGD_H

#include <string>

namespace gpucc::driver {

/// The text of a .clangd file, for a project configured in BuildFolder.
std::string clangdConfig(const std::string &BuildFolder);

} // namespace gpucc::driver

#endif
