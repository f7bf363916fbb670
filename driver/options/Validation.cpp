#include "options/Validation.h"

#include "support/Error.h"
#include "support/Files.h"

#include <cstring>
#include <unistd.h>

namespace gpucc::driver {
namespace {

[[noreturn]] void failOnUnknown(const std::string &Word) {
  std::string Nearest = nearestOption(Word);
  fail("unknown option '", Word, "'",
       Nearest.empty() ? "; see gpucc --help"
                       : concat("; did you mean '", Nearest, "'?"));
}

void warnOfRepeats(const Request &Line) {
  for (OptionId Id : {OptionId::Output, OptionId::Standard,
                      OptionId::Architecture, OptionId::Threads}) {
    const Argument *Last = Line.last(Id);
    for (const Argument &Each : Line.arguments())
      if (Each.is(Id) && Each.Value != Last->Value) {
        warn("'", Each.Row->shortName(), "' is given twice; using '",
             Last->Value, "'");
        break;
      }
  }
}

void require64Bits(const Request &Line) {
  for (const std::string &Word : Line.optionWords())
    if (matchesAny(Word, "-m16|-m32|-mx32|--m32"))
      fail("'", Word, "' is not supported: GPU programs are 64-bit");
}

void validateInput(const Request &Line, const Input &File) {
  if (access(File.Path.c_str(), R_OK) != 0)
    fail("cannot read '", File.Path, "': ", std::strerror(errno));
  if (isFolder(File.Path))
    fail("'", File.Path, "' is a folder");
  if (File.Kind == InputKind::Module &&
      (!Line.has(OptionId::ModuleImage) || Line.phase() < Phase::Compile))
    fail("'", File.Path,
         "' is a module, which only -cubin and -fatbin take; a program loads "
         "it through the driver API");
  if (File.Kind == InputKind::Unknown)
    fail("cannot tell the language of '", File.Path,
         "' from its suffix; name it with -x cu, -x maca, -x c++ or -x c");
}

} // namespace

void validateOptions(const Request &Line) {
  require64Bits(Line);
  const bool ForwardsUnknown = Line.has(OptionId::ForwardUnknown);
  for (const Argument &Each : Line.arguments()) {
    if (!Each.Problem.empty())
      fail(Each.Problem);
    if (Each.Kind == ArgumentKind::Unknown && !ForwardsUnknown)
      failOnUnknown(Each.Spelling.front());
  }
  if (!Line.isMacaLine())
    warnOfRepeats(Line);
}

void validateInputs(const Request &Line) {
  const Phase Last = Line.phase();
  if (Line.inputs().empty() &&
      (Last <= Phase::Compile ||
       !(Line.has(OptionId::Library) || Line.has(OptionId::LinkerOptions))))
    fail("no input files; see gpucc --help");
  const std::string Output = Line.value(OptionId::Output);
  size_t Sources = 0;
  for (const Input &File : Line.inputs()) {
    validateInput(Line, File);
    Sources += File.isSource() || File.Kind == InputKind::Module;
    if (isSameFile(File.Path, Output))
      fail("the output '", Output, "' would overwrite an input");
  }
  if (Last <= Phase::Compile && Sources > 1 && !Output.empty())
    fail("'-o' names one file, but each of the ", std::to_string(Sources),
         " sources makes its own");
  if (std::string Folder = parentOf(Line.outputPath());
      !Folder.empty() && !isFolder(Folder) && !Line.has(OptionId::DryRun))
    fail("the output folder '", Folder, "' does not exist");
}

void requireAccepted(const Argument &Known, const Treatment &How,
                     std::string_view Backend) {
  if (How.Action == Treatment::Refused)
    fail("the ", Backend, " back end cannot honour '", Known.Spelling.front(),
         "': ", How.Text);
}

} // namespace gpucc::driver
