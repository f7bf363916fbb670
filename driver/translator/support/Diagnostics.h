// Messages about IR, placed at the user's source line. They go to the IR's
// LLVMContext, which remembers whether there was an error.
#ifndef GPUCC_TRANSLATOR_SUPPORT_DIAGNOSTICS_H
#define GPUCC_TRANSLATOR_SUPPORT_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"

namespace llvm {
class Function;
class Instruction;
class LLVMContext;
} // namespace llvm

namespace gpucc {

/// Makes the context print our messages, and LLVM's errors, to stderr.
void printDiagnosticsOf(llvm::LLVMContext &Context, bool WithWarnings = true);

/// "FILE:LINE:COLUMN: error: MESSAGE", with the source line.
void reportError(const llvm::Instruction &At, const llvm::Twine &Message);
void reportError(const llvm::Function &At, const llvm::Twine &Message);
void reportError(llvm::LLVMContext &Context, const llvm::Twine &Message);
void reportError(llvm::LLVMContext &Context, llvm::StringRef File,
                 unsigned Line, const llvm::Twine &Message);
void reportWarning(const llvm::Instruction &At, const llvm::Twine &Message);
void reportRemark(const llvm::Function &At, const llvm::Twine &Message);

/// "FILE:LINE:COLUMN", or the module's source file where that is unknown.
std::string sourcePosition(const llvm::Instruction &At);

bool errorsWereReported(const llvm::LLVMContext &Context);

/// For what concerns no IR. The caller returns the failure.
void printError(const llvm::Twine &Message);
void printWarning(const llvm::Twine &Message);

} // namespace gpucc

#endif
