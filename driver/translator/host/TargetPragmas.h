// #pragma GCC target, with its push_options, pop_options and reset_options,
// which Clang lacks.
#ifndef GPUCC_TRANSLATOR_HOST_TARGETPRAGMAS_H
#define GPUCC_TRANSLATOR_HOST_TARGETPRAGMAS_H

#include "TranslationOptions.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class CompilerInstance;
class Decl;
} // namespace clang

namespace gpucc {

/// Call before lexing.
void readTargetPragmas(clang::CompilerInstance &Compiler);

/// Call before generating code. Gives each function that the host may run the
/// target that was in force where it is defined.
void applyTargetPragmas(clang::CompilerInstance &Compiler,
                        llvm::ArrayRef<clang::Decl *> Declarations,
                        const TranslationOptions &Options);

} // namespace gpucc

#endif
