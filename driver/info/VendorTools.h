// Under the name of a vendor's tool, such as nvidia-smi, gpucc-info describes
// the CPU device in the form that build scripts read from that tool.
#ifndef GPUCC_DRIVER_INFO_VENDORTOOLS_H
#define GPUCC_DRIVER_INFO_VENDORTOOLS_H

#include "support/Text.h"

namespace gpucc::driver {

bool isVendorTool(const std::string &Name);

/// Returns the exit status.
int runVendorTool(const std::string &Name, const Words &Arguments);

} // namespace gpucc::driver

#endif
