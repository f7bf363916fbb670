// ptxas: makes a module image of PTX, for programs that run NVIDIA's assembler
// themselves, as Triton does.
#include "gpucc/target_names.h"
#include "support/Error.h"
#include "support/Paths.h"
#include "support/Process.h"
#include "toolchains/Toolkit.h"

#include <getopt.h>

namespace gpucc::driver {
namespace {

constexpr char Usage[] = R"(Usage: ptxas [OPTION]... FILE.ptx
Compiles PTX into a module image for gpucc's CPU back end.

  -o FILE            The output; by default elf.o.
  -arch sm_N         The architecture; by default the module's .target.
  -c                 Leave the module for a link.
  -g, -lineinfo      Keep the line tables.
  --fmad=false       Do not fuse a*b+c.
  --help, --version

Options that only steer a GPU's registers and schedule have no effect.
)";

/// Programs look for the release.
constexpr char Version[] = "ptxas: gpucc " GPUCC_VERSION "\n"
                           "Cuda compilation tools, release 13.0, V13.0.0";

enum Effect { None = 1, Output, Arch, Relocatable, Lines, Fuses, Help, Tells };

// clang-format off
constexpr option Options[] = {
#define GPUCC_OPTION(Long, Short, Value, Does) {Long, Value, nullptr, Does}, {Short, Value, nullptr, Does}
    GPUCC_OPTION("output-file", "o", required_argument, Output),
    GPUCC_OPTION("gpu-name", "arch", required_argument, Arch),
    GPUCC_OPTION("compile-only", "c", no_argument, Relocatable),
    GPUCC_OPTION("device-debug", "g", no_argument, Lines),
    GPUCC_OPTION("generate-line-info", "lineinfo", no_argument, Lines),
    GPUCC_OPTION("help", "h", no_argument, Help),
    GPUCC_OPTION("version", "V", no_argument, Tells),
    GPUCC_OPTION("verbose", "v", no_argument, None),
    GPUCC_OPTION("disable-warnings", "w", no_argument, None),
    GPUCC_OPTION("warning-as-error", "Werror", no_argument, None),
    GPUCC_OPTION("warn-on-spills", "warn-spills", no_argument, None),
    GPUCC_OPTION("def-load-cache", "dlcm", required_argument, None),
    GPUCC_OPTION("register-usage-level", "regUsageLevel", required_argument, None),
#undef GPUCC_OPTION
    {"fmad", required_argument, nullptr, Fuses},
    {"opt-level", required_argument, nullptr, None},
    {"maxrregcount", required_argument, nullptr, None},
    {"suppress-debug-info", no_argument, nullptr, None},
    {"dont-merge-basicblocks", no_argument, nullptr, None},
    {"return-at-end", no_argument, nullptr, None},
    {"m64", no_argument, nullptr, None},
    {}};
// clang-format on

std::string architectureFlag(const char *Name) {
  const unsigned Capability = capabilityNamed(Name);
  if (Capability == 0)
    fail("'", Name, "' is not an architecture");
  return "--arch=" + std::to_string(Capability);
}

int run(int Count, char **Arguments) {
  Words Command = {toolkitPath("libexec/gpucc-translate"), "module",
                   "--toolkit=" + toolkitRoot()};
  std::string Written = "elf.o";
  for (int Next = 0; (Next = getopt_long_only(Count, Arguments, "O:", Options,
                                              nullptr)) >= 0;) {
    if (Next == '?')
      return EXIT_FAILURE;
    if (Next == Help)
      return std::fputs(Usage, stdout) < 0;
    if (Next == Tells)
      return std::puts(Version) < 0;
    if (Next == Output)
      Written = optarg;
    else if (Next == Arch)
      Command.push_back(architectureFlag(optarg));
    else if (Next == Relocatable || Next == Lines)
      Command.emplace_back(Next == Lines ? "--line-info" : "--rdc");
    else if (Next == Fuses && !matchesAny(optarg, "true|1"))
      Command.emplace_back("--no-fmad");
  }
  if (optind + 1 != Count || suffixOf(Arguments[optind]) != ".ptx")
    fail("expected one file whose name ends in .ptx; see ptxas --help");
  append(Command, {"-o", Written, Arguments[optind]});
  becomeProgram(Command, {});
}

} // namespace
} // namespace gpucc::driver

int main(int Count, char **Arguments) {
  using namespace gpucc::driver;
  try {
    return run(Count, Arguments);
  } catch (const std::exception &Failure) {
    printDiagnostic(concat("ptxas: error: ", Failure.what()));
    return EXIT_FAILURE;
  }
}
