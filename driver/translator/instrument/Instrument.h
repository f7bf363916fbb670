// The passes behind --check, --coverage and -G. Each is defined, and explained,
// in the file of its name.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_INSTRUMENT_H
#define GPUCC_TRANSLATOR_INSTRUMENT_INSTRUMENT_H

#include "DeviceOptions.h"

#include <system_error>

namespace llvm {
class StringRef;
class Module;
} // namespace llvm

namespace gpucc {

class Optimizer;

/// On a device module as Clang made it.
void checkSourceCode(llvm::Module &M, const DeviceOptions &Options);
/// On a device module, before inlining.
void checkLocalVariables(llvm::Module &M, const DeviceOptions &Options);
/// The two halves of LocalScopes.cpp: last before inlining, and first after it.
void markLocalScopes(llvm::Module &M, const DeviceOptions &Options);
void resolveLocalScopes(llvm::Module &M, Optimizer &Passes);
/// On a device module, after inlining and before any other optimisation.
void checkDeviceCode(llvm::Module &M, const DeviceOptions &Options);
/// On a checked device module, last before the lowering to fibers.
void addQuickChecks(llvm::Module &M, const DeviceOptions &Options);
/// On an unoptimised host module, without its device code.
void checkHostCode(llvm::Module &M, const DeviceOptions &Options);

/// On a device module with full debug information, before its shared
/// variables lose their definitions.
void describeGpuVariables(llvm::Module &M, const DeviceOptions &Options);

/// On the two unoptimised modules of a file. Writes STEM.gcno, and makes the
/// program write STEM.gcda.
std::error_code countCoverage(llvm::Module &Host, llvm::Module &Device,
                              llvm::StringRef Stem,
                              const DeviceOptions &Options);

} // namespace gpucc

#endif
