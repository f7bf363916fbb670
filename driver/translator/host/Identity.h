// Under nvcc a program sees the host compiler's __GNUC__, and no __clang__
// unless that is Clang. The C and C++ libraries must know who really compiles
// them, so the macros change as the preprocessor enters and leaves their
// headers.
#ifndef GPUCC_TRANSLATOR_HOST_IDENTITY_H
#define GPUCC_TRANSLATOR_HOST_IDENTITY_H

#include "TranslationOptions.h"

#include <memory>

namespace clang {
class DependencyCollector;
} // namespace clang

namespace gpucc {

/// The options that hand the host compiler's values to the preprocessor.
std::vector<std::string> identityOptions(const HostCompiler &Host);

/// Add this to each run of Clang. It collects nothing: it is how one is called
/// when the preprocessor is made.
std::shared_ptr<clang::DependencyCollector>
showHostIdentity(const TranslationOptions &Options);

} // namespace gpucc

#endif
