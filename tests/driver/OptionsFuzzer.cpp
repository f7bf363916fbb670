// libFuzzer target for command lines and options files. An input is a command
// line, one word a line, and then the files "a", "b", ..., each after a form
// feed.
#include "options/Architectures.h"
#include "options/Quoting.h"
#include "support/Error.h"
#include "support/Files.h"

#include <cerrno>
#include <cstdlib>

namespace gpucc::driver {
namespace {

Words Parts;

const std::string *contentsOf(const std::string &Path) {
  const size_t Index = Path.size() == 1 ? Path[0] - 'a' + 1 : 0;
  return Index && Index < Parts.size() ? &Parts[Index] : nullptr;
}

/// Whatever is quoted must read back as it was.
void checkQuoting(const Words &Line) {
  if (splitWords(quoteForShell(Line), QuotingStyle::Shell) != Line)
    std::abort();
  for (const std::string &Word : Line)
    for (ValueKind Kind :
         {ValueKind::Names, ValueKind::Macros, ValueKind::ShellWords})
      if (splitValue(quoteValue(Word, Kind), Kind) != Words{Word})
        std::abort();
}

void interpret(const Request &Line) {
  for (const Argument &Each : Line.arguments())
    if (Each.Row)
      Line.respell(Each, Each.Row->shortName());
  for (const Input &File : Line.inputs())
    Line.outputPath(File.Path);
  architectureToTranslate(Line);
}

} // namespace

// These replace support/Files.cpp, so that no input reaches a real file.
bool exists(const std::string &Path) { return contentsOf(Path); }

bool isSameFile(const std::string &First, const std::string &Second) {
  return First == Second;
}

std::optional<std::string> readFile(const std::string &Path, size_t Limit) {
  if (const std::string *Contents = contentsOf(Path))
    return Contents->substr(0, Limit);
  errno = ENOENT;
  return std::nullopt;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Parts = split({Data, Size}, '\f');
  if (Parts.empty())
    return 0;
  const Words Line = split(Parts[0], '\n');
  checkQuoting(Line);
  try {
    interpret(Request(Line));
  } catch (const Error &) {
    return 0;
  }
  return 0;
}

} // namespace gpucc::driver
