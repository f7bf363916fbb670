// What sets a source of NVRTC's apart: it and its headers lie in memory, and it
// sees no standard library.
#ifndef GPUCC_TRANSLATOR_FRONTEND_RUNTIMESOURCE_H
#define GPUCC_TRANSLATOR_FRONTEND_RUNTIMESOURCE_H

#include "TranslationOptions.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpucc {

/// The files that the program gave, on top of the real ones.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
runTimeFileSystem(const TranslationOptions &Options);

/// Call before lexing.
void switchStandardHeaders(clang::Preprocessor &PP,
                           const TranslationOptions &Options);

} // namespace gpucc

#endif
