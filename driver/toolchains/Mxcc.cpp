// Forwarding to MetaX's mxcc. CUDA sources are compiled against the SDK's
// cu-bridge headers, as MetaX's cucc wrapper does it.
//
// The command lines follow public documents and builds; they have not been run
// on MetaX hardware.
#include "options/Architectures.h"
#include "options/Libraries.h"
#include "options/Validation.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/LinkInputs.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

constexpr const char *ForwardUnknown = "-forward-unknown-to-compiler";

Words translateGccOption(const Argument &Each) {
  const std::string &Word = Each.Spelling.front();
  if (Word == "-pthread")
    return {"-lpthread"};
  if (matchesAny(Word, "-s|-Qunused-arguments"))
    return {};
  return Each.Spelling;
}

class MxccPlanner {
public:
  MxccPlanner(const Request &Line, const Compiler &Mxcc)
      : Line(Line), Mxcc(Mxcc), Result(makePlanFor(Line)),
        Bridge(pathIn(Mxcc.Root, "tools/cu-bridge/include")) {
    UsesBridge = examineLinkInputs(Line, Backend::Mxcc).UsesCuBridge ||
                 (Line.isCudaLine() && !Line.hasInput(InputKind::Maca)) ||
                 Line.hasInput(InputKind::Cuda);
    if (Line.hasInput(InputKind::Cuda) && !isFolder(Bridge))
      fail("CUDA sources need MetaX's cu-bridge, but there is no '", Bridge,
           "'");
  }

  Plan plan() {
    if (Line.phase() == Phase::Archive)
      addArchiveStep(Line, Result, compileEach());
    else if (Line.phase() == Phase::Compile &&
             (Line.has(OptionId::OutputFolder) || mixesCudaAndC()))
      compileEach();
    else if (Line.phase() > Phase::Compile && mixesCudaAndC())
      linkSeparately();
    else if (Line.has(OptionId::Run))
      Result.Steps.push_back({wholeLine(), {Line.outputPath()}});
    else
      finishWith(Result, wholeLine(), Line.outputPath());
    addRun(Line, Result);
    return Result;
  }

private:
  Words translateLibraries(const Argument &Each) const {
    Words Options;
    for (const std::string &Name : Line.items(Each))
      if (Name == "nvidia-ml")
        warn("NVIDIA's library 'nvidia-ml' is left out for a MetaX GPU");
      else if (!matchesAny(Name, "cudadevrt|culibos"))
        Options.push_back("-l" + macaLibraryName(Name));
    return Options;
  }

  /// The words that mxcc gets for one option.
  Words translate(const Argument &Each) const {
    if (!Each.Row)
      return translateGccOption(Each);
    if (Each.is(OptionId::Library))
      return translateLibraries(Each);
    if (Each.is(OptionId::WarningsAsErrors))
      return hasWord(Line.items(Each), "all-warnings") ? Words{"-Werror"}
                                                       : Words();
    if (Each.is(OptionId::Language) || Each.is(OptionId::Relocatable) ||
        (Each.is(OptionId::MacaPath) && !isFolder(Each.Value)))
      return {};
    if (Each.KnownTo & Dialects::Mxcc &&
        (Line.isMacaLine() || Each.Row->Value.Kind == ValueKind::None))
      return Each.Spelling;
    const Treatment &How = Each.Row->OnOtherVendor;
    requireAccepted(Each, How, backendName(Backend::Mxcc));
    return How.Action == Treatment::Passed ? Line.respell(Each, How.Text)
                                           : Words();
  }

  void addBridgeOptions(Words &Command, bool Links, bool HasC) const {
    if (isFolder(Bridge) && (UsesBridge || !Line.isMacaLine()))
      Command.push_back("-I" + Bridge);
    if (Line.hasInput(InputKind::Cuda)) {
      const std::string Sdk = pathIn(Mxcc.Root, "include");
      Command.push_back("-I" + Sdk);
      for (const std::string &Name : namesIn(Sdk))
        if (Name.starts_with("mc") && isFolder(pathIn(Sdk, Name)))
          Command.push_back("-I" + pathIn(Sdk, Name));
      const unsigned Architecture = architectureToTranslate(Line);
      const bool Named = Line.namesNvidiaArchitecture() ||
                         Line.has(OptionId::OffloadArchitecture);
      append(Command, {"-imacros", "__macro_mxcc.h", "--include",
                       "cuda_runtime.h", "-Xdevice",
                       "-D__CUDA_ARCH__=" +
                           std::to_string(Named ? Architecture * 10 : 800)});
      // mxcc's default is older than nvcc's.
      if (!Line.has(OptionId::Standard) && !HasC)
        Command.emplace_back("-std=c++17");
    }
    if (UsesBridge && Links)
      append(Command, {"-L" + pathIn(Mxcc.Root, "lib"), "-lToolsExt_cu",
                       "-lruntime_cu", "-lmcToolsExt"});
  }

  void addCodeOptions(Words &Command, bool Links) const {
    if (Line.hasGpuSource() && !Line.has(OptionId::OffloadArchitecture) &&
        findGpu(Backend::Mxcc).Usable) {
      const std::string Family = detectMacaFamily(Mxcc.Root);
      Command.push_back("--offload-arch=" +
                        (Family.empty() ? "native" : Family));
    }
    // nvcc's users do not say at a link that the objects are relocatable.
    if (Line.isRelocatable() || Line.phase() == Phase::DeviceLink ||
        (Links && UsesBridge)) {
      Command.emplace_back("-fgpu-rdc");
      if (Links && !hasWord(Command, "--maca-link") &&
          !hasWord(Command, "-maca-link"))
        Command.emplace_back("--maca-link");
    }
    if (Line.has(OptionId::FlushToZero))
      append(Command, {"-Xclang", Line.isOn(OptionId::FlushToZero)
                                      ? "-fdenormal-fp-math-f32=preserve-sign"
                                      : "-fdenormal-fp-math-f32=ieee"});
    if (!Line.isOn(OptionId::FuseMultiplyAdd, true))
      append(Command, {"-Xclang", "-ffp-contract=off"});
    append(Command, defaultStreamMacros(Line));
  }

  /// Files go before the options, so that libraries follow their users.
  Words command(const std::vector<Input> &Files, const std::string &Output,
                bool Links) const {
    Words Command = {Mxcc.Path}, GpuSources;
    for (const Input &File : Files)
      (File.isGpuSource() ? GpuSources : Command).push_back(File.Path);
    if (!GpuSources.empty())
      append(Command, {"-x", "maca"});
    append(Command, GpuSources);
    bool Forwards = Line.hasInput(InputKind::Cuda);
    for (const Argument &Each : Line.arguments()) {
      if (Each.Kind == ArgumentKind::Input || Each.is(OptionId::Output))
        continue;
      const Words Translated = translate(Each);
      append(Command, Translated);
      Forwards |= !Each.Row && !Translated.empty() &&
                  !matchesAny(Translated.front(), "-fPIC|-Werror|-Wno-*|-l*");
    }
    addCodeOptions(Command, Links);
    addBridgeOptions(Command, Links,
                     std::ranges::count(Files, InputKind::C, &Input::Kind));
    // mxcc has no host compiler to replace, but a wrapper's options carry over.
    if (const std::string Wrapper = Line.value(OptionId::HostCompiler);
        isMpiWrapper(Wrapper)) {
      for (const std::string &Word :
           mpiOptions(findHostCompiler(Wrapper), Links))
        Command.push_back(Word == "-pthread" ? "-lpthread" : Word);
      Forwards = true;
    }
    if (Forwards && !hasWord(Command, ForwardUnknown))
      Command.emplace_back(ForwardUnknown);
    if (!Mxcc.Root.empty() && !isFolder(Line.value(OptionId::MacaPath)))
      Command.push_back("--maca-path=" + Mxcc.Root);
    if (!Output.empty())
      append(Command, {"-o", Output});
    return Command;
  }

  Words wholeLine() const {
    const bool Links = Line.phase() > Phase::Compile;
    return command(Line.inputs(),
                   Links ? Line.outputPath() : Line.value(OptionId::Output),
                   Links);
  }

  Words compileEach() {
    Words Objects;
    for (const Input &File : Line.inputs()) {
      if (!File.isSource()) {
        Objects.push_back(File.Path);
        continue;
      }
      Objects.push_back(Line.phase() == Phase::Compile
                            ? Line.outputPath(File.Path)
                            : intermediateObject(Line, Result, File.Path));
      Words Command = command({File}, Objects.back(), false);
      if (!hasWord(Command, "-c"))
        Command.emplace_back("-c");
      Result.Steps.push_back({Command, {Objects.back()}, true});
    }
    return Objects;
  }

  /// One -std would cover both.
  bool mixesCudaAndC() const {
    return Line.hasInput(InputKind::Cuda) && Line.hasInput(InputKind::C);
  }

  void linkSeparately() {
    std::vector<Input> Objects;
    for (const std::string &Path : compileEach())
      Objects.push_back({Path, InputKind::Linker});
    Result.Steps.push_back(
        {command(Objects, Line.outputPath(), true), {Line.outputPath()}});
  }

  const Request &Line;
  const Compiler &Mxcc;
  Plan Result;
  const std::string Bridge;
  bool UsesBridge = false;
};

/// Whether mxcc understands the line as it stands.
bool isMxccsOwn(const Request &Line) {
  for (const Argument &Each : Line.arguments()) {
    if (Each.isGpuccOnly() &&
        Each.Row->OnOtherVendor.Action != Treatment::Refused)
      continue;
    if (Each.Origin != ArgumentOrigin::CommandLine ||
        (Each.Row && !(Each.KnownTo & Mxcc)) ||
        (Each.Kind == ArgumentKind::GccOption &&
         translateGccOption(Each) != Each.Spelling) ||
        (Each.is(OptionId::MacaPath) && !isFolder(Each.Value)) ||
        (Each.is(OptionId::Library) &&
         macaLibraryName(Each.Value) != Each.Value))
      return false;
  }
  return Line.isMacaLine() && !Line.hasInput(InputKind::Cuda) &&
         !examineLinkInputs(Line, Backend::Mxcc).UsesCuBridge;
}

} // namespace

Plan planForMxcc(const Request &Line, const Compiler &Mxcc) {
  if (!isMxccsOwn(Line)) {
    if (!Line.isMacaLine())
      validateOptions(Line);
    return MxccPlanner(Line, Mxcc).plan();
  }
  Plan Result = makePlanFor(Line);
  Words Command = {Mxcc.Path};
  for (const Argument &Each : Line.arguments())
    if (!Each.isGpuccOnly())
      append(Command, Each.Spelling);
  finishWith(Result, Command, Line.outputPath());
  return Result;
}

} // namespace gpucc::driver
