#include "frontend/Invocation.h"

#include "frontend/HostOptions.h"
#include "gpucc/module_image.h"
#include "host/Identity.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
namespace options = clang::options;

namespace gpucc {
namespace {

constexpr const char *Defaults[] = {
    "-fPIC", "-fno-color-diagnostics", "-D__GPUCC__", "-include",
    "gpucc/dialect.h",
    // For the C and C++ libraries; a program sees its host compiler's. Later
    // versions make system headers expect GCC's own _FloatN types.
    "-fgnuc-version=12.2.0",
    // CCCL's use of pack indexing does not compile with this Clang.
    "-U__cpp_pack_indexing",
    // Programs written for a GPU pun types freely, and fall off the end of
    // functions whose result nobody reads.
    "-fno-strict-aliasing", "-fno-strict-return", "-ftemplate-depth=1024",
    "-fbracket-depth=2048", "-fconstexpr-steps=33554432"};

constexpr const char *Overrides[] = {"-Qunused-arguments", "-ffp-contract=off",
                                     "-fno-lto", "-fno-addrsig",
                                     "-U_FORTIFY_SOURCE"};

/// What nvcc accepts without complaint, and what says nothing about the user's
/// source. Clang refuses most of the former by default.
constexpr const char *SilencedWarnings[] = {
    "address-of-temporary",
    "builtin-macro-redefined",
    "c++11-narrowing",
    "c++14-extensions",
    "c++17-extensions",
    "c++20-extensions",
    "c++23-extensions",
    "c99-designator",
    "compound-token-split-by-macro",
    "asm-operand-widths",
    "elaborated-enum-base",
    "gnu-folding-constant",
    "ignored-attributes",
    "ignored-optimization-argument",
    "implicit-const-int-float-conversion",
    "increment-bool",
    "invalid-constexpr",
    "invalid-source-encoding",
    "invalid-specialization",
    "missing-template-arg-list-after-template-kw",
    "non-pod-varargs",
    "parentheses",
    "pass-failed",
    "register",
    "reserved-user-defined-literal",
    "return-mismatch",
    "undefined-internal",
    "unknown-attributes",
    "unknown-pragmas",
    "unknown-warning-option",
    "unused-command-line-argument",
    "vla-cxx-extension"};

/// Clang's extensions that nvcc lacks.
constexpr const char *StrictErrors[] = {"-Werror=bit-int-extension",
                                        "-Werror=nullability-extension",
                                        "-Werror=reorder-init-list"};

bool isUnknown(const opt::Arg &Argument) {
  return Argument.getOption().matches(options::OPT_UNKNOWN) ||
         Argument.getOption().hasFlag(options::Unsupported);
}

/// The host compiler's search path, with Clang's own headers in the place of
/// its. Those come last, for the few that Clang lacks, such as quadmath.h.
void addSearchPath(const HostCompiler &Host, const std::string &Resources,
                   std::vector<std::string> &Words) {
  append_values(Words, "-resource-dir", Resources);
  if (Host.OwnFolders.empty())
    return;
  std::vector<std::string> Folders = Host.LibraryFolders;
  Folders.push_back(Resources + "/include");
  append_range(Folders, Host.SystemFolders);
  append_range(Folders, Host.OwnFolders);
  Words.emplace_back("-nostdinc");
  for (const std::string &Folder : Folders)
    append_values(Words, "-idirafter", Folder);
}

SmallVector<const char *> asCStrings(ArrayRef<std::string> Words) {
  return to_vector(
      map_range(Words, [](const std::string &Word) { return Word.c_str(); }));
}

/// Adds those of the host compiler's options that Clang is to get. Returns
/// false after an error.
bool addHostOptions(const opt::InputArgList &Parsed,
                    std::vector<std::string> &Words) {
  for (const opt::Arg *Argument : Parsed) {
    StringRef Spelling = Parsed.getArgString(Argument->getIndex());
    const HostOptionUse Use = useOfHostOption(Spelling, !isUnknown(*Argument));
    if (Use == HostOptionUse::Refused) {
      printError("host compiler option '" + Spelling +
                 "' is not supported for GPU sources");
      return false;
    }
    if (Use == HostOptionUse::DroppedWithWarning &&
        !Parsed.hasArg(options::OPT_w))
      printWarning("host compiler option '" + Spelling +
                   "' has no effect on GPU sources");
    if (Use != HostOptionUse::Passed)
      continue;
    // gpucc's headers need C++11.
    if (Argument->getOption().matches(options::OPT_std_EQ) &&
        (StringRef(Argument->getValue()).ends_with("++03") ||
         StringRef(Argument->getValue()).ends_with("++98"))) {
      Words.emplace_back("-std=gnu++11");
      continue;
    }
    opt::ArgStringList Rendered;
    Argument->render(Parsed, Rendered);
    append_range(Words, Rendered);
  }
  return true;
}

std::shared_ptr<clang::CompilerInvocation>
runClangDriver(ArrayRef<std::string> Words) {
  clang::DiagnosticOptions Style;
  Style.IgnoreWarnings = true;
  clang::TextDiagnosticPrinter Printer(errs(), Style);
  Printer.setPrefix("gpucc");
  clang::CreateInvocationOptions Settings;
  Settings.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), Style, &Printer, false);
  Settings.Diags->setIgnoreAllWarnings(true);
  std::shared_ptr<clang::CompilerInvocation> Result =
      clang::createInvocation(asCStrings(Words), Settings);
  return Settings.Diags->hasErrorOccurred() ? nullptr : Result;
}

} // namespace

std::optional<Invocation> configureClang(const TranslationOptions &Options) {
  const SmallVector<const char *> Given = asCStrings(Options.HostOptions);
  unsigned MissingIndex = 0, MissingCount = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Given, MissingIndex, MissingCount, opt::Visibility(options::ClangOption));
  if (MissingCount) {
    printError(Twine("option '") + Given[MissingIndex] + "' needs a value");
    return std::nullopt;
  }

  // Clang would read settings from beside a program that exists.
  const std::string Resources = Options.Device.ToolkitRoot + "/libexec/clang";
  std::vector<std::string> Words = {Resources + "/clang++", "-target",
                                    hostTriple().str(), Options.Host.Standard};
  if (Options.IsRunTimeSource)
    append_values(Words, "-nostdinc", "-include", "gpucc/rtc/prelude.h", "-I",
                  image::GivenHeadersFolder,
                  std::string("-ffile-prefix-map=") +
                      image::GivenHeadersFolder + "=");
  append_range(Words, Defaults);
  append_range(Words, identityOptions(Options.Host));
  addSearchPath(Options.Host, Resources, Words);
  if (Options.Language == Dialect::Maca)
    append_values(Words, "-D__MACA__", "-D__MACACC__", "-D__MXCC__",
                  "-D__gpucc_cccl__CUDA_ARCH_LIST__=" +
                      std::to_string(Options.Device.Architecture * 10),
                  "-I" + Options.Device.ToolkitRoot +
                      "/maca/include/gpucc_maca/overlay");
  if (Options.Language == Dialect::Cuda || Options.IsBridged)
    Words.emplace_back("-D__CUDACC__");
  if (!addHostOptions(Parsed, Words))
    return std::nullopt;
  append_range(Words, Overrides);
  for (const char *Warning : SilencedWarnings)
    Words.push_back(std::string("-Wno-") + Warning);

  if (Options.Strict)
    append_range(Words, StrictErrors);

  const opt::Arg *Debug = Parsed.getLastArg(options::OPT_g_Group);
  bool HostDebugInfo = Debug && !Debug->getOption().matches(options::OPT_g0);
  if (Options.Device.Debug)
    Words.emplace_back("-g");
  else if (!HostDebugInfo)
    Words.emplace_back("-gline-tables-only");
  append_values(Words, "-o", Options.Output, "-x", "c++", "--",
                Options.Inputs.front());

  std::shared_ptr<clang::CompilerInvocation> Clang = runClangDriver(Words);
  if (!Clang)
    return std::nullopt;
  return Invocation{
      Options, Clang, HostDebugInfo, !Parsed.hasArg(options::OPT_w),
      hostContraction(Options, Clang->getCodeGenOpts().OptimizationLevel)};
}

std::vector<Macro> architectureMacros(const TranslationOptions &Options) {
  unsigned Capability = Options.Device.Architecture;
  GpuTarget Target = Options.Device.target();
  std::vector<Macro> Macros = {
      {Target.ArchitectureMacro, Target.architectureMacroValue()}};
  if (Options.Language == Dialect::Maca) {
    Macros.push_back(
        {Options.IsBridged ? "__CUDA_ARCH__" : "__gpucc_cccl__CUDA_ARCH__",
         Capability * 10});
    return Macros;
  }
  if (!Options.ArchitectureSuffix.empty())
    Macros.push_back({"__CUDA_ARCH_FAMILY_SPECIFIC__", Capability * 10});
  if (Options.ArchitectureSuffix == "a") {
    Macros.push_back({"__CUDA_ARCH_SPECIFIC__", Capability * 10});
    Macros.push_back(
        {"__CUDA_ARCH_FEAT_SM" + std::to_string(Capability) + "_ALL", 1});
  }
  return Macros;
}

} // namespace gpucc
