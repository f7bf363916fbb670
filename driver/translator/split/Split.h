// The steps that part a parsed file into a host module and a device module
// (see DeviceModule.h), in the order in which they run. They report errors
// through reportError.
#ifndef GPUCC_TRANSLATOR_SPLIT_SPLIT_H
#define GPUCC_TRANSLATOR_SPLIT_SPLIT_H

#include "DeviceModule.h"
#include "TranslationOptions.h"
#include "split/Unit.h"

namespace gpucc {

/// Copies and checks all that may be device code, leaving Source as it is.
std::unique_ptr<llvm::Module> copyDeviceCode(const Unit &Source,
                                             const TranslationOptions &Options);

/// The kernel stubs and the shadows of device variables that host code uses.
struct HostSymbols {
  llvm::StringMap<llvm::Function *> Stubs;
  llvm::StringMap<llvm::GlobalVariable *> Shadows;
  llvm::StringMap<std::string> BlockShapes;
};

/// Checks the host code, removes device code, and turns kernels into stubs.
/// The result is indexed by key.
HostSymbols reduceToHostCode(Unit &Host, const TranslationOptions &Options);

/// For a file that was parsed twice: gives each kernel of the device parse the
/// key of its stub.
void matchKernels(const Unit &Host, const HostSymbols &Used, Unit &Device);

/// What the host module has to register.
struct DeviceSymbols {
  struct Kernel {
    KernelInfo Info;
    std::string CodeSymbol;
    /// If not empty, device code refers to the stub under this name.
    std::string HandleSymbol;
  };
  struct Variable {
    VariableInfo Info;
    std::string Symbol;
    uint64_t Size;
  };
  std::vector<Kernel> Kernels;
  std::vector<Variable> Variables;
};

/// Brings the copy into the form of a device module, with only what the host
/// or other files can reach. FileTag sets this file's private symbols apart.
DeviceSymbols finishDeviceCode(llvm::Module &Device, const Unit &Source,
                               const HostSymbols &Used, llvm::StringRef FileTag,
                               const TranslationOptions &Options);

/// Adds the abi::Module, and the constructor that registers it.
void registerDeviceCode(Unit &Host, const HostSymbols &Used,
                        const DeviceSymbols &Device,
                        const TranslationOptions &Options);

/// Adds only the abi::Module, for device code that has no host side.
llvm::GlobalVariable *describeDeviceCode(llvm::Module &Records,
                                         const DeviceSymbols &Device,
                                         const DeviceOptions &Options);

} // namespace gpucc

#endif
