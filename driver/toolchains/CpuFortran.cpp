#include "toolchains/CpuFortran.h"

#include "options/Architectures.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Toolkit.h"
#include "toolchains/Translator.h"

namespace gpucc::driver {
namespace {

std::string frontEnd() { return toolkitPath("fortran/bin/gpucc-flang"); }

/// Sources and CMake recognise nvfortran by these.
Words identity(bool Cuda) {
  Words Macros = {"-D__GPUCC__",
                  "-D__NVCOMPILER",
                  "-D__NVCOMPILER_MAJOR__=25",
                  "-D__NVCOMPILER_MINOR__=9",
                  "-D__NVCOMPILER_PATCHLEVEL__=0",
                  "-D__PGI",
                  "-D__PGIC__=25",
                  "-D__PGIC_MINOR__=9",
                  "-D__PGIC_PATCHLEVEL__=0",
                  "-D__linux__"};
  if (Cuda)
    append(Macros, {"-x", "cuda", "-D_CUDA", "-D__CUDA_API_VERSION=13000",
                    "-DCUDA_VERSION=13000"});
  return Macros;
}

/// The -O and -g of host code. As nvfortran does, it optimises a little unless
/// it is for debugging.
Words hostCodeOptions(const Request &Line) {
  Words Options = {"-O1"};
  for (const Argument &Each : Line.arguments())
    if (Each.Row && Each.Row->shortName() == "-g")
      Options = {"-O0", "-g"};
  for (const Argument &Each : Line.arguments())
    if (Each.Row && Each.Row->shortName() == "-O")
      Options.front() = "-O" + Each.Value;
  return Options;
}

} // namespace

bool isFortranInstalled() { return isProgram(frontEnd()); }

void requireFortran() {
  if (!isFortranInstalled())
    fail("CUDA Fortran on the CPU needs gpucc's Fortran part, which is not in ",
         toolkitRoot(),
         "; install the package gpucc-fortran, or in a checkout run "
         "scripts/setup --fortran");
}

void addFortranCompile(const Request &Line, const FortranOptions &Fortran,
                       const Input &Source, const std::string &Output,
                       Plan &Result) {
  if (Line.phase() == Phase::Dependencies ||
      Line.has(OptionId::SideDependencies) ||
      Line.has(OptionId::SideUserDependencies))
    fail("Make rules (-M, -MD) are not supported for Fortran sources");
  Words Command = {frontEnd()};
  if (Fortran.SharesHostMemory)
    Command.emplace_back("--share-host-memory");
  append(Command,
         identity(Fortran.Cuda || Source.Kind == InputKind::CudaFortran));
  for (const Argument &Each : Line.arguments())
    if (Each.Row && matchesAny(Each.Row->shortName(), "-D|-U|-I"))
      append(Command, Line.respell(Each, Each.Row->shortName()));
    else if (Each.is(OptionId::SystemIncludePath))
      append(Command, {"-I", Each.Value});
  append(Command, Fortran.OfFlang);
  if (Line.phase() == Phase::Preprocess) {
    append(Command,
           {"-E", "-cpp", Source.Path, "-o", Output.empty() ? "-" : Output});
    return Result.Steps.push_back({Command, {Output}});
  }

  const Words OfHost = hostCodeOptions(Line);
  Words Translation =
      translatorCommand(Line, "fortran", architectureToTranslate(Line));
  const bool NamesVariables = hasWord(OfHost, "-g") ||
                              hasWord(Translation, "--check") ||
                              hasWord(Translation, "--device-debug");
  const std::string Bitcode =
      Result.nextScratchFile(stemOf(Source.Path) + ".bc");
  // Kernels need the arrays' operations inlined, whatever the host's -O.
  append(Command, {"-emit-llvm-bc", "-O2", "-mrelocation-model", "pic",
                   "-pic-level", "2",
                   NamesVariables ? "-debug-info-kind=standalone"
                                  : "-debug-info-kind=line-tables-only",
                   Source.Path, "-o", Bitcode});
  Result.Steps.push_back({Command, {Bitcode}});

  append(Translation, keepOptions(Line, Source));
  append(Translation, {"--rdc", Bitcode, "-o", Output, "--"});
  append(Translation, OfHost);
  if (hasWord(Translation, "--device-debug"))
    Translation.emplace_back("-g");
  Result.Steps.push_back({Translation, {Output}});
}

Words fortranLinkOptions() {
  return {"-L" + toolkitPath("fortran/lib"), "-lgpucc_fortran",
          "-lflang_rt.runtime", "-lm"};
}

} // namespace gpucc::driver
