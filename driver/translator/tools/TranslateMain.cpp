// gpucc-translate: compiles a GPU source file into an object for the CPU. The
// gpucc driver runs it.
#include "host/HostCompiler.h"
#include "support/CodeGenerator.h"
#include "support/Crash.h"
#include "support/Output.h"
#include "tools/DeviceFlags.h"
#include "tools/Translation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/TimeProfiler.h"

#include <cstdlib>

using namespace gpucc;

namespace {

using Job = bool (*)(const TranslationOptions &);

void addOptions(CLI::App &App, TranslationOptions &Options) {
  DeviceOptions &Device = Options.Device;
  App.add_option("inputs", Options.Inputs, "A source file, or what to link")
      ->required();
  App.add_option("-o", Options.Output, "The output file");
  addDeviceFlags(App, Device);
  App.add_option_function<std::string>(
         "--dialect",
         [&](const std::string &Name) {
           Options.Language = Name == "cuda" ? Dialect::Cuda : Dialect::Maca;
           Options.IsBridged = Name == "bridged";
           Device.WarpSize = (Name == "cuda" ? Nvidia : Metax).WarpSize;
         })
      ->check(CLI::IsMember({"cuda", "maca", "bridged"}));
  App.add_option("--arch-suffix", Options.ArchitectureSuffix, "As in sm_90a")
      ->check(CLI::IsMember({"a", "f"}));
  App.add_option("--werror", Options.FatalWarnings, "A kind of nvcc's -Werror")
      ->allow_extra_args(false);
  App.add_option("--warn", Options.Warnings, "Such a kind, as a warning")
      ->allow_extra_args(false);
  App.add_flag("--strict", Options.Strict, "Refuse what nvcc refuses");
  App.add_option("--keep-prefix", Options.KeepPrefix, "Keep IR files here");
  App.add_flag("--shared-stubs", Options.SharedStubs,
               "Export kernel templates");
  App.add_flag("--rdc", Options.Relocatable, "Relocatable device code");
  App.add_flag("--run-time-source", Options.IsRunTimeSource, "As NVRTC reads");
  App.add_flag("--default-device", Options.DefaultDevice,
               "What has no qualifier is __device__");
  App.add_option("--cache", Options.CacheFolder, "The cache's folder");
  App.add_option("--name", Options.CacheEntry, "Keep the image there as this");
  App.add_flag("--coverage", Options.Coverage, "Count executed lines");
  App.add_flag("--extended-lambda", Options.ExtendedLambda,
               "Allow __device__ lambdas in host code");
  App.add_flag("--relaxed-constexpr", Options.RelaxedConstexpr,
               "Let both sides call constexpr functions");
}

/// The trace shows only the thread that runs the job.
bool runTraced(Job Run, const TranslationOptions &Options,
               const std::string &Stem) {
  constexpr unsigned ShortestMicroseconds = 500;
  llvm::timeTraceProfilerInitialize(ShortestMicroseconds, "gpucc-translate");
  if (!Run(Options))
    return false;
  llvm::SmallString<0> Trace;
  llvm::raw_svector_ostream Stream(Trace);
  llvm::timeTraceProfilerWrite(Stream);
  return writeOutput((Stem == "-" ? Options.Output : Stem) + ".json",
                     [&](llvm::raw_ostream &File) { File << Trace; });
}

} // namespace

int main(int Count, char **Words) {
  reportCrashes({Words, Words + Count});
  const std::map<std::string, Job> Jobs = {
      {"fortran", compileFortran},     {"compile", compileSource},
      {"preprocess", preprocess},      {"link", linkDeviceCode},
      {"module", makeModule},          {"resident", makeModulesWithPreamble},
      {"bridge", bridgeEarlierObjects}};
  TranslationOptions Options;
  std::string JobName, HostProgram, TraceStem;
  CLI::App App("Translates GPU code for the CPU. Options after -- are g++'s.");
  App.add_option("job", JobName)->required()->check(CLI::IsMember(Jobs));
  App.add_option("--host-compiler", HostProgram, "What host code behaves like");
  App.add_option("--time-trace", TraceStem, "Write a trace to this + .json");
  addOptions(App, Options);

  char **Separator = std::find(Words, Words + Count, std::string_view("--"));
  if (Separator != Words + Count)
    Options.HostOptions.assign(Separator + 1, Words + Count);
  try {
    App.parse(static_cast<int>(Separator - Words), Words);
  } catch (const CLI::ParseError &Problem) {
    return App.exit(Problem) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  }

  if (!HostProgram.empty()) {
    std::optional<HostCompiler> Host =
        examineHostCompiler(HostProgram, Options.HostOptions);
    if (!Host)
      return EXIT_FAILURE;
    Options.Host = *Host;
    if (Options.Language == Dialect::Maca)
      Options.Host.Family = HostCompiler::Unknown;
  }

  initializeCodeGenerator();
  bool Succeeded = false;
  {
    GuardedThread Worker([&] {
      Succeeded = JobName == "compile" && !TraceStem.empty()
                      ? runTraced(compileSource, Options, TraceStem)
                      : Jobs.at(JobName)(Options);
    });
  }
  return Succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
