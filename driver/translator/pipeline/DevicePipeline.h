// Turns a device module into optimised IR that is ready for code generation.
#ifndef GPUCC_TRANSLATOR_PIPELINE_DEVICEPIPELINE_H
#define GPUCC_TRANSLATOR_PIPELINE_DEVICEPIPELINE_H

#include "DeviceOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Replaces each kernel of the device module (see DeviceModule.h) with its
/// abi::KernelCode. Functions carry their processor as attributes, so the
/// result can be linked into the host module and emitted with it. Errors go to
/// the module's context. KeepPrefix is as for buildVersions.
void compileDeviceModule(llvm::Module &Device, const DeviceOptions &Options,
                         const std::string &KeepPrefix = "");

/// Builds -fmad, -ftz and --use_fast_math into a device module, so that it can
/// be merged with modules that have other options. The result is to be compiled
/// with the defaults for those.
void applyArithmeticOptions(llvm::Module &Device, const DeviceOptions &Options);

} // namespace gpucc

#endif
