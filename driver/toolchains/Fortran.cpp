// Forwarding CUDA Fortran to nvfortran, or to the PGI compilers before it.
#include "options/Architectures.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Backends.h"
#include "toolchains/CommonSteps.h"

namespace gpucc::driver {
namespace {

/// -ta=tesla:cc60,managed
Words translateAccelerator(const std::string &Value) {
  const size_t Colon = Value.find_first_of(":,");
  const std::string Target = Value.substr(0, Colon);
  Words Options = {matchesAny(Target, "nvidia|tesla") || Target.empty()
                       ? "-acc=gpu"
                       : "-acc=" + Target};
  if (Colon != std::string::npos)
    Options.push_back("-gpu=" + Value.substr(Colon + 1));
  return Options;
}

std::string capabilities(const Request &Line) {
  Words Names;
  for (unsigned Number : requestedArchitectures(Line))
    Names.push_back("cc" + std::to_string(Number));
  return Line.value(OptionId::Architecture) == "native" ? "ccnative"
                                                        : join(Names, ",");
}

Words translate(const Request &Line, const Argument &Each, bool ForPgi) {
  const bool NamesGpu =
      Each.is(OptionId::Architecture) || Each.is(OptionId::GenerateCode);
  if (ForPgi) {
    if (NamesGpu)
      return {"-Mcuda=" + capabilities(Line)};
    return Each.Spelling.front() == "-cuda" ? Words{"-Mcuda"} : Each.Spelling;
  }
  if (Each.is(OptionId::FortranAccelerator))
    return translateAccelerator(Each.Value);
  if (!NamesGpu && !Each.is(OptionId::CudaFortran))
    return Each.Spelling;
  const std::string Settings = NamesGpu ? capabilities(Line) : Each.Value;
  if (hasWord(split(Settings, ','), "emu"))
    fail("nvfortran has no -Mcuda=emu, and there is no CPU path for Fortran");
  return Settings.empty() ? Words{"-cuda"} : Words{"-cuda", "-gpu=" + Settings};
}

} // namespace

Plan planForFortran(const Request &Line) {
  const Compiler Fortran = findFortranCompiler();
  if (Fortran.Path.empty())
    fail("CUDA Fortran needs nvfortran or pgf95, and neither is in ",
         join(Fortran.Searched, " or "), "; there is no CPU path for Fortran");
  Plan Result;
  Result.Successor = {Fortran.Path};
  for (const Argument &Each : Line.arguments())
    if (Each.Origin == ArgumentOrigin::CommandLine && !isGpuccOnly(Each))
      append(Result.Successor,
             translate(Line, Each, fileName(Fortran.Path).starts_with("pg")));
  return Result;
}

} // namespace gpucc::driver
