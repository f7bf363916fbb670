#include "options/Strict.h"

#include "options/Architectures.h"
#include "support/Error.h"
#include "support/Paths.h"
#include "support/Process.h"

namespace gpucc::driver {
namespace {

constexpr std::string_view Standards = "c++03|c++11|c++14|c++17|c++20";
constexpr std::string_view Suffixes =
    ".cu|.c|.cc|.cpp|.cxx|.i|.ii|.o|.obj|.a|.lib|.so";
/// nvcc takes these for its own options with a bad value, and so does not
/// forward them.
constexpr std::string_view NeverForwarded = "-O*|-Werror=*|-xc|-xc++";

void requireNvccArgument(const Request &Line, const Argument &Each) {
  const std::string &Word = Each.Spelling.front();
  if (Each.is(OptionId::Standard) && !matchesAny(Each.Value, Standards))
    failStrictly("the standard '", Each.Value, "'");
  if (Each.is(OptionId::DeviceEmulation))
    failStrictly("the option '", Word, "'");
  if (Each.Kind == ArgumentKind::Input && !Line.has(OptionId::Language) &&
      !matchesAny(suffixOf(Each.Value), Suffixes) &&
      !(Line.has(OptionId::ForwardUnknown) && Line.phase() > Phase::Compile))
    failStrictly("the suffix of '", Each.Value, "'");
  if (!(Each.KnownTo & (Nvcc | Gpucc)) &&
      (!Line.has(OptionId::ForwardUnknown) || matchesAny(Word, NeverForwarded)))
    failStrictly("the option '", Word, "'; pass it with -Xcompiler");
}

} // namespace

bool isStrict(const Request &Line) {
  const std::string Setting = environmentValue("GPUCC_STRICT");
  if (!Setting.empty() && !matchesAny(Setting, "0|1"))
    fail("GPUCC_STRICT must be 0 or 1, not '", Setting, "'");
  return (Setting == "1" || Line.has(OptionId::Strict)) && !Line.isMacaLine();
}

void requireNvccLine(const Request &Line) {
  for (const Argument &Each : Line.arguments())
    requireNvccArgument(Line, Each);
  if (hasWord(Line.items(OptionId::Library), "nvToolsExt"))
    failStrictly("-lnvToolsExt, which CUDA no longer has");
  if (Line.has(OptionId::DeviceCompile) &&
      !Line.isOn(OptionId::Relocatable, true))
    failStrictly("-dc with -rdc=false");
  requireNvccArchitectures(Line);
}

} // namespace gpucc::driver
