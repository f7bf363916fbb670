#include "toolchains/Translator.h"

#include "options/Architectures.h"
#include "options/Strict.h"
#include "support/Paths.h"
#include "support/Process.h"
#include "toolchains/Toolkit.h"

namespace gpucc::driver {
namespace {

/// Options name nvcc's warnings by numbers, so any of them may be meant.
bool suppressesWarnings(const Request &Line) {
  for (const Argument &Each : Line.arguments())
    for (const std::string &Word : Each.Spelling)
      if (matchesAny(Word, "-w|--disable-warnings") ||
          contains(Word, "diag-suppress") || contains(Word, "diag_suppress"))
        return true;
  return false;
}

} // namespace

Words translatorAction(const std::string &Action) {
  return {toolkitPath("libexec/gpucc-translate"), Action, "--toolkit",
          toolkitRoot()};
}

Words translatorCommand(const Request &Line, const std::string &Action,
                        unsigned Architecture) {
  Words Command = translatorAction(Action);
  append(Command, {"--arch", std::to_string(Architecture)});
  for (const Argument &Each : Line.arguments()) {
    if (!Each.Row || Each.Row->OnCpu.Action != Treatment::Translator)
      continue;
    // The translator takes each option once, so only the last counts.
    const std::string_view Name = Each.Row->OnCpu.Text;
    const Words Option = Line.respell(Each, Name);
    for (size_t At = 0; At < Command.size(); ++At)
      if (Command[At] == Name)
        Command.erase(Command.begin() + At,
                      Command.begin() + At + Option.size());
    append(Command, Option);
  }
  auto AddIf = [&](bool Condition, const char *Flag) {
    if (Condition && !hasWord(Command, Flag))
      Command.emplace_back(Flag);
  };
  const bool Debug = Line.has(OptionId::DeviceDebug);
  AddIf(Debug,
        Line.has(OptionId::DeviceOptimize) ? "--line-info" : "--device-debug");
  // Programs cache their images, so gpucc-run checks those as they are loaded.
  AddIf(Line.has(OptionId::Check) ||
            (environmentValue("GPUCC_CHECK_ALL") == "1" && Action != "module"),
        "--check");
  AddIf(Line.recordsCoverage(), "--coverage");
  AddIf(!Line.isOn(OptionId::FuseMultiplyAdd, true), "--no-fmad");
  // How mxcc's users ask for the same arithmetic.
  const Words ForClang = Line.items(OptionId::ClangOptions);
  AddIf(hasWord(ForClang, "-ffp-contract=off"), "--no-fmad");
  AddIf(hasWord(ForClang, "-fdenormal-fp-math-f32=preserve-sign"), "--ftz");
  AddIf(Line.isOn(OptionId::FlushToZero, Line.has(OptionId::FastMath)),
        "--ftz");
  return Command;
}

Words translatorCommandFor(const Request &Line, const Input &Source,
                           unsigned Architecture) {
  const char *Action = Line.makesModuleImage()         ? "module"
                       : Line.phase() < Phase::Compile ? "preprocess"
                                                       : "compile";
  Words Command = translatorCommand(Line, Action, Architecture);
  if (Source.Kind == InputKind::Maca)
    append(Command, {"--dialect", "maca"});
  else if (Line.has(OptionId::OffloadArchitecture))
    append(Command, {"--dialect", "bridged"});
  if (const std::string Suffix = architectureSuffix(Line, Architecture);
      !Suffix.empty())
    append(Command, {"--arch-suffix", Suffix});
  for (const std::string &Kind : Line.items(OptionId::WarningsAsErrors))
    if (Kind != "all-warnings" || !suppressesWarnings(Line))
      append(Command, {"--werror", Kind});
  for (const Argument &Each : Line.arguments())
    if (Each.is(OptionId::OptionalWarning))
      append(Command, {"--warn", std::string(Each.Row->shortName().substr(2))});
  if (isStrict(Line))
    Command.emplace_back("--strict");
  if (!Line.isOn(OptionId::StaticTemplateStubs, true))
    Command.emplace_back("--shared-stubs");
  if (Line.isRelocatable())
    Command.emplace_back("--rdc");
  append(Command, keepOptions(Line, Source));
  return Command;
}

Words keepOptions(const Request &Line, const Input &Source) {
  if (!Line.has(OptionId::Keep))
    return {};
  return {"--keep-prefix",
          pathIn(Line.value(OptionId::KeepFolder), stemOf(Source.Path))};
}

} // namespace gpucc::driver
