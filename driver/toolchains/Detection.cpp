#include "toolchains/Detection.h"

#include "options/Architectures.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"

#include <unistd.h>

namespace gpucc::driver {
namespace {

/// A compiler's candidates, in the order of preference.
class Search {
public:
  explicit Search(std::string Name) : Name(std::move(Name)) {}

  void inVariable(const char *Variable, const std::string &Below) {
    std::string Folder = environmentValue(Variable);
    if (Folder.empty())
      Searched.push_back(concat("$", Variable, " (not set)"));
    else
      inFolder(pathIn(Folder, Below));
  }

  void inFolder(const std::string &Folder) {
    Searched.push_back(Folder);
    if (std::string Path = pathIn(Folder, Name); isProgram(Path))
      Candidates.push_back(Path);
  }

  void onPath() {
    Searched.emplace_back("$PATH");
    append(Candidates, programsOnPath(Name));
  }

  /// The root is RootDepth folders above a candidate, and holds Landmark.
  Compiler result(int RootDepth, const std::string &Landmark) const {
    Compiler Found = {"", "", Searched};
    for (const std::string &Candidate : Candidates) {
      if (isImpostor(Candidate))
        continue;
      if (Found.Path.empty())
        Found.Path = Candidate;
      // A wrapper script has no SDK around it; a later candidate may.
      std::string Root = realPath(Candidate);
      for (int Level = 0; Level < RootDepth; ++Level)
        Root = parentOf(Root);
      if (Found.Root.empty() && exists(pathIn(Root, Landmark)))
        Found.Root = Root;
    }
    return Found;
  }

private:
  /// gpucc's toolkit, MetaX's cu-bridge and ccache all install an "nvcc".
  bool isImpostor(const std::string &Program) const {
    constexpr size_t ScriptBytes = 4096;
    const std::string Real = realPath(Program);
    if (isGpucc(Real) || matchesAny(fileName(Real), "ccache|sccache"))
      return true;
    if (Name != "nvcc")
      return false;
    const std::string Start = readFile(Real, ScriptBytes).value_or("");
    return fileName(Real) == "cucc" || contains(Real, "/cu-bridge/") ||
           (Start.starts_with("#!") &&
            (contains(Start, "/cucc") || contains(Start, " cucc") ||
             contains(Start, "CUCC_PATH")));
  }

  std::string Name;
  Words Candidates, Searched;
};

Compiler searchForNvcc() {
  Search Places("nvcc");
  Places.onPath();
  Places.inVariable("CUDA_PATH", "bin");
  Places.inVariable("CUDA_HOME", "bin");
  Places.inFolder(systemPath("/usr/local/cuda/bin"));
  Places.inFolder(systemPath("/opt/cuda/bin"));
  return Places.result(2, "include/cuda_runtime.h");
}

Compiler searchForMxcc() {
  Search Places("mxcc");
  Places.inVariable("MACA_CLANG_PATH", "");
  for (const char *Variable : {"MACA_PATH", "MACA_HOME", "MACA_ROOT"})
    Places.inVariable(Variable, "mxgpu_llvm/bin");
  Places.onPath();
  Places.inFolder(systemPath("/opt/maca/mxgpu_llvm/bin"));
  return Places.result(3, "mxgpu_llvm");
}

/// Empty if the node can be opened.
std::string nodeProblem(const std::string &Node) {
  if (!exists(systemPath(Node)))
    return Node + " does not exist";
  if (access(systemPath(Node).c_str(), R_OK | W_OK) != 0)
    return Node + " is not readable and writable for this user";
  return "";
}

/// Drivers read the list up to its first invalid entry. Count is 0 if unknown.
std::string visibilityProblem(const char *Variable, size_t Count) {
  const char *Value = std::getenv(Variable);
  if (!Value)
    return "";
  const std::string_view List = Value;
  const std::string_view First = List.substr(0, List.find(','));
  auto Index = parseNumber(First);
  if (Index ? !Count || *Index < Count : matchesAny(First, "GPU-*|MIG-*"))
    return "";
  return concat(Variable, "=", List, " hides it");
}

Gpu verdict(const std::string &Node, const char *Variable, size_t Count) {
  std::string Problem = nodeProblem(Node);
  if (Problem.empty())
    Problem = visibilityProblem(Variable, Count);
  return {Problem.empty(), Problem.empty() ? Node + " is usable" : Problem};
}

/// Under WSL, /dev/dxg stands for a GPU of any make. A container has NVIDIA's
/// driver in other places than the distribution around it.
bool hasNvidiaDriverForWsl() {
  if (exists(systemPath("/usr/lib/wsl/lib/libcuda.so.1")))
    return true;
  if (!exists(systemPath("/dev/dxg")) || exists(systemPath("/dev/nvidiactl")))
    return false;
  const std::string Drivers = systemPath("/usr/lib/wsl/drivers/");
  for (const std::string &Name : namesIn(Drivers))
    if (Name.starts_with("nv") && exists(Drivers + Name + "/libcuda.so.1.1"))
      return true;
  return exists(systemPath("/usr/lib/x86_64-linux-gnu/libcuda.so.1")) ||
         exists(systemPath("/usr/lib/aarch64-linux-gnu/libcuda.so.1")) ||
         exists(systemPath("/usr/lib64/libcuda.so.1"));
}

Gpu findNvidiaGpu() {
  constexpr const char *Variable = "CUDA_VISIBLE_DEVICES";
  if (hasNvidiaDriverForWsl())
    return verdict("/dev/dxg", Variable, 0);
  size_t Count = 0;
  for (std::string_view Name : namesIn(systemPath("/dev")))
    Count += Name.starts_with("nvidia") &&
             parseNumber(Name.substr(std::string_view("nvidia").size()));
  Gpu Found = verdict("/dev/nvidiactl", Variable, Count);
  if (Found.Usable && !Count)
    return {false, "there is no /dev/nvidiaN beside /dev/nvidiactl"};
  return Found;
}

Choice chooseAutomatically() {
  Choice Result;
  Words Findings;
  for (Backend Vendor : {Backend::Nvcc, Backend::Mxcc}) {
    const Gpu Device = findGpu(Vendor);
    if (!Device.Usable) {
      Findings.push_back(
          concat("no ", vendorName(Vendor), " GPU: ", Device.Finding));
      continue;
    }
    const Compiler &Found = findCompiler(Vendor);
    if (!Found.Path.empty())
      return {Vendor, Found,
              concat(Device.Finding, ", and ", Found.Path, " is installed")};
    Findings.push_back(concat("the ", vendorName(Vendor), " GPU has no ",
                              backendName(Vendor)));
    Result.Warning =
        concat(Findings.back(), " (looked in ", join(Found.Searched, ", "),
               "); building for the CPU. --backend=cpu silences this");
  }
  Result.Reason = join(Findings, "; ");
  return Result;
}

} // namespace

std::string_view backendName(Backend Which) {
  constexpr std::string_view Names[] = {"cpu", "nvcc", "mxcc", "nvcc+cpu"};
  return Names[static_cast<int>(Which)];
}

std::string_view vendorName(Backend Vendor) {
  return Vendor == Backend::Nvcc ? "NVIDIA" : "MetaX";
}

std::string systemPath(const std::string &Absolute) {
  return environmentValue("GPUCC_SYSROOT") + Absolute;
}

bool isGpucc(const std::string &Program) {
  return fileName(realPath(Program)) == "gpucc" ||
         isSameFile(Program, ownPath());
}

const Compiler &findCompiler(Backend Vendor) {
  if (Vendor == Backend::Nvcc) {
    static const Compiler Nvcc = searchForNvcc();
    return Nvcc;
  }
  static const Compiler Mxcc = searchForMxcc();
  return Mxcc;
}

Gpu findGpu(Backend Vendor) {
  return Vendor == Backend::Nvcc
             ? findNvidiaGpu()
             : verdict("/dev/mxcd", "MACA_VISIBLE_DEVICES", 0);
}

Compiler findFortranCompiler() {
  Compiler Found;
  for (const char *Name : {"nvfortran", "pgfortran", "pgf95", "pgf90"}) {
    Search Places(Name);
    Places.onPath();
    Places.inVariable("NVHPC_ROOT", "compilers/bin");
    Found = Places.result(2, "bin");
    if (!Found.Path.empty())
      break;
  }
  return Found;
}

std::string detectMacaFamily(const std::string &Root) {
  const std::string Program = pathIn(Root, "bin/macainfo");
  if (Root.empty() || !isProgram(Program))
    return "";
  for (const std::string &Line : split(outputOf({Program}), '\n'))
    if (Words Fields = split(Line, ' '); Fields.size() == 2 &&
                                         Fields[0] == "Name:" &&
                                         !macaFamily(Fields[1]).empty())
      return macaFamily(Fields[1]);
  return "";
}

std::string requestedBackend(const std::string &Given) {
  return Given.empty() ? environmentValue("GPUCC_BACKEND") : Given;
}

Choice chooseBackend(const std::string &Given) {
  const std::string Name = requestedBackend(Given);
  if (Name.empty() || Name == "auto")
    return chooseAutomatically();
  const std::string Reason =
      concat(Given.empty() ? "GPUCC_BACKEND=" : "--backend=", Name);
  if (Name == backendName(Backend::Cpu))
    return {.Reason = Reason};
  for (Backend Named : {Backend::Nvcc, Backend::Mxcc, Backend::Dual}) {
    if (Name != backendName(Named))
      continue;
    const Backend Vendor = Named == Backend::Dual ? Backend::Nvcc : Named;
    const Compiler &Found = findCompiler(Vendor);
    if (Found.Path.empty())
      fail(Reason, ", but ", vendorName(Vendor), "'s ", backendName(Vendor),
           " is not installed; looked in ", join(Found.Searched, ", "));
    return {Named, Found, Reason};
  }
  fail(Reason, " names no back end; use auto, cpu, nvcc, mxcc or nvcc+cpu");
}

} // namespace gpucc::driver
