// Builds the records of gpucc/version_abi.h.
#ifndef GPUCC_TRANSLATOR_KERNEL_VERSIONRECORDS_H
#define GPUCC_TRANSLATOR_KERNEL_VERSIONRECORDS_H

#include "DeviceOptions.h"
#include "gpucc/kernel_cache.h"
#include "vectorize/BlockShape.h"

#include "llvm/IR/Function.h"

namespace gpucc {

struct BuiltVersion {
  BlockShape Shape;
  cache::Entry Code;
};

/// The contents of an abi::KernelVersions.
struct KernelVersions {
  llvm::Function *Kernel;
  std::vector<BuiltVersion> Built = {};
  std::string WhyFibers = "", Bitcode = "", Digest = "";
  uint64_t CompileMilliseconds = 0;
  llvm::SmallVector<llvm::Constant *> Imports = {};
  /// Why the vectoriser gave up on a version at the build, if it did.
  std::string Refusal = "";

  bool staysOnFibers() const {
    return !WhyFibers.empty() || (Built.empty() && !Refusal.empty());
  }
};

/// Adds the record, and the code of the versions, to the kernel's module.
llvm::Constant *defineVersions(const KernelVersions &Versions,
                               uint64_t CalleeStackBytes,
                               const DeviceOptions &Options);

} // namespace gpucc

#endif
