// The CPU back end: GPU sources go to the translator, other sources to the host
// compiler, which also links.
#include "options/Architectures.h"
#include "options/Quoting.h"
#include "options/Strict.h"
#include "options/Validation.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/CpuFortran.h"
#include "toolchains/CpuLink.h"
#include "toolchains/Dual.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/HostOptions.h"
#include "toolchains/Toolkit.h"
#include "toolchains/Translator.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

/// After these, the host compiler prints something and reads no file.
bool isHostCompilerQuery(const std::string &Option) {
  return matchesAny(Option,
                    "--version|-dumpversion|-dumpfullversion|"
                    "-dumpmachine|-dumpspecs|-print-*|--print-*|--help*");
}

Plan planHostCompilerQuery(const Request &Line, const Words &Options) {
  Words Command = {findHostCompiler(Line.value(OptionId::HostCompiler))};
  append(Command, Options);
  return {.Successor = Command, .SuccessorSettings = {NestedSetting}};
}

bool isTranslated(const Input &File) {
  return File.isGpuSource() || File.Kind == InputKind::Module;
}

class CpuPlanner {
public:
  CpuPlanner(const Request &Line, const FortranOptions *Fortran)
      : Line(Line), Fortran(Fortran), Result(makePlanFor(Line)),
        Host(findHostCompiler(Line.value(OptionId::HostCompiler))),
        Options(Line, Host) {}

  Plan plan() {
    LinkInputs Inputs =
        examineLinkInputs(Line, isDual(Line) ? Backend::Dual : Backend::Cpu);
    Words Objects;
    for (const Input &File : Line.inputs()) {
      if (Line.makesModuleImage() && !isTranslated(File))
        fail("'", File.Path, "' has no device code to make a module of");
      Objects.push_back(File.isSource() || Line.makesModuleImage()
                            ? addCompile(File)
                            : File.Path);
      Inputs.HasFortran |= File.isFortran();
      if ((File.isGpuSource() && Line.isRelocatable()) || File.isFortran())
        Inputs.Relocatable.push_back(Objects.back());
    }
    if (Line.phase() == Phase::DeviceLink && Line.has(OptionId::ModuleImage))
      addImageLink(Line, Result, Objects, Inputs);
    else if (Line.phase() == Phase::DeviceLink)
      addDeviceLink(Line, Result, Inputs.Relocatable, Line.outputPath());
    else if (Line.phase() == Phase::Archive)
      addArchiveStep(Line, Result, Objects);
    else if (Line.phase() >= Phase::PartialLink)
      addLink(Objects, Inputs);
    addRun(Line, Result);
    return Result;
  }

private:
  /// Adds the options for a Make rule, and returns its file if it has one apart
  /// from Output.
  std::string addRuleOptions(Words &Command, const Input &Source) const {
    const bool Only = Line.phase() == Phase::Dependencies;
    const bool UserOnly = Line.has(Only ? OptionId::UserDependencies
                                        : OptionId::SideUserDependencies);
    if (!Only && !UserOnly && !Line.has(OptionId::SideDependencies))
      return "";
    const std::string Target = ruleTarget(Line, Source.Path);
    std::string File = Line.value(OptionId::DependencyFile);
    if (File.empty() && !Only)
      File = withoutSuffix(Target) + ".d";
    Command.push_back(concat(UserOnly ? "-MM" : "-M", Only ? "" : "D"));
    if (Line.has(OptionId::DependencyTarget))
      append(Command, {"-MT", Line.value(OptionId::DependencyTarget)});
    else
      append(Command, {"-MQ", Target});
    if (!File.empty())
      append(Command, {"-MF", File});
    if (Line.has(OptionId::PhonyTargets))
      Command.emplace_back("-MP");
    return File;
  }

  /// Up to where the options that GCC would take begin.
  Words translation(const Input &Source, unsigned Architecture,
                    const Words &Files) const {
    Words Command = translatorCommandFor(Line, Source, Architecture);
    append(Command, {"--host-compiler", Host});
    append(Command, Files);
    Command.emplace_back("--");
    append(Command, Options.mpiOverlay());
    append(Command, mpiOptions(Host, /*Links=*/false));
    return Command;
  }

  Words hostCompilation(const Input &Source, const Words &Files) const {
    Words Command = {Host, Line.phase() < Phase::Compile ? "-E" : "-c", "-x",
                     Source.Kind == InputKind::C ? "c" : "c++"};
    append(Command, Files);
    append(Command, Options.mpiOverlay());
    if (Line.has(OptionId::Coverage))
      Command.emplace_back("--coverage");
    return Command;
  }

  /// nvcc compiles for each architecture, and an older one may lack something.
  void addOlderArchitectures(const Input &Source, unsigned Translated) {
    for (unsigned Number : requestedArchitectures(Line)) {
      if (Number >= Translated)
        return;
      const std::string Unused = Result.nextScratchFile(".o");
      Words Command = translation(Source, Number, {Source.Path, "-o", Unused});
      append(Command, Options.forSource(Source));
      Result.Steps.push_back({Command, {Unused}});
    }
  }

  /// Returns the output.
  std::string addCompile(const Input &Source) {
    const unsigned Architecture = architectureToTranslate(Line);
    if (Source.isGpuSource() && Line.has(OptionId::Remarks) &&
        requestedArchitectures(Line).size() > 1)
      printDiagnostic(concat(Source.Path, ": remark: of the architectures, sm_",
                             std::to_string(Architecture),
                             " runs; --run-arch chooses another"));
    if (Source.isGpuSource() && isStrict(Line) &&
        Line.phase() >= Phase::Compile)
      addOlderArchitectures(Source, Architecture);
    std::string Output = Line.phase() <= Phase::Compile
                             ? Line.outputPath(Source.Path)
                             : intermediateObject(Line, Result, Source.Path);
    if (Source.isFortran()) {
      requireFortran();
      addFortranCompile(Line, *Fortran, Source, Output, Result);
      return Output;
    }
    const std::string Written =
        Source.isGpuSource() ? cpuSideOutput(Line, Result, Output) : Output;
    const Words Files = Written.empty() ? Words{Source.Path}
                                        : Words{Source.Path, "-o", Written};
    Words Command = isTranslated(Source)
                        ? translation(Source, Architecture, Files)
                        : hostCompilation(Source, Files);
    append(Command, Options.forSource(Source));
    const std::string Rule = addRuleOptions(Command, Source);
    Result.Steps.push_back({Command, {Written, Rule}, !Output.empty()});
    if (isDual(Line) && Source.isGpuSource())
      addGpuCompile(Line, Result, Source, Output, Rule);
    return Output;
  }

  void addLink(const Words &Objects, const LinkInputs &Inputs) {
    warnOfNvidiaLibraries(Line);
    const bool Partial = Line.phase() == Phase::PartialLink;
    Words Command = {Host};
    if (Partial)
      Command.emplace_back("-r");
    else
      append(Command, leadingLinkOptions(Line));
    if (Line.has(OptionId::Shared))
      Command.emplace_back("-shared");
    if (Line.has(OptionId::Coverage))
      Command.emplace_back("--coverage");
    append(Command, Options.forLink());
    Command.emplace_back("-Wl,--start-group");
    append(Command, addImplicitDeviceLink(Line, Result, Inputs));
    append(Command, addBridge(Line, Result, Inputs, Objects));
    append(Command, linkOperands(Line, Objects));
    if (!Partial) {
      // MXMACA's runtime holds mcrtc.
      if (Line.isMacaLine())
        append(Command,
               {"-Wl,--push-state,--as-needed",
                libraryOptions(Line, "nvrtc").front(), "-Wl,--pop-state"});
      if (Inputs.HasFortran)
        append(Command, fortranLinkOptions());
      // CMake reads from the linker's own line what Fortran needs.
      if (Fortran && Line.has(OptionId::Verbose))
        Command.emplace_back("-v");
      append(Command, runtimeLinkOptions(Line));
      Command.emplace_back(OpenMpOption);
      append(Command, cxxLibraryOptions(Host));
    }
    append(Command, {"-Wl,--end-group", "-o", Line.outputPath()});
    Result.Steps.push_back({Command, {Line.outputPath()}});
  }

  const Request &Line;
  const FortranOptions *Fortran;
  Plan Result;
  const std::string Host;
  const HostOptions Options;
};

} // namespace

Plan planForCpu(const Request &Line, const FortranOptions *Fortran) {
  validateOptions(Line);
  if (isDual(Line))
    validateDualLine(Line);
  for (const Argument &Each : Line.arguments())
    if (Each.Row)
      requireAccepted(Each, Each.Row->OnCpu, backendName(Backend::Cpu));
  if (const Words Options = Line.items(OptionId::CompilerOptions);
      std::ranges::any_of(Options, isHostCompilerQuery))
    return planHostCompilerQuery(Line, Options);
  if (Line.has(OptionId::Run) && Line.inputs().size() == 1 &&
      Line.hasInput(InputKind::Unknown) && isProgram(Line.inputs()[0].Path))
    return {.Successor = runCommand(Line, Line.inputs()[0].Path)};
  validateInputs(Line);
  if (isStrict(Line))
    requireNvccLine(Line);
  return CpuPlanner(Line, Fortran).plan();
}

Words describeCpuToolkit(const Request &Line) {
  const std::string Root = toolkitRootFor(Line);
  Words Settings = {"TOP=" + Root,
                    "NVVMIR_LIBRARY_DIR=" + Root + "/nvvm/libdevice",
                    "INCLUDES=" + quoteForShell({"-I" + Root + "/include"}),
                    "LIBRARIES=" + quoteForShell({toolkitLibraryOption(Line)})};
  // sccache needs it.
  if (Line.has(OptionId::DryRun) && Line.has(OptionId::Keep))
    Settings.push_back("PATH=" + environmentValue("PATH"));
  if (const std::string Cccl = toolkitPath("include/cccl"); isFolder(Cccl))
    Settings.push_back("SYSTEM_INCLUDES=" + quoteForShell({"-isystem", Cccl}));
  for (unsigned Number : requestedArchitectures(Line))
    Settings.push_back("TARGET=-arch compute_" + std::to_string(Number));
  return Settings;
}

} // namespace gpucc::driver
