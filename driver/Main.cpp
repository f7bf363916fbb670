// gpucc: reads a command line, chooses a back end, makes a plan and runs it.
#include "gpucc/targets.h"
#include "options/Reference.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolchains/Backends.h"
#include "toolchains/CacheableStep.h"
#include "toolchains/Clangd.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/Toolkit.h"

#include <cstring>
#include <sys/auxv.h>

namespace gpucc::driver {
namespace {

int print(const std::string &Text) {
  if (std::fputs(Text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    fail("cannot write to standard output: ", std::strerror(errno));
  return 0;
}

constexpr std::string_view FortranNames = "nvfortran|pgfortran|pgf90|pgf95";

bool isOwnName(const std::string &CalledAs) {
  return !matchesAny(CalledAs, "nvcc|mxcc") &&
         !matchesAny(CalledAs, FortranNames);
}

/// Whether the path by which this program was started is dual/bin/nvcc.
bool isDualToolkitsNvcc() {
  const auto *Path = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  return realPath(pathIn(".", parentOf(Path))) == toolkitPath("dual/bin");
}

/// Under a vendor compiler's name gpucc always has the back end of that toolkit
/// folder, which keeps a whole build tree on one side.
Choice choose(const Request &Line, const std::string &CalledAs) {
  const std::string Given = Line.value(OptionId::Backend);
  if (Given.empty() && Line.has(OptionId::DeviceEmulation))
    return {.Reason = "-deviceemu"};
  if (isOwnName(CalledAs))
    return chooseBackend(Given);
  const Backend Fixed = isDualToolkitsNvcc() ? Backend::Dual : Backend::Cpu;
  const std::string Name(backendName(Fixed));
  if (!Given.empty() && Given != "auto" && Given != Name)
    fail("this ", CalledAs, " always has the back end ", Name,
         "; call gpucc for --backend=", Given);
  return Fixed == Backend::Dual
             ? chooseBackend(Name)
             : Choice{.Reason = "called as the toolkit's " + CalledAs};
}

/// Whether choose will give nvcc+cpu, if nvcc is installed.
bool asksForDual(const Request &Line, const std::string &CalledAs) {
  const std::string Given = Line.value(OptionId::Backend);
  return isOwnName(CalledAs)
             ? requestedBackend(Given) == backendName(Backend::Dual)
             : isDualToolkitsNvcc();
}

/// Tools that run gpucc as CC or CXX recognise the compiler by this text.
std::string hostCompilerVersion() {
  try {
    return "Host compiler: " +
           outputOf({findHostCompiler(""), "--version"}, {NestedSetting});
  } catch (const Error &Failure) {
    return concat(Failure.what(), "\n");
  }
}

int printVersion(const Choice &Backend, bool AsGpucc) {
  print(concat("gpucc ", GPUCC_VERSION, ", back end ",
               backendName(Backend.Chosen), "\n",
               AsGpucc ? hostCompilerVersion() : ""));
  if (Backend.Chosen != Backend::Cpu)
    becomeProgram({Backend.Vendor.Path, "--version"}, {});
  return print(nvccBanner());
}

int listArchitectures(std::string_view Prefix) {
  std::string Text;
  for (unsigned Number : CurrentCapabilities)
    Text += concat(Prefix, std::to_string(Number), "\n");
  return print(Text);
}

/// nvcc asks its host compiler one question before it sets any variable.
bool isNvccsProbe(const Request &Line) {
  return Line.inputs().size() == 1 &&
         fileName(Line.inputs()[0].Path).starts_with("tmpxft_");
}

/// Whether a vendor compiler would read a line of GCC's as GCC does.
bool suitsVendor(const Request &Line) {
  for (const Argument &Each : Line.arguments())
    if (!(Each.KnownTo & (Nvcc | Gpucc)) || Each.is(OptionId::Coverage) ||
        !Each.Problem.empty() ||
        (Each.is(OptionId::Define) && Line.items(Each) != Words{Each.Value}) ||
        (Each.is(OptionId::Standard) && !Each.Value.starts_with("c++")) ||
        (Each.Kind == ArgumentKind::Input &&
         matchesAny(suffixOf(Each.Value), ".s|.S|.h|.hpp")))
      return false;
  return !Line.inputs().empty();
}

Plan makePlanOf(const Request &Line, const Choice &Backend,
                const std::string &CalledAs) {
  if (Backend.Chosen == Backend::Dual &&
      (Line.isFortranLine() || Line.hasInput(InputKind::Fortran)))
    fail("the ", backendName(Backend::Dual), " back end takes no Fortran");
  if (auto Fortran = planForFortran(Line, matchesAny(CalledAs, FortranNames)))
    return *Fortran;
  const bool AsGpucc = isOwnName(CalledAs);
  if (AsGpucc && Line.isHostLine() &&
      (usesOwnToolkit(Backend.Chosen) || !suitsVendor(Line)))
    return planForHost(Line, Backend);
  if (Backend.Chosen == Backend::Nvcc)
    return planForNvcc(Line, Backend.Vendor);
  if (Backend.Chosen == Backend::Mxcc)
    return planForMxcc(Line, Backend.Vendor);
  if (Backend.Chosen == Backend::Cpu && !AsGpucc && asksForCacheableStep(Line))
    return planCacheableStep(Line);
  return planForCpu(Line);
}

int carryOut(const Request &Line, const Plan &ToRun, bool Verbose) {
  if (!Line.has(OptionId::DryRun))
    return runPlan(ToRun, Verbose);
  printPlan(ToRun);
  return 0;
}

int drive(const std::string &CalledAs, const Words &Arguments) {
  if (CalledAs == CacheableStepName) {
    const Words Original = unpackCacheableStep(Arguments);
    return Original.empty()
               ? runPlan(planForBareHost(Request(Arguments)), false)
               : drive("nvcc", Original);
  }
  Request Line(Arguments, environmentValue("NVCC_PREPEND_FLAGS"),
               environmentValue("NVCC_APPEND_FLAGS"));
  const bool AsGpucc = isOwnName(CalledAs);
  if (AsGpucc && (isNested() || isNvccsProbe(Line)) && Line.isHostLine())
    return carryOut(Line, planForBareHost(Line), false);
  if (Arguments.empty())
    fail("no input files; see gpucc --help");
  for (const Argument &Each : Line.arguments())
    if (Each.isGpuccOnly() && !Each.Problem.empty())
      fail(Each.Problem);

  if (Line.has(OptionId::Help))
    return print(helpText());
  if (Line.has(OptionId::PrintReference))
    return print(optionReference(Line.value(OptionId::PrintReference)));
  if (Line.has(OptionId::PrintToolkitRoot))
    return print(concat(
        asksForDual(Line, CalledAs) ? dualToolkitRoot() : toolkitRoot(), "\n"));
  if (Line.has(OptionId::PrintClangdConfig))
    return print(clangdConfig(Line.value(OptionId::PrintClangdConfig)));

  const Choice Backend = choose(Line, CalledAs);
  if (Backend.Chosen == Backend::Dual)
    Line.addOption(concat("--backend=", backendName(Backend::Dual)));
  const bool OnCpu = usesOwnToolkit(Backend.Chosen);
  const bool Verbose = Line.has(OptionId::Verbose);
  if (Verbose)
    printDiagnostic(concat("gpucc: back end ", backendName(Backend.Chosen),
                           " (", Backend.Reason, ")"));
  if (!Backend.Warning.empty() && Line.hasGpuSource())
    warn(Backend.Warning);
  if (Line.has(OptionId::PrintBackend))
    return print(concat(backendName(Backend.Chosen), "\n"));
  if (Line.has(OptionId::Version))
    return printVersion(Backend, AsGpucc);
  if (OnCpu && Line.has(OptionId::ListArchitectures))
    return listArchitectures("compute_");
  if (OnCpu && Line.has(OptionId::ListCodes))
    return listArchitectures("sm_");

  // CMake reads these even from a command that then fails.
  if (OnCpu && (Verbose || Line.has(OptionId::DryRun)))
    for (const std::string &Setting : describeCpuToolkit(Line))
      printPlanLine(Setting);
  // nvcc lists its own commands, and CMake would take ours for one of them.
  return carryOut(Line, makePlanOf(Line, Backend, CalledAs),
                  Verbose && Backend.Chosen != Backend::Nvcc);
}

} // namespace
} // namespace gpucc::driver

int main(int ArgumentCount, char **Arguments) {
  using namespace gpucc::driver;
  try {
    return drive(fileName(Arguments[0]),
                 {Arguments + 1, Arguments + ArgumentCount});
  } catch (const std::exception &Failure) {
    printDiagnostic(concat("gpucc: error: ", Failure.what()));
    return 1;
  }
}
