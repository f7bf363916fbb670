// The folder that gpucc lives in, which stands in for a CUDA toolkit.
#ifndef GPUCC_DRIVER_TOOLCHAINS_TOOLKIT_H
#define GPUCC_DRIVER_TOOLCHAINS_TOOLKIT_H

#include "support/Text.h"

namespace gpucc::driver {

const std::string &toolkitRoot();
std::string toolkitPath(const std::string &Relative);
/// The toolkit folder of nvcc+cpu, which lies inside the other.
inline std::string dualToolkitRoot() { return toolkitPath("dual"); }

/// The folder with Thrust, CUB and libcu++; empty if there is none. Requested
/// is the value of --cccl, or empty.
std::string findCccl(const std::string &Requested);

/// The options that put gpucc's CUDA and MXMACA headers and CCCL on the path.
Words toolkitIncludeOptions(const std::string &Cccl);

/// Whether the folder holds NVIDIA's or MetaX's own runtime headers.
bool holdsVendorHeaders(const std::string &Folder);

/// The macros by which sources recognise nvcc.
Words nvccVersionMacros();

/// What build tools look for in nvcc --version.
std::string nvccBanner();

} // namespace gpucc::driver

#endif
