// The ways in which text becomes words, and words become text again. Nothing
// here expands variables or runs commands.
#ifndef GPUCC_DRIVER_OPTIONS_QUOTING_H
#define GPUCC_DRIVER_OPTIONS_QUOTING_H

#include "options/Option.h"
#include "support/Text.h"

namespace gpucc::driver {

enum class QuotingStyle {
  /// Double quotes group. A backslash protects any character but a quote, which
  /// takes three.
  NvccOptionsFile,
  /// Quotes and backslashes as in a POSIX shell.
  Shell,
};

/// Splits at white space. Fails on a quote that is not closed.
Words splitWords(std::string_view Text, QuotingStyle Style);

/// The items of a value, as nvcc reads them. Double quotes and a backslash
/// protect a comma. Names lose the quotes and macros keep them. ShellWords are
/// split once more, because nvcc pastes them into a shell command.
Words splitValue(const std::string &Value, ValueKind Kind);

/// The inverse of splitValue, for one item.
std::string quoteValue(const std::string &Item, ValueKind Kind);

/// Text that a POSIX shell, and CMake, read back as these words.
std::string quoteForShell(const Words &Command);

} // namespace gpucc::driver

#endif
