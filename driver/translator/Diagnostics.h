// Messages about IR, placed at the user's source line.
#ifndef GPUCC_TRANSLATOR_DIAGNOSTICS_H
#define GPUCC_TRANSLATOR_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace gpucc {

/// Prints "FILE:LINE:COLUMN: error: MESSAGE" with the source line, and marks
/// the translation failed.
void reportError(const llvm::Instruction &At, const llvm::Twine &Message);
void reportError(const llvm::Function &At, const llvm::Twine &Message);
void reportError(const llvm::Twine &Message);
void reportWarning(const llvm::Twine &Message);
void reportWarning(const llvm::Instruction &At, const llvm::Twine &Message);
void reportRemark(const llvm::Function &At, const llvm::Twine &Message);

/// "FILE:LINE:COLUMN", or the module's source file where that is unknown.
std::string sourcePosition(const llvm::Instruction &At);

void showWarnings(bool Shown);
bool errorsWereReported();

} // namespace gpucc

#endif
