// Under nvcc a program sees the host compiler's __GNUC__, and no __clang__
// unless that is Clang. The C and C++ libraries must know who really compiles
// them, so the macros change as the preprocessor enters and leaves their
// headers.
#ifndef GPUCC_TRANSLATOR_HOST_IDENTITY_H
#define GPUCC_TRANSLATOR_HOST_IDENTITY_H

#include "TranslationOptions.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpucc {

/// The options that hand the host compiler's values to the preprocessor.
std::vector<std::string> identityOptions(const HostCompiler &Host);

/// Call before lexing.
void showHostIdentity(clang::Preprocessor &PP,
                      const TranslationOptions &Options);

} // namespace gpucc

#endif
