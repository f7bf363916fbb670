// The vector code that a build makes, and what it leaves to launches.
#ifndef GPUCC_TRANSLATOR_PIPELINE_BUILDVERSIONS_H
#define GPUCC_TRANSLATOR_PIPELINE_BUILDVERSIONS_H

#include "DeviceOptions.h"
#include "kernel/VersionRecords.h"
#include "lowering/CallReach.h"

namespace gpucc {

/// Takes each kernel as the lowering leaves it, and changes none. Compiles
/// versions in parallel, as far as the build's budget goes. If KeepPrefix is
/// not empty, modules are kept in files whose names start so.
std::vector<KernelVersions> buildVersions(llvm::Module &Device,
                                          const CallReach &Reach,
                                          const DeviceOptions &Options,
                                          const std::string &KeepPrefix);

} // namespace gpucc

#endif
