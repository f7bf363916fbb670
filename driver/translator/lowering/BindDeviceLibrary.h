// Gives device code its math functions and intrinsics.
#ifndef GPUCC_TRANSLATOR_LOWERING_BINDDEVICELIBRARY_H
#define GPUCC_TRANSLATOR_LOWERING_BINDDEVICELIBRARY_H

#include "DeviceOptions.h"

#include "llvm/ADT/StringMap.h"

namespace llvm {
class Function;
class FunctionType;
class Module;
} // namespace llvm

namespace gpucc {

inline constexpr llvm::StringLiteral DeviceLibraryPrefix = "__gpucc_lib_";

/// Turns calls of undefined functions, math intrinsics and frem into single
/// instructions where there are such, and else into calls of the device
/// library, of which it links what is needed as internal functions.
/// Other undefined functions stay as they are.
///
///   call @sqrtf(%x)        ->  call @llvm.sqrt.f32(%x)
///   call @llvm.exp.f32(%x) ->  call @__gpucc_lib_expf(%x)
void bindDeviceLibrary(llvm::Module &Device, const DeviceOptions &Options);

/// Only links the library's functions that are declared by their own names.
void linkDeviceLibrary(llvm::Module &Device, const DeviceOptions &Options);

/// The true types of the libdevice functions that Device declares.
llvm::StringMap<llvm::FunctionType *>
findLibdeviceTypes(const llvm::Module &Device, const DeviceOptions &Options);

/// Whether F is left for contractSmallFloats to bind.
bool awaitsContraction(const llvm::Function &F, const DeviceOptions &Options);

} // namespace gpucc

#endif
