#include "toolchains/HostOptions.h"

#include "options/Architectures.h"
#include "options/Strict.h"
#include "support/Files.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/Dual.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/Toolkit.h"

namespace gpucc::driver {
namespace {

constexpr std::pair<OptionId, std::string_view> OptionMacros[] = {
    {OptionId::DeviceDebug, "-D__CUDACC_DEBUG__"},
    {OptionId::ExtendedLambda, "-D__CUDACC_EXTENDED_LAMBDA__"},
    {OptionId::RelaxedConstexpr, "-D__CUDACC_RELAXED_CONSTEXPR__"},
};

Words macrosFor(const Request &Line, const Input &Source) {
  Words Macros = defaultStreamMacros(Line);
  if (Line.has(OptionId::DeviceEmulation))
    Macros.emplace_back("-D__DEVICE_EMULATION__");
  if (Line.has(OptionId::OffloadArchitecture))
    Macros.push_back("-D__GPUCC_MACA_CAPABILITY=" +
                     std::to_string(requestedArchitectures(Line).back()));
  if (Source.Kind == InputKind::Maca ||
      (Source.Kind != InputKind::Cuda && Line.isMacaLine() &&
       !Line.isCudaLine()))
    return Macros;
  append(Macros, nvccVersionMacros());
  if (isStrict(Line))
    Macros.emplace_back(StrictMacro);
  Words Architectures;
  for (unsigned Number : requestedArchitectures(Line))
    Architectures.push_back(std::to_string(Number * 10));
  Macros.push_back("-D__CUDA_ARCH_LIST__=" + join(Architectures, ","));
  if (!Source.isGpuSource())
    return Macros;
  if (Line.isRelocatable())
    Macros.emplace_back("-D__CUDACC_RDC__");
  for (auto [Id, Macro] : OptionMacros)
    if (Line.has(Id))
      Macros.emplace_back(Macro);
  return Macros;
}

} // namespace

HostOptions::HostOptions(const Request &Line, const std::string &Host)
    : Line(Line), UsesMpi(isMpiWrapper(Host)) {
  for (const Argument &Each : Line.arguments())
    add(Each);
  append(ForCompile,
         toolkitIncludeOptions(findCccl(Line.value(OptionId::Cccl))));
  for (const std::string &Folder : ToolkitHeaders)
    append(ForCompile, {"-isystem", Folder});
  if (isDual(Line))
    std::erase(ForCompile, LocalBindingOption);
}

Words HostOptions::forSource(const Input &Source) const {
  Words Options = macrosFor(Line, Source);
  if (const std::string Standard = Line.value(OptionId::Standard);
      !Standard.empty() &&
      contains(Standard, "++") == (Source.Kind != InputKind::C))
    Options.push_back("-std=" + Standard);
  append(Options, ForCompile);
  return Options;
}

Words HostOptions::mpiOverlay() const {
  return UsesMpi ? Words{"-I" + toolkitPath("include/gpucc/mpi")} : Words();
}

void HostOptions::addGccOptions(const Words &Options) {
  append(ForLink, Options);
  for (size_t At = 0; At < Options.size(); ++At) {
    const bool HasValue = matchesAny(Options[At], GccOptionsWithValue);
    if (matchesAny(Options[At], GccLinkOptions))
      At += HasValue;
    else
      ForCompile.push_back(Options[At]);
  }
}

void HostOptions::addIncludePaths(const Argument &Paths) {
  for (const std::string &Folder : Line.items(Paths)) {
    UsesMpi |= exists(pathIn(Folder, "mpi-ext.h"));
    if (holdsVendorHeaders(Folder) ||
        hasWord({toolkitPath("include"), toolkitPath("include/cccl")},
                realPath(Folder)))
      ToolkitHeaders.push_back(Folder);
    else if (Paths.is(OptionId::IncludePath))
      ForCompile.push_back("-I" + Folder);
    else
      append(ForCompile, {"-isystem", Folder});
  }
}

void HostOptions::add(const Argument &Each) {
  if (!Each.Row) {
    // These keep their place among the inputs of the link.
    if (Each.Kind != ArgumentKind::Input &&
        !Each.Spelling.front().starts_with("-Wl,"))
      addGccOptions(Each.Spelling);
    return;
  }
  const Treatment &How = Each.Row->OnCpu;
  if (How.Action == Treatment::Passed) {
    append(ForCompile, Line.respell(Each, How.Text));
    if (matchesAny(How.Text, "-O|-g|-pg"))
      append(ForLink, Line.respell(Each, How.Text));
  } else if (Each.is(OptionId::CompilerOptions)) {
    addGccOptions(Line.items(Each));
  } else if (Each.isIncludePath()) {
    addIncludePaths(Each);
  } else if (Each.is(OptionId::WarningsAsErrors)) {
    for (const std::string &Kind : Line.items(Each))
      if (Kind == "all-warnings")
        ForCompile.emplace_back("-Werror");
      else if (matchesAny(Kind, "reorder|deprecated-declarations"))
        ForCompile.push_back("-Werror=" + Kind);
  }
}

} // namespace gpucc::driver
