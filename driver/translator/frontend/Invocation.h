// Turns g++'s options into a configuration of Clang that reads nvcc's dialect.
#ifndef GPUCC_TRANSLATOR_FRONTEND_INVOCATION_H
#define GPUCC_TRANSLATOR_FRONTEND_INVOCATION_H

#include "TranslationOptions.h"
#include "host/Contraction.h"

#include <memory>
#include <optional>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gpucc {

struct Invocation {
  const TranslationOptions &Options;
  std::shared_ptr<const clang::CompilerInvocation> Clang;
  /// The user gave -g. Line tables are made in any case, for diagnostics.
  bool HostDebugInfo;
  bool Warnings;
  /// Of host code.
  Contraction Fusing;
};

/// Prints an error and returns nothing if the options are wrong.
std::optional<Invocation> configureClang(const TranslationOptions &Options);

struct Macro {
  std::string Name;
  unsigned Value;
};

/// The macros that tell the device pass from the host pass.
std::vector<Macro> architectureMacros(const TranslationOptions &Options);

} // namespace gpucc

#endif
