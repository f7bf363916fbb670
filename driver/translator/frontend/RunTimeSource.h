// What sets a source of NVRTC's apart: it and its headers lie in memory, and it
// sees no standard library.
#ifndef GPUCC_TRANSLATOR_FRONTEND_RUNTIMESOURCE_H
#define GPUCC_TRANSLATOR_FRONTEND_RUNTIMESOURCE_H

#include "TranslationOptions.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpucc {

/// Where the headers that the program gave appear to lie.
inline constexpr char GivenHeadersFolder[] = "/nvrtc-headers/";

/// In place of CompilerInstance::createVirtualFileSystem.
void showRunTimeSource(clang::CompilerInstance &Compiler,
                       const TranslationOptions &Options);

} // namespace gpucc

#endif
