// Sends Fortran to the CPU back end, or forwards it to nvfortran or to the PGI
// compilers before it.
#include "options/Architectures.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Backends.h"
#include "toolchains/CpuFortran.h"
#include "toolchains/LinkInputs.h"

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
  return Settings.empty() ? Words{"-cuda"} : Words{"-cuda", "-gpu=" + Settings};
}

Plan planForVendor(const Request &Line, const Compiler &Fortran) {
  Plan Result;
  Result.Successor = {Fortran.Path};
  for (const Argument &Each : Line.arguments())
    if (Each.Origin == ArgumentOrigin::CommandLine && !Each.isGpuccOnly())
      append(Result.Successor,
             translate(Line, Each, fileName(Fortran.Path).starts_with("pg")));
  return Result;
}

std::string backendFor(const Request &Line) {
  if (Line.has(OptionId::DeviceEmulation) ||
      hasWord(split(Line.value(OptionId::CudaFortran), ','), "emu"))
    return "cpu";
  return requestedBackend(Line.value(OptionId::Backend));
}

} // namespace

std::optional<Plan> planForFortran(const Request &Line, bool StandsIn) {
  // Without the Fortran part, the host compiler may still know plain Fortran.
  const bool IsCuda = StandsIn || Line.isFortranLine();
  const bool IsPlain = Line.hasInput(InputKind::Fortran);
  if (!IsCuda && !IsPlain && !linksFortranObjects(Line))
    return std::nullopt;
  if (const std::string Backend = backendFor(Line);
      !StandsIn && Backend != "cpu" && (IsCuda || IsPlain)) {
    const Compiler Vendor = findFortranCompiler();
    const bool NeedsGpu = !Backend.empty() && Backend != "auto";
    if (!Vendor.Path.empty() && (NeedsGpu || findGpu(Backend::Nvcc).Usable ||
                                 (IsCuda && !isFortranInstalled())))
      return planForVendor(Line, Vendor);
    if (NeedsGpu && IsCuda)
      fail(
          "CUDA Fortran for a GPU needs nvfortran or pgf95, and neither is in ",
          join(Vendor.Searched, " or "));
  }
  if (!IsCuda && IsPlain && !isFortranInstalled())
    return std::nullopt;
  requireFortran();
  const FortranOptions Options = readFortranOptions(Line);
  return planForCpu(Request(Options.Rest), &Options);
}

} // namespace gpucc::driver
