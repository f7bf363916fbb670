#include "toolchains/Dual.h"

#include "gpucc/dual_abi.h"
#include "options/Architectures.h"
#include "options/Quoting.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/Toolkit.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

/// What nvcc is told anew for each step, or concerns only the final link.
constexpr OptionId Withheld[] = {
    OptionId::Preprocess,    OptionId::Compile,
    OptionId::DeviceCompile, OptionId::WholeProgramCompile,
    OptionId::Relocatable,   OptionId::DeviceLink,
    OptionId::Link,          OptionId::Archive,
    OptionId::PartialLink,   OptionId::Run,
    OptionId::RunArguments,  OptionId::Shared,
    OptionId::Output,        OptionId::OutputFolder,
    OptionId::Language,      OptionId::Library,
    OptionId::LibraryPath,   OptionId::LinkerOptions,
    OptionId::OptionsFile,   OptionId::DependencyFile,
    OptionId::HostCompiler,  OptionId::NoDeviceLink,
    OptionId::Verbose};

bool asksForRule(const Argument &Each) {
  return Each.is(OptionId::SideDependencies) ||
         Each.is(OptionId::SideUserDependencies) ||
         Each.is(OptionId::DependencyTarget) || Each.is(OptionId::PhonyTargets);
}

class GpuSide {
public:
  GpuSide(const Request &Line, Plan &Result)
      : Line(Line), Result(Result), Nvcc(findCompiler(Backend::Nvcc)),
        Host(findHostCompiler(Line.value(OptionId::HostCompiler))),
        CpuOutput(Result.Steps.back().Outputs.front()) {
    clearNvccVariables(Result);
  }

  /// Preprocessed text and Make rules are those of both sides, so that a build
  /// tool notices a change to either.
  void compile(const Input &Source, const std::string &Output,
               const std::string &Rule) {
    Words Command = command(/*Compiles=*/true);
    append(Command, {"-x", "cu", Source.Path});
    if (Line.isRelocatable())
      Command.emplace_back("-rdc=true");
    if ((Line.phase() == Phase::Dependencies || !Rule.empty()) &&
        !Line.has(OptionId::DependencyTarget))
      append(Command, {"-MT", ruleTarget(Line, Source.Path)});
    if (Line.phase() < Phase::Compile)
      return addText(
          Command,
          Line.phase() == Phase::Dependencies && !Rule.empty() ? Rule : Output);
    const std::string Object = Result.nextScratchFile(".gpu.o"),
                      Own = Result.nextScratchFile(".d");
    append(Command, {"-c", "-o", Object});
    if (!Rule.empty())
      append(Command, {"-MF", Own});
    Result.Steps.push_back({Command, {Object, Rule}, /*Independent=*/true});
    if (!Rule.empty())
      addAppend(Own, Rule);
    Words Pairing = {Source.Path};
    if (!matchesAny(Line.value(OptionId::Runtime), "shared|none"))
      Pairing.push_back(nvidiaLibrary(dual::NvidiaRuntimeFile));
    addJoin(Object, Pairing, Output);
  }

  void link(const Words &Files, const std::string &Output) {
    const std::string Linked = Result.nextScratchFile(".dlink.o");
    Words Command = command(/*Compiles=*/false);
    append(Command, {"-Xcompiler", "-fPIC", "-dlink", "-o", Linked});
    append(Command, Files);
    Result.Steps.push_back({Command, {Linked}});
    // Launches from kernels need its host code, whose constructor is the GPU's.
    const std::string Object = Result.nextScratchFile(".gpu.o");
    addPartialLink({Linked, nvidiaLibrary("libcudadevrt.a")}, Object);
    addJoin(Object, {}, Output);
  }

private:
  /// Where NVIDIA's installer, conda and Debian put it.
  std::string nvidiaLibrary(const std::string &File) const {
    for (const std::string &Root : {Nvcc.Root, parentOf(programFolder())})
      for (const char *Below :
           {"lib64", "targets/x86_64-linux/lib", "lib/x86_64-linux-gnu"})
        if (std::string Path = pathIn(Root, pathIn(Below, File));
            !Root.empty() && exists(Path))
          return Path;
    fail("the ", backendName(Backend::Dual),
         " back end needs CUDA 13, but the toolkit of ", Nvcc.Path, " has no ",
         File);
  }

  std::string programFolder() const {
    return Nvcc.Root.empty() ? parentOf(realPath(Nvcc.Path))
                             : pathIn(Nvcc.Root, "bin");
  }

  /// A build tool that takes gpucc for the toolkit names its headers.
  Words foreignIncludePaths(const Argument &Paths) const {
    Words Options;
    for (const std::string &Folder : Line.items(Paths))
      if (!realPath(Folder).starts_with(toolkitPath("include")))
        append(Options, {std::string(Paths.Row->shortName()),
                         quoteValue(Folder, ValueKind::Names)});
    return Options;
  }

  Words command(bool Compiles) const {
    Words Command = {Nvcc.Path, "-ccbin", Host};
    for (const Argument &Each : Line.arguments()) {
      if (Each.Kind == ArgumentKind::Input ||
          (Each.Row ? std::ranges::count(Withheld, Each.Row->Id) > 0
                    : matchesAny(Each.Spelling.front(), GccLinkOptions)) ||
          (asksForRule(Each) &&
           (!Compiles || Line.phase() == Phase::Preprocess)))
        continue;
      append(Command, Each.isIncludePath() ? foreignIncludePaths(Each)
                                           : nvccWordsFor(Line, Each));
    }
    if (Compiles)
      append(Command, {"-isystem", quoteValue(toolkitPath("dual/nvcc-include"),
                                              ValueKind::Names)});
    // Pairing needs machine code, and references by name.
    if (contains(join(Command, " "), LocalBindingOption))
      append(Command, {"-Xcompiler", "-fsemantic-interposition"});
    append(Command, {"-Xcompiler", "-fno-lto"});
    return Command;
  }

  void addText(Words Command, const std::string &Output) {
    if (Line.phase() == Phase::Preprocess)
      Command.emplace_back("-E");
    const std::string Own = Result.nextScratchFile(".txt");
    if (!Output.empty())
      append(Command, {"-o", Own});
    Result.Steps.push_back({Command, {Output}});
    if (!Output.empty())
      addAppend(Own, Output);
  }

  void addAppend(const std::string &From, const std::string &To) {
    Result.Steps.push_back({{"dd", "if=" + From, "of=" + To, "oflag=append",
                             "conv=notrunc", "status=none"},
                            {To}});
  }

  void addPartialLink(const Words &Files, const std::string &Output) {
    Words Command = {Host, "-r", "-nostdlib", "-o", Output};
    append(Command, Files);
    Result.Steps.push_back({Command, {Output}});
  }

  /// What nvcc finds for -arch=native; empty for any other.
  Words nativeArchitectures() const {
    Words Names;
    if (const std::string Query =
            pathIn(programFolder(), "__nvcc_device_query");
        Line.value(OptionId::Architecture) == "native" && isProgram(Query))
      for (const std::string &Row : split(outputOf({Query}), '\n'))
        for (const std::string &Number : split(Row, ','))
          Names.push_back("sm_" + Number);
    return Names;
  }

  void addJoin(const std::string &Object, const Words &Pairing,
               const std::string &Output) {
    // Asked once, since it starts the GPU's driver.
    static const Words Native = nativeArchitectures();
    Words Command = {toolkitPath("libexec/gpucc-pair"), Object, CpuOutput,
                     join(gpuCodes(Line, Native), " ")};
    append(Command, Pairing);
    Result.Steps.push_back({Command, {Output}});
    addPartialLink({CpuOutput, Object}, Output);
  }

  const Request &Line;
  Plan &Result;
  const Compiler &Nvcc;
  const std::string Host, CpuOutput;
};

} // namespace

bool isDual(const Request &Line) {
  return Line.value(OptionId::Backend) == backendName(Backend::Dual);
}

void validateDualLine(const Request &Line) {
  const std::string Subject =
      concat("the ", backendName(Backend::Dual), " back end ");
  if (!isRegularFile(toolkitPath("dual/lib64/libgpucc_dual.a")))
    fail(Subject, "exists only for x86-64");
  if (Line.isMacaLine())
    fail(Subject, "takes no MXMACA sources or options");
  if (Line.makesModuleImage())
    fail(Subject, "cannot honour '",
         Line.last(OptionId::ModuleImage)->Spelling.front(),
         "': a module serves one side; make one with each back end");
  for (const Argument &Each : Line.arguments())
    if (Each.is(OptionId::Check) || Each.is(OptionId::Coverage) ||
        Each.is(OptionId::DeviceEmulation))
      fail(Subject, "cannot honour '", Each.Spelling.front(),
           "': it needs --backend=cpu");
}

std::string cpuSideOutput(const Request &Line, const Plan &Result,
                          const std::string &Output) {
  return isDual(Line) && Line.phase() >= Phase::Compile
             ? Result.nextScratchFile(".cpu.o")
             : Output;
}

void addGpuCompile(const Request &Line, Plan &Result, const Input &Source,
                   const std::string &Output, const std::string &Rule) {
  GpuSide(Line, Result).compile(Source, Output, Rule);
}

void addGpuDeviceLink(const Request &Line, Plan &Result, const Words &Files,
                      const std::string &Output) {
  GpuSide(Line, Result).link(Files, Output);
}

} // namespace gpucc::driver
