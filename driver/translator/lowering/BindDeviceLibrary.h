// Gives device code its math functions and intrinsics.
#ifndef GPUCC_TRANSLATOR_LOWERING_BINDDEVICELIBRARY_H
#define GPUCC_TRANSLATOR_LOWERING_BINDDEVICELIBRARY_H

#include "DeviceOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Turns calls of undefined functions, math intrinsics and frem into single
/// instructions where there are such, and else into calls of the device
/// library, of which it links what is needed as internal, always-inline
/// functions. Other undefined functions stay as they are.
///
///   call @sqrtf(%x)        ->  call @llvm.sqrt.f32(%x)
///   call @llvm.exp.f32(%x) ->  call @__gpucc_lib_expf(%x)
void bindDeviceLibrary(llvm::Module &Device, const DeviceOptions &Options);

} // namespace gpucc

#endif
