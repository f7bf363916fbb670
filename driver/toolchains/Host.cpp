// gpucc in the place of gcc or g++: the line goes to the host compiler as it
// is, with what plain C and C++ need to call the GPU runtime.
#include "options/Strict.h"
#include "support/Files.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/CpuFortran.h"
#include "toolchains/CpuLink.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/Toolkit.h"

namespace gpucc::driver {
namespace {

bool hasSpelling(const Request &Line, std::string_view Patterns) {
  for (const Argument &Each : Line.arguments())
    if (matchesAny(Each.Spelling.front(), Patterns))
      return true;
  return false;
}

/// Whether the line is a link that the runtime library can take part in.
bool linksProgram(const Request &Line) {
  return Line.phase() == Phase::Link && !Line.inputs().empty() &&
         !hasSpelling(Line, "-S|-fsyntax-only|-nostdlib|-nodefaultlibs|-m32|"
                            "-mx32|-static|-static-pie|-print-*|--print-*");
}

std::string hostCompilerFor(const Request &Line) {
  std::string Cxx = findHostCompiler("");
  bool ReadsC = false;
  for (const Input &File : Line.inputs())
    ReadsC |= File.Kind == InputKind::C || File.Path == "-" ||
              matchesAny(suffixOf(File.Path), ".S|.s");
  return ReadsC ? cCompilerBeside(Cxx) : Cxx;
}

/// Ours: headers of a vendor's SDK go behind gpucc's, and its libraries take
/// gpucc's names.
Words wordsFor(const Request &Line, const Argument &Each, bool Ours) {
  if (Each.isGpuccOnly())
    return {};
  if (Ours && Each.is(OptionId::Library))
    return libraryOptions(Line, Each.Value);
  if (Ours && Each.Kind == ArgumentKind::Input)
    return linkerInput(Line, Each.Value);
  if (Ours && Each.isIncludePath() && holdsVendorHeaders(Each.Value))
    return {"-idirafter", Each.Value};
  return Each.Spelling;
}

/// The compiler reads @FILE itself, unless a word in one has to change.
Words userWords(const Request &Line, bool Ours) {
  Words Given, Expanded;
  bool Expands = false;
  for (const Argument &Each : Line.arguments()) {
    if (Each.Origin == ArgumentOrigin::Environment)
      continue;
    const Words Own = wordsFor(Line, Each, Ours);
    if (Each.Origin == ArgumentOrigin::CommandLine)
      append(Given, Own);
    else
      Expands |= Own != Each.Spelling;
    if (!Each.is(OptionId::OptionsFile))
      append(Expanded, Own);
  }
  return Expands ? Expanded : Given;
}

Words vendorIncludeOptions(const Choice &Backend) {
  const std::string &Root = Backend.Vendor.Root;
  if (Root.empty())
    return {};
  if (Backend.Chosen == Backend::Mxcc)
    return {"-isystem", Root + "/include",
            "-isystem", Root + "/include/mcr",
            "-isystem", Root + "/tools/cu-bridge/include"};
  return {"-isystem", Root + "/include",
          "-isystem", Root + "/include/cccl",
          "-isystem", toolkitPath("maca/include")};
}

Words vendorLinkOptions(const Request &Line, const Choice &Backend) {
  const bool Nvidia = Backend.Chosen == Backend::Nvcc;
  Words Options =
      Nvidia ? runtimeLinkOptions(Line) : Words{"-lmcruntime", "-lruntime_cu"};
  if (!Backend.Vendor.Root.empty()) {
    const std::string Folder =
        pathIn(Backend.Vendor.Root, Nvidia ? "lib64" : "lib");
    append(Options, {"-L" + Folder, "-Xlinker", "-rpath", "-Xlinker", Folder});
  }
  return Options;
}

} // namespace

Plan planForBareHost(const Request &Line) {
  Plan Result;
  Result.Successor = {hostCompilerFor(Line)};
  append(Result.Successor, userWords(Line, false));
  return Result;
}

Plan planForHost(const Request &Line, const Choice &Backend) {
  const bool OnCpu = usesOwnToolkit(Backend.Chosen);
  const bool Links = linksProgram(Line);
  const LinkInputs Inputs =
      Links ? examineLinkInputs(Line, Backend.Chosen) : LinkInputs();
  bool Compiles = false;
  for (const Input &File : Line.inputs())
    Compiles |= File.Kind != InputKind::Linker;

  Plan Result = makePlan();
  Result.StepSettings = {NestedSetting};
  const std::string Host = hostCompilerFor(Line);
  Words Command = {Host};
  if (Links && OnCpu) {
    warnOfNvidiaLibraries(Line);
    append(Command, leadingLinkOptions(Line));
    append(Command, addImplicitDeviceLink(Line, Result, Inputs));
    append(Command, addBridge(Line, Result, Inputs, {}));
  }
  append(Command, userWords(Line, OnCpu));
  if (Compiles)
    append(Command, OnCpu ? toolkitIncludeOptions(findCccl(""))
                          : vendorIncludeOptions(Backend));
  if (Compiles && OnCpu && isStrict(Line))
    Command.emplace_back(StrictMacro);
  if (Inputs.HasFortran)
    append(Command, fortranLinkOptions());
  if (Links) {
    // A program that makes no GPU call gains nothing from these.
    Command.emplace_back("-Wl,--push-state,--as-needed");
    append(Command,
           OnCpu ? runtimeLinkOptions(Line) : vendorLinkOptions(Line, Backend));
    if (OnCpu)
      Command.emplace_back(OpenMpOption);
    append(Command, cxxLibraryOptions(Host));
    Command.emplace_back("-Wl,--pop-state");
  }
  finishWith(Result, Command, Line.outputPath());
  return Result;
}

} // namespace gpucc::driver
