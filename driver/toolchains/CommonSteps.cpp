#include "toolchains/CommonSteps.h"

#include "support/Files.h"
#include "toolchains/HostCompiler.h"

#include <unistd.h>

namespace gpucc::driver {
namespace {

bool isTaken(const Request &Line, const Plan &Result, const std::string &Path) {
  for (const Input &File : Line.inputs())
    if (isSameFile(Path, File.Path))
      return true;
  for (const Step &Each : Result.Steps)
    if (hasWord(Each.Outputs, Path))
      return true;
  return false;
}

} // namespace

Plan makePlanFor(const Request &Line) {
  Plan Result = makePlan(Line.has(OptionId::TemporariesBesideOutput)
                             ? pathIn(".", parentOf(Line.outputPath()))
                             : "");
  Result.StepSettings = {NestedSetting};
  if (auto Jobs = parseNumber(Line.value(OptionId::Threads)))
    Result.Jobs = *Jobs ? *Jobs : sysconf(_SC_NPROCESSORS_ONLN);
  return Result;
}

std::string intermediateObject(const Request &Line, Plan &Result,
                               const std::string &Source) {
  const std::string Name = stemOf(Source);
  const bool Kept = Line.has(OptionId::Keep);
  // Coverage notes are named after the object, and must outlive it.
  const bool Covered = Line.recordsCoverage();
  const std::string Stem = Kept ? pathIn(Line.value(OptionId::KeepFolder), Name)
                           : Covered ? concat(Line.outputPath(), "-", Name)
                                     : pathIn(Result.Scratch, Name);
  std::string Path = Stem + ".o";
  for (int Number = 2; isTaken(Line, Result, Path); ++Number)
    Path = concat(Stem, "-", std::to_string(Number), ".o");
  if (Covered && !Kept)
    Result.Temporaries.push_back(Path);
  return Path;
}

std::string ruleTarget(const Request &Line, const std::string &Source) {
  return Line.phase() != Phase::Dependencies && Line.has(OptionId::Output)
             ? Line.outputPath()
             : pathIn(Line.value(OptionId::OutputFolder),
                      stemOf(Source) + ".o");
}

void addArchiveStep(const Request &Line, Plan &Result, const Words &Objects) {
  Words Command = {Line.has(OptionId::Archiver) ? Line.value(OptionId::Archiver)
                                                : "ar"};
  append(Command, Line.items(OptionId::ArchiverOptions));
  // Unlike "r", "q" keeps members that have the same name.
  append(Command, {Command.size() > 1 ? "-qcs" : "qcs", Line.outputPath()});
  append(Command, Objects);
  Result.Steps.push_back(
      {.Command = Command, .Outputs = {Line.outputPath()}, .Appends = true});
}

Words runCommand(const Request &Line, const std::string &Program) {
  Words Command = {pathIn(".", Program)};
  append(Command, Line.items(OptionId::RunArguments));
  return Command;
}

void addRun(const Request &Line, Plan &Result) {
  if (Line.has(OptionId::Run) && Line.phase() == Phase::Link)
    Result.Successor = runCommand(Line, Line.outputPath());
}

void finishWith(Plan &Result, const Words &Command, const std::string &Output) {
  if (Result.Steps.empty()) {
    Result.Successor = Command;
    Result.SuccessorSettings = Result.StepSettings;
  } else {
    Result.Steps.push_back({Command, {Output}});
  }
}

void clearNvccVariables(Plan &Result) {
  for (const char *Setting : {"NVCC_PREPEND_FLAGS=", "NVCC_APPEND_FLAGS="})
    if (!hasWord(Result.StepSettings, Setting))
      Result.StepSettings.emplace_back(Setting);
}

Words defaultStreamMacros(const Request &Line) {
  if (Line.value(OptionId::DefaultStream) != "per-thread")
    return {};
  return {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"};
}

} // namespace gpucc::driver
