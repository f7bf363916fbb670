// Sorts the words of a command line into options and inputs. It rejects
// nothing but unreadable options files: a vendor compiler may know better.
#ifndef GPUCC_DRIVER_OPTIONS_PARSER_H
#define GPUCC_DRIVER_OPTIONS_PARSER_H

#include "options/Option.h"
#include "support/Text.h"

namespace gpucc::driver {

enum class ArgumentKind { Known, GccOption, Unknown, Input };

enum class ArgumentOrigin { CommandLine, OptionsFile, Environment };

struct Argument {
  ArgumentKind Kind = ArgumentKind::Unknown;
  ArgumentOrigin Origin = ArgumentOrigin::CommandLine;
  /// The one or two words as they were written.
  Words Spelling;
  /// Set for Known.
  const Option *Row = nullptr;
  /// Unsplit. For an Input, its path.
  std::string Value;
  /// The compilers that accept this spelling with this meaning.
  unsigned KnownTo = 0;
  /// Why the value is wrong, if it is.
  std::string Problem;

  bool is(OptionId Id) const { return Row && Row->Id == Id; }
  bool isIncludePath() const {
    return is(OptionId::IncludePath) || is(OptionId::SystemIncludePath);
  }
  /// No other compiler must see it.
  bool isGpuccOnly() const { return KnownTo == Gpucc; }
};

/// The contents of an options file follow the argument that names it.
void parseArguments(const Words &Line, ArgumentOrigin Origin,
                    std::vector<Argument> &Arguments);

/// The known spelling that Word is probably a slip for, or nothing.
std::string nearestOption(const std::string &Word);

} // namespace gpucc::driver

#endif
