// The kernel compiler: from a kernel module to one vector version of it. Builds
// call it on several threads at once, and launches through gpucc-kernel.
#ifndef GPUCC_TRANSLATOR_PIPELINE_KERNELPIPELINE_H
#define GPUCC_TRANSLATOR_PIPELINE_KERNELPIPELINE_H

#include "gpucc/kernel_cache.h"
#include "vectorize/BlockShape.h"

#include "llvm/Support/Error.h"

namespace gpucc {

/// What is known beyond the kernel itself.
struct KernelRequest {
  BlockShape Shape;
  /// Empty for the processor that the module names.
  std::string Cpu = "";
  bool VerifyIr = false;
  /// If not null, gets the IR that the code generator sees.
  llvm::raw_ostream *Listing = nullptr;
  /// See abi::MostRivals.
  unsigned Rival = 0;
};

/// Takes bitcode or the text of IR. A kernel that the vectoriser refuses is an
/// entry without an object, and no error.
llvm::Expected<cache::Entry> compileKernel(llvm::StringRef KernelModule,
                                           const KernelRequest &Request);

} // namespace gpucc

#endif
