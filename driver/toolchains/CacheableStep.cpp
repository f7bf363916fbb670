#include "toolchains/CacheableStep.h"

#include "options/Strict.h"
#include "toolchains/Toolkit.h"

#include <filesystem>

namespace gpucc::driver {
namespace {

constexpr std::string_view Packed = "--gpucc-word=";

/// sccache hashes the program that it runs, which is only the driver.
std::string translatorStamp() {
  return std::to_string(
      std::filesystem::last_write_time(toolkitPath("libexec/gpucc-translate"))
          .time_since_epoch()
          .count());
}

/// Whether the step says it in GCC's words, or has no use for it. The words of
/// an options file follow the argument that names it.
bool isUnpacked(const Argument &Each) {
  using enum OptionId;
  for (OptionId Id : {Output, DryRun, Keep, KeepFolder, OptionsFile})
    if (Each.is(Id))
      return true;
  return Each.Kind == ArgumentKind::Input;
}

} // namespace

bool asksForCacheableStep(const Request &Line) {
  return Line.has(OptionId::DryRun) && Line.has(OptionId::Keep) &&
         Line.phase() == Phase::Compile && Line.inputs().size() == 1 &&
         Line.hasGpuSource() && !Line.makesModuleImage();
}

Plan planCacheableStep(const Request &Line) {
  const std::string &Source = Line.inputs()[0].Path;
  // Without the macro, sccache would skip the command.
  Words Command = {toolkitPath(concat("libexec/", CacheableStepName)),
                   "-D__NVCC__", "--gpucc-build=" + translatorStamp()};
  for (const Argument &Each : Line.arguments())
    if (!isUnpacked(Each))
      for (const std::string &Word : Each.Spelling)
        Command.push_back(concat(Packed, Word));
  if (isStrict(Line))
    Command.push_back(concat(Packed, "--strict"));
  append(Command, {"-x", "c++", "-c", Source, "-o", Line.outputPath(Source)});
  return {.Successor = Command};
}

Words unpackCacheableStep(const Words &Arguments) {
  Words Original, OfGcc;
  for (const std::string &Word : Arguments)
    if (Word.starts_with(Packed))
      Original.push_back(Word.substr(Packed.size()));
    else
      OfGcc.push_back(Word);
  if (Original.empty())
    return {};
  const Request Line(OfGcc);
  for (const Argument &Each : Line.arguments())
    if (Each.Kind == ArgumentKind::Input || Each.is(OptionId::Output) ||
        Each.is(OptionId::Preprocess))
      append(Original, Each.Spelling);
  return Original;
}

} // namespace gpucc::driver
