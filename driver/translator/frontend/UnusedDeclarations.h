// Most of the time for a small program would go into parsing headers of which
// it uses next to nothing. All of a file's tokens are known before it is
// parsed, so a declaration of a system header can be left out if its name
// occurs only in declarations that are left out too. All declarations of one
// name stay or go together, so every lookup finds what it would have found.
#ifndef GPUCC_TRANSLATOR_FRONTEND_UNUSEDDECLARATIONS_H
#define GPUCC_TRANSLATOR_FRONTEND_UNUSEDDECLARATIONS_H

#include "frontend/TokenEditor.h"

namespace gpucc {

std::vector<clang::Token>
withoutUnusedDeclarations(const TokenEditor &Tokens, clang::Preprocessor &PP,
                          llvm::StringRef ToolkitRoot);

} // namespace gpucc

#endif
