// sccache does not run nvcc. It runs the commands that `nvcc --dryrun --keep`
// prints, and takes any that is not one of NVIDIA's tools for a call of GCC. So
// it is shown one command that reads as GCC's: gpucc under another name, with
// the original line packed into words that GCC's grammar passes through.
#ifndef GPUCC_DRIVER_TOOLCHAINS_CACHEABLESTEP_H
#define GPUCC_DRIVER_TOOLCHAINS_CACHEABLESTEP_H

#include "options/Request.h"
#include "plan/Plan.h"

namespace gpucc::driver {

inline constexpr const char *CacheableStepName = "gpucc-step";

/// Whether the line is how sccache asks for the steps of one GPU source.
bool asksForCacheableStep(const Request &Line);

Plan planCacheableStep(const Request &Line);

/// The line of nvcc's that a call of that step stands for; empty if the call
/// is a question to the host compiler.
Words unpackCacheableStep(const Words &Arguments);

} // namespace gpucc::driver

#endif
