#include "toolchains/CpuLink.h"

#include "options/Architectures.h"
#include "options/Libraries.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/CommonSteps.h"
#include "toolchains/Dual.h"
#include "toolchains/Toolkit.h"
#include "toolchains/Translator.h"

namespace gpucc::driver {
namespace {

/// The name of a library that the line gives by its path in NVIDIA's toolkit,
/// if gpucc has one in its place.
std::string replacedLibrary(const std::string &Path) {
  const std::string Name = libraryNameOf(Path);
  const bool IsOurs = exists(pathIn(parentOf(Path), "libgpucc_runtime.a"));
  return isToolkitLibrary(Name) && !isNvidiaOnlyLibrary(Name) && !IsOurs &&
                 exists(pathIn(parentOf(Path), "libcudadevrt.a"))
             ? Name
             : "";
}

bool needsToolkitAtRunTime(const Request &Line) {
  for (const std::string &Name : Line.items(OptionId::Library))
    if (isToolkitLibrary(cudaLibraryName(Name)))
      return true;
  for (const Input &File : Line.inputs())
    if (!replacedLibrary(File.Path).empty())
      return true;
  // A GPU program may open libcuda.so.1 by name. And an installed toolkit has
  // its own TBB, to which only GPU code would lead.
  return !Line.isHostLine() || isFolder(toolkitPath("lib64/private"));
}

} // namespace

void addDeviceLink(const Request &Line, Plan &Result, const Words &Files,
                   const std::string &Output) {
  Words Command =
      translatorCommand(Line, "link", architectureToTranslate(Line));
  const std::string Written =
      Files.empty() ? Output : cpuSideOutput(Line, Result, Output);
  append(Command, {"-o", Written});
  // Build tools ask for a device link whether or not any file needs one.
  append(Command,
         Files.empty() ? Words{toolkitPath("lib64/libcudadevrt.a")} : Files);
  Result.Steps.push_back({Command, {Written}});
  if (Written != Output)
    addGpuDeviceLink(Line, Result, Files, Output);
}

void addImageLink(const Request &Line, Plan &Result, const Words &Objects,
                  const LinkInputs &Inputs) {
  Words Command =
      translatorCommand(Line, "module", architectureToTranslate(Line));
  append(Command, {"-o", Line.outputPath()});
  append(Command, Objects);
  for (const std::string &Library : Inputs.Relocatable)
    if (!hasWord(Objects, Library))
      Command.push_back(Library);
  Result.Steps.push_back({Command, {Line.outputPath()}});
}

Words addImplicitDeviceLink(const Request &Line, Plan &Result,
                            const LinkInputs &Inputs) {
  if (Inputs.Relocatable.empty() || Inputs.DeviceLinked ||
      Line.has(OptionId::NoDeviceLink))
    return {};
  const std::string Object = intermediateObject(
      Line, Result, withoutSuffix(Line.outputPath()) + "_dlink.o");
  addDeviceLink(Line, Result, Inputs.Relocatable, Object);
  return {Object};
}

Words addBridge(const Request &Line, Plan &Result, const LinkInputs &Inputs,
                const Words &Compiled) {
  if (!Inputs.HasRenamedCalls &&
      (Inputs.Files.empty() || !Line.hasInput(InputKind::Cuda)))
    return {};
  const std::string Object = pathIn(Result.Scratch, "bridge_.o");
  Words Command = translatorAction("bridge");
  append(Command, {"-o", Object});
  for (const std::string &Path : Compiled)
    if (!hasWord(Inputs.Files, Path))
      Command.push_back(Path);
  append(Command, Inputs.Files);
  Result.Steps.push_back({Command, {Object}});
  return {Object};
}

std::string toolkitRootFor(const Request &Line) {
  return isDual(Line) ? dualToolkitRoot() : toolkitRoot();
}

std::string toolkitLibraryOption(const Request &Line) {
  return concat("-L", toolkitRootFor(Line), "/lib64");
}

Words libraryOptions(const Request &Line, const std::string &Name) {
  if (isMacaRuntimeLibrary(Name))
    return {};
  // Through its usual name, a math library would be recorded by its full path.
  const std::string Cuda = cudaLibraryName(Name);
  const std::string File =
      "libgpucc_" + Cuda.substr(0, Cuda.rfind("_static")) + ".so.1";
  if (isToolkitLibrary(Cuda) && isRegularFile(toolkitPath("lib64/" + File)))
    return {isDual(Line) ? "-l" + Cuda : "-l:" + File};
  if (matchesAny(Cuda, "nccl|nccl_static"))
    fail("this gpucc has no library '", Name,
         "': add the package gpucc-nccl, or build gpucc with Gloo (Debian's "
         "libgloo-dev)");
  return {"-l" + Cuda};
}

Words linkerInput(const Request &Line, const std::string &Path) {
  const std::string Name = replacedLibrary(Path);
  return Name.empty() ? Words{Path} : libraryOptions(Line, Name);
}

Words linkOperands(const Request &Line, const Words &Objects) {
  Words Operands;
  auto NextObject = Objects.begin();
  for (const Argument &Each : Line.arguments())
    if (Each.Kind == ArgumentKind::Input)
      append(Operands, linkerInput(Line, *NextObject++));
    else if (Each.Spelling.front().starts_with("-Wl,"))
      append(Operands, Each.Spelling);
    else if (Each.is(OptionId::LibraryPath))
      append(Operands, Line.respell(Each, "-L"));
  for (const std::string &Word : Line.items(OptionId::LinkerOptions))
    append(Operands, {"-Xlinker", Word});
  for (const std::string &Name : Line.items(OptionId::Library))
    append(Operands, libraryOptions(Line, Name));
  return Operands;
}

void warnOfNvidiaLibraries(const Request &Line) {
  Words Names = Line.items(OptionId::Library);
  for (const Input &File : Line.inputs())
    Names.push_back(libraryNameOf(File.Path));
  for (const std::string &Name : Names)
    if (isNvidiaOnlyLibrary(Name))
      warn("gpucc has no library '", Name,
           "', and NVIDIA's cannot work with code that is built for the CPU");
}

Words leadingLinkOptions(const Request &Line) {
  Words Options = {toolkitLibraryOption(Line)};
  if (needsToolkitAtRunTime(Line))
    append(Options,
           {"-Xlinker", "-rpath", "-Xlinker", toolkitRootFor(Line) + "/lib64"});
  return Options;
}

Words runtimeLinkOptions(const Request &Line) {
  const std::string Kind = Line.value(OptionId::Runtime);
  if (Kind == "none")
    return {};
  if (Kind == "shared")
    return {"-lcudadevrt", "-lcudart"};
  return {"-lcudadevrt", "-lcudart_static", "-lrt", "-lpthread", "-ldl"};
}

} // namespace gpucc::driver
