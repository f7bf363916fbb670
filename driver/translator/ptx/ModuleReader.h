// Reads a whole module of PTX that a person or LLVM wrote.
#ifndef GPUCC_TRANSLATOR_PTX_MODULEREADER_H
#define GPUCC_TRANSLATOR_PTX_MODULEREADER_H

#include "DeviceOptions.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpucc::ptx {

/// Returns a device module that describes itself (see DeviceModule.h), and
/// sets the options that the text decides. Null after reporting an error.
std::unique_ptr<llvm::Module> readModule(llvm::MemoryBufferRef Text,
                                         llvm::LLVMContext &Context,
                                         DeviceOptions &Options);

} // namespace gpucc::ptx

#endif
