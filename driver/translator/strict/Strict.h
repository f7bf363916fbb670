// Refuses what gpucc can compile and nvcc 13 cannot. Removed calls of the host
// API are left out of the headers instead, which serves the host compiler too.
#ifndef GPUCC_TRANSLATOR_STRICT_STRICT_H
#define GPUCC_TRANSLATOR_STRICT_STRICT_H

#include "TranslationOptions.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace gpucc {

/// Declarations are the functions and static variables that are no templates.
/// ForDevice: this parse is the one that device code is made from.
void checkStrictly(clang::ASTContext &Context,
                   llvm::ArrayRef<clang::Decl *> Declarations,
                   const TranslationOptions &Options, bool ForDevice);

} // namespace gpucc

#endif
