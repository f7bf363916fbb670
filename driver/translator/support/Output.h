// Writes the translator's files.
#ifndef GPUCC_TRANSLATOR_SUPPORT_OUTPUT_H
#define GPUCC_TRANSLATOR_SUPPORT_OUTPUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace gpucc {

/// Replaces a regular file in one step, and writes through a link, pipe or
/// device. Reports an error and returns false if it cannot.
bool writeOutput(llvm::StringRef Path,
                 llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// Writes a file for --keep. A failure is an error of the context.
void keepIntermediate(llvm::StringRef Path, llvm::LLVMContext &Context,
                      llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace gpucc

#endif
