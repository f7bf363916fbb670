// What gpucc knows about each option. OptionTable.cpp holds the rows.
#ifndef GPUCC_DRIVER_OPTIONS_OPTION_H
#define GPUCC_DRIVER_OPTIONS_OPTION_H

#include <span>
#include <string_view>

namespace gpucc::driver {

/// Names the options that code asks for; the rest are handled by their row.
/// Rows with the same meaning share an identifier.
enum class OptionId {
  Other,
  // Phases
  Preprocess,
  Dependencies,
  UserDependencies,
  Compile,
  DeviceCompile,
  WholeProgramCompile,
  ModuleImage,
  DeviceLink,
  Link,
  Archive,
  PartialLink,
  Run,
  // Files
  Output,
  OutputFolder,
  Language,
  Define,
  IncludePath,
  SystemIncludePath,
  Library,
  LibraryPath,
  OptionsFile,
  SideDependencies,
  SideUserDependencies,
  DependencyFile,
  DependencyTarget,
  PhonyTargets,
  Keep,
  KeepFolder,
  TemporariesBesideOutput,
  // Tools
  HostCompiler,
  Archiver,
  CompilerOptions,
  ClangOptions,
  LinkerOptions,
  ArchiverOptions,
  RunArguments,
  ForwardUnknown,
  Threads,
  Runtime,
  NoDeviceLink,
  Shared,
  MacaPath,
  // Code
  Standard,
  Architecture,
  Code,
  GenerateCode,
  OffloadArchitecture,
  RunArchitecture,
  Remarks,
  Relocatable,
  DeviceDebug,
  DeviceOptimize,
  FastMath,
  FlushToZero,
  FuseMultiplyAdd,
  ExtendedLambda,
  RelaxedConstexpr,
  DefaultStream,
  StaticTemplateStubs,
  WarningsAsErrors,
  OptionalWarning,
  // Fortran
  CudaFortran,
  FortranAccelerator,
  // gpucc itself
  Backend,
  DeviceEmulation,
  Check,
  Coverage,
  Strict,
  Cccl,
  DryRun,
  Verbose,
  Help,
  Version,
  PrintBackend,
  PrintToolkitRoot,
  PrintClangdConfig,
  PrintReference,
  ListArchitectures,
  ListCodes,
};

/// The compilers whose command lines gpucc reads, as a set.
enum Dialects : unsigned {
  Gpucc = 1 << 0,
  Nvcc = 1 << 1,
  Mxcc = 1 << 2,
  Gcc = 1 << 3,
  Pgi = 1 << 4,
};

enum class ValueKind {
  None,
  /// Only after "=".
  Optional,
  Word,
  Number,
  // Comma-separated lists, each with its own quoting; see Quoting.h.
  Names,
  Macros,
  ShellWords,
};

struct ValueSyntax {
  ValueKind Kind = ValueKind::None;
  /// A placeholder for the manual, or the allowed values between "|".
  std::string_view Text = {};
  bool Closed = false;
  /// May follow the short name with nothing between: -O2.
  bool Joins = false;
};

/// What a back end does with an option that is not in its own dialect.
struct Treatment {
  enum Kind {
    /// The back end's code looks the option up.
    Interpreted,
    /// Passed to the compiler as Text. A value is joined to a Text that is one
    /// letter or ends in "=", and otherwise follows it.
    Passed,
    /// As Passed, to the translator alone.
    Translator,
    Ignored,
    /// Text says why.
    Refused,
  };
  Kind Action;
  std::string_view Text = {};
};

struct Option {
  OptionId Id;
  /// The spellings between "|". The last is the short one.
  std::string_view Names;
  ValueSyntax Value;
  unsigned KnownTo;
  Treatment OnCpu;
  /// For mxcc if nvcc knows the option, else for nvcc.
  Treatment OnOtherVendor;
  std::string_view Summary;

  std::string_view shortName() const {
    return Names.substr(Names.rfind('|') + 1);
  }
};

struct OptionGroup {
  std::string_view Title;
  std::span<const Option> Options;
};

std::span<const OptionGroup> optionGroups();

/// Patterns, for matchesAny, of the GCC options that gpucc hands to the host
/// compiler without knowing each: those that are one word, those followed by a
/// value, and those of either sort that concern only the link.
extern const std::string_view GccOptions, GccOptionsWithValue, GccLinkOptions;

} // namespace gpucc::driver

#endif
