// Modules that a program loads at run time. They have no host code, so their
// device module describes itself, with attr::Symbol and its kin.
#ifndef GPUCC_TRANSLATOR_SPLIT_MODULERECORD_H
#define GPUCC_TRANSLATOR_SPLIT_MODULERECORD_H

#include "split/Split.h"

namespace gpucc {

/// Gives a finished device module those attributes.
void describeSymbols(llvm::Module &Device, const Unit &Source,
                     const DeviceSymbols &Defined);

/// All kernels and variables of a parsed file, as a device module with those
/// attributes. Null on errors.
std::unique_ptr<llvm::Module>
extractDeviceModule(const Unit &Source, llvm::StringRef FileTag,
                    const TranslationOptions &Options);

/// What the attributes say, before the device pipeline removes them.
DeviceSymbols symbolsOf(const llvm::Module &Device);

/// Adds the abi::Module to compiled device code, and the function that returns
/// it; see gpucc/module_image.h.
void addModuleEntry(llvm::Module &Compiled, const DeviceSymbols &Symbols,
                    const DeviceOptions &Options);

} // namespace gpucc

#endif
