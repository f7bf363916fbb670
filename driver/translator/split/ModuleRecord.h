// Modules that a program loads at run time. They have no host code, so their
// device module describes itself, with attr::Symbol and its kin.
#ifndef GPUCC_TRANSLATOR_SPLIT_MODULERECORD_H
#define GPUCC_TRANSLATOR_SPLIT_MODULERECORD_H

#include "split/Split.h"

namespace gpucc {

/// Gives a finished device module those attributes.
void describeSymbols(llvm::Module &Device, const Unit &Source,
                     const DeviceSymbols &Defined);

/// Call before such a module goes into an image. There a kernel's name stands
/// for its handle, as it does for its stub in a program.
void nameHandlesAfterKernels(llvm::Module &Device);

/// Removes the attributes, which would tell equal kernels apart in the cache.
void forgetDescriptions(llvm::Module &Device);

/// All kernels and variables of a parsed file, as a device module with those
/// attributes. Null on errors.
std::unique_ptr<llvm::Module>
extractDeviceModule(const Unit &Source, llvm::StringRef FileTag,
                    const TranslationOptions &Options);

/// What the attributes say, as long as the module has them.
DeviceSymbols symbolsOf(const llvm::Module &Device);

/// Adds the abi::Module to compiled device code, and the function that returns
/// it; see gpucc/module_image.h.
void addModuleEntry(llvm::Module &Compiled, const DeviceSymbols &Symbols,
                    const DeviceOptions &Options);

} // namespace gpucc

#endif
