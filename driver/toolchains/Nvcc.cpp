// Forwarding to NVIDIA's nvcc. Its own lines pass unchanged; mxcc's and GCC's
// options are put into its words.
#include "options/Libraries.h"
#include "options/Quoting.h"
#include "options/Validation.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/LinkInputs.h"
#include "toolchains/Toolkit.h"

namespace gpucc::driver {
namespace {

Words passThrough(const std::string &Option, const Words &Items) {
  Words Result;
  for (const std::string &Item : Items)
    append(Result, {Option, quoteValue(Item, ValueKind::ShellWords)});
  return Result;
}

Words translateGccOption(const Request &Line, const Argument &Each) {
  const std::string &Word = Each.Spelling.front();
  if (Line.has(OptionId::ForwardUnknown) && !Line.isMacaLine())
    return Each.Spelling;
  if (Word.starts_with("-Wl,"))
    return passThrough("-Xlinker", split(Word.substr(4), ','));
  return passThrough("-Xcompiler", Each.Spelling);
}

Words translateLibraries(const Request &Line, const Argument &Each) {
  Words Options;
  bool Renamed = false;
  for (const std::string &Name : Line.items(Each)) {
    Renamed |= isMacaRuntimeLibrary(Name) || cudaLibraryName(Name) != Name;
    if (!isMacaRuntimeLibrary(Name))
      Options.push_back("-l" + cudaLibraryName(Name));
  }
  return Renamed ? Options : Each.Spelling;
}

class NvccPlanner {
public:
  NvccPlanner(const Request &Line, const Compiler &Nvcc)
      : Line(Line), Program(Nvcc.Path), Result(makePlanFor(Line)) {
    // nvcc reads options files and its variables itself, unless they hold
    // something that it would not understand.
    Expands = Line.isMacaLine();
    for (const Argument &Each : Line.arguments())
      Expands |= (Each.Origin != ArgumentOrigin::CommandLine ||
                  Each.is(OptionId::OptionsFile)) &&
                 nvccWordsFor(Line, Each) != Each.Spelling;
    if (Expands)
      clearNvccVariables(Result);
  }

  Plan plan() {
    examineLinkInputs(Line, Backend::Nvcc);
    bool AllMaca = true;
    for (const Input &File : Line.inputs())
      AllMaca &= File.Kind == InputKind::Maca;
    if (!Line.hasInput(InputKind::Maca) || AllMaca)
      finishWith(Result, wholeLine(), Line.outputPath());
    else
      planEachSource();
    return Result;
  }

private:
  /// The program and the translated arguments that Wanted accepts.
  template <typename Predicate> Words command(Predicate Wanted) const {
    Words Command = {Program};
    for (const Argument &Each : Line.arguments())
      if (Wanted(Each) &&
          (Expands ? !Each.is(OptionId::OptionsFile)
                   : Each.Origin == ArgumentOrigin::CommandLine))
        append(Command, nvccWordsFor(Line, Each));
    if (Line.isMacaLine()) {
      append(Command, {"-isystem", quoteValue(toolkitPath("maca/include"),
                                              ValueKind::Names)});
      // mxcc asks for none of these.
      append(Command, {"--extended-lambda", "--expt-relaxed-constexpr"});
      if (Line.phase() == Phase::Link && !Line.has(OptionId::Relocatable))
        Command.emplace_back("-rdc=true");
      if (!Line.namesNvidiaArchitecture() && findGpu(Backend::Nvcc).Usable)
        Command.emplace_back("-arch=native");
    }
    return Command;
  }

  static Words macaSourceOptions() {
    return {"-x", "cu", "-include", "gpucc_maca/nvcc_prelude.h"};
  }

  Words wholeLine() const {
    Words Command = command([](const Argument &) { return true; });
    if (Line.hasInput(InputKind::Maca))
      append(Command, macaSourceOptions());
    return Command;
  }

  /// nvcc's -x covers every input, so MXMACA sources among other files each
  /// need a command of their own.
  void planEachSource() {
    validateInputs(Line);
    const bool Links = Line.phase() > Phase::Compile;
    Words Operands;
    for (const Input &File : Line.inputs()) {
      if (Links ? File.Kind != InputKind::Maca : !File.isSource()) {
        Operands.push_back(File.Path);
        continue;
      }
      Words Command = command([&](const Argument &Each) {
        return Each.Kind != ArgumentKind::Input &&
               !(Links && (Each.is(OptionId::Output) || isLinkPhase(Each)));
      });
      if (File.Kind == InputKind::Maca)
        append(Command, macaSourceOptions());
      Command.push_back(File.Path);
      Operands.push_back(Links ? intermediateObject(Line, Result, File.Path)
                               : Line.outputPath(File.Path));
      if (Links)
        append(Command, {"-c", "-o", Operands.back()});
      Result.Steps.push_back({Command, {Operands.back()}});
    }
    if (!Links)
      return;
    Words Command = command([](const Argument &Each) {
      return Each.Kind != ArgumentKind::Input && !Each.is(OptionId::Run);
    });
    append(Command, Operands);
    finishWith(Result, Command, Line.outputPath());
    addRun(Line, Result);
  }

  static bool isLinkPhase(const Argument &Each) {
    return Each.is(OptionId::Link) || Each.is(OptionId::DeviceLink) ||
           Each.is(OptionId::Archive) || Each.is(OptionId::PartialLink) ||
           Each.is(OptionId::Run);
  }

  const Request &Line;
  const std::string Program;
  Plan Result;
  bool Expands = false;
};

} // namespace

Words nvccWordsFor(const Request &Line, const Argument &Each) {
  if (Each.Kind == ArgumentKind::GccOption)
    return translateGccOption(Line, Each);
  if (!Each.Row)
    return Each.Spelling;
  if (Each.is(OptionId::Library))
    return translateLibraries(Line, Each);
  if (Each.is(OptionId::Language) && Line.isMacaLine())
    return {};
  if (Each.is(OptionId::Define) && Line.isMacaLine())
    return {"-D" + quoteValue(Each.Value, ValueKind::Macros)};
  if (Each.is(OptionId::CompilerOptions) && Line.isMacaLine())
    return passThrough("-Xcompiler", Line.items(Each));
  if (Each.KnownTo & Nvcc)
    return Each.Spelling;
  const Treatment &How = Each.Row->OnOtherVendor;
  requireAccepted(Each, How, backendName(Backend::Nvcc));
  return How.Action == Treatment::Passed ? Line.respell(Each, How.Text)
                                         : Words();
}

Plan planForNvcc(const Request &Line, const Compiler &Nvcc) {
  return NvccPlanner(Line, Nvcc).plan();
}

} // namespace gpucc::driver
