#include "toolchains/HostCompiler.h"

#include "options/Quoting.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolchains/Detection.h"

namespace gpucc::driver {
namespace {

constexpr std::pair<std::string_view, std::string_view> CxxAndC[] = {
    {"clang++", "clang"}, {"g++", "gcc"}, {"c++", "cc"}};

std::string defaultHostCompiler() {
  for (const char *Name : {"g++", "c++", "clang++", "clang++-22"})
    for (const std::string &Path : programsOnPath(Name))
      if (!isGpucc(Path))
        return Path;
  fail("no host compiler: there is no g++ or clang++ on PATH; install one, or "
       "name it with -ccbin");
}

std::string resolveProgram(const std::string &Name) {
  if (!contains(Name, "/"))
    if (Words Found = programsOnPath(Name); !Found.empty())
      return Found.front();
  for (const std::string &Path : {Name, pathIn(Name, "g++"),
                                  pathIn(Name, "gcc"), pathIn(Name, "clang++")})
    if (isProgram(Path))
      return Path;
  fail("cannot find the host compiler '", Name, "'");
}

} // namespace

bool isNested() {
  return !environmentValue("GPUCC_NESTED").empty() ||
         !environmentValue("_NVVM_BRANCH_").empty();
}

std::string findHostCompiler(const std::string &Requested) {
  std::string Name = Requested;
  // The compiler in NVCC_CCBIN may be the wrapper that called us.
  if (Name.empty() && !isNested())
    Name = environmentValue("NVCC_CCBIN");
  if (Name.empty() || Name == "gpucc")
    return defaultHostCompiler();
  std::string Path = resolveProgram(Name);
  return isGpucc(Path) ? defaultHostCompiler() : Path;
}

std::string cCompilerBeside(const std::string &Cxx) {
  std::string Name = fileName(Cxx);
  for (auto [From, To] : CxxAndC)
    if (size_t At = Name.find(From); At != std::string::npos) {
      std::string Path =
          pathIn(parentOf(Cxx), Name.replace(At, From.size(), To));
      return isProgram(Path) && !isGpucc(Path) ? Path : Cxx;
    }
  return Cxx;
}

Words cxxLibraryOptions(const std::string &Compiler) {
  const std::string Name = fileName(Compiler);
  if (contains(Name, "++") || contains(Name, "cxx"))
    return {};
  return {"-lstdc++", "-lm"};
}

bool isMpiWrapper(const std::string &Compiler) {
  return fileName(Compiler).starts_with("mpi");
}

Words mpiOptions(const std::string &Wrapper, bool Links) {
  if (!isMpiWrapper(Wrapper))
    return {};
  // Open MPI and MPICH both print their command line for -show.
  const Words Line = splitWords(outputOf({Wrapper, "-show"}, {NestedSetting}),
                                QuotingStyle::Shell);
  Words Options;
  for (size_t At = 1; At < Line.size(); ++At)
    if (matchesAny(Line[At], "-I*|-D*|-isystem*|-pthread") ||
        matchesAny(Line[At - 1], "-I|-D|-isystem") ||
        (Links && matchesAny(Line[At], "-L*|-l*|-Wl,*")))
      Options.push_back(Line[At]);
  return Options;
}

} // namespace gpucc::driver
