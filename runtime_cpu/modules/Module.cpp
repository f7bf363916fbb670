#include "modules/Module.h"

#include "execution/Profile.h"
#include "modules/Images.h"
#include "state/Architecture.h"
#include "state/Kernels.h"
#include "state/Variables.h"
#include "streams/Scheduler.h"
#include "streams/Workers.h"
#include "support/ProcessorLevel.h"
#include "versions/LoadedObject.h"

#include <algorithm>
#include <cstring>

using namespace gpucc;
using namespace gpucc::runtime;

static auto &modulesByRecord() {
  return immortal<std::map<const gpucc::abi::Module *, LoadedModule *>>();
}

CUmod_st::CUmod_st(const gpucc::abi::Module &Record, Mapping Memory)
    : Record(Record), Memory(std::move(Memory)) {
  modulesByRecord()[&Record] = this;
  if (this->Memory.size() == 0)
    return;
  addKernels(Record);
  addVariables(Record);
}

CUmod_st::~CUmod_st() {
  modulesByRecord().erase(&Record);
  References.clear();
  if (Memory.size() == 0)
    return;
  removeKernels(Record);
  removeVariables(Record);
  // The checker goes on taking these addresses for the module's constants.
  if (check::isChecking())
    immortal<std::vector<Mapping>>().push_back(std::move(Memory));
}

template <class T>
static const T &findByName(std::span<const T> Among, const char *T::*NameOf,
                           const char *Name) {
  require(Name && *Name);
  auto Found = std::ranges::find_if(Among, [&](const T &Each) {
    return std::strcmp(Each.*NameOf, Name) == 0;
  });
  require(Found != Among.end(), cudaErrorSymbolNotFound);
  return *Found;
}

const gpucc::abi::Kernel &CUmod_st::kernelNamed(const char *Name) const {
  return findByName(kernels(), &gpucc::abi::Kernel::MangledName, Name);
}

const gpucc::abi::Variable &CUmod_st::variableNamed(const char *Name) const {
  for (const gpucc::abi::Kernel &Each : kernels())
    require(std::strcmp(Each.MangledName, &required(Name)) != 0);
  // That of a static variable outside namespaces.
  const std::string Mangled =
      "_ZL" + std::to_string(std::strlen(&required(Name))) + Name;
  for (const auto &Each : std::span(Record.Variables, Record.VariableCount))
    if (Each.Name == Mangled)
      return Each;
  return findByName({Record.Variables, Record.VariableCount},
                    &gpucc::abi::Variable::Name, Name);
}

namespace gpucc::runtime {

static std::string placeOf(const abi::Kernel &Kernel,
                           const std::string &Names) {
  const std::string Start = std::string("\t") + Kernel.MangledName + '\t';
  const size_t Found = Names.find(Start), Begin = Found + Start.size();
  return Found == std::string::npos
             ? ""
             : Names.substr(Begin, Names.find('\n', Begin) - Begin);
}

/// Null if this processor cannot run the code.
static std::shared_ptr<LoadedModule> mapImage(const image::Image &Image,
                                              const JitOptions &Options) {
  if (!acceptsCodeFor(Image.Architecture))
    Options.fail(cudaErrorInvalidPtx,
                 "gpucc: error: cannot load a module: it is for sm_" +
                     std::to_string(Image.Architecture) +
                     ", but the device is an sm_" +
                     std::to_string(architecture().Capability) +
                     "; GPUCC_ARCH presents a newer one\n");
  LoadedObject Loaded = loadObject(Image.Object, image::EntrySymbol, {});
  const abi::Module *Record =
      Loaded.Entry ? reinterpret_cast<const abi::Module *(*)()>(Loaded.Entry)()
                   : nullptr;
  if (Record && Record->AbiVersion > abi::Version)
    Loaded.Failure = "it comes from a newer gpucc than the program";
  if (!Record || !Loaded.Failure.empty())
    Options.fail(cudaErrorInvalidKernelImage,
                 "gpucc: error: cannot load a module: " + Loaded.Failure +
                     "\n");
  for (const abi::Kernel &Each :
       std::span(Record->Kernels, Record->KernelCount)) {
    if (Each.Code->RequiredCpu > levelOfThisCpu())
      return nullptr;
    if (isProfiling())
      recordPlace(Each, placeOf(Each, Image.Names));
  }
  return std::make_shared<LoadedModule>(*Record, std::move(Loaded.Memory));
}

LoadedModule &loadModule(const void *Image, size_t Size,
                         const JitOptions &Options) {
  const ModuleInput Given = readModuleInput(Image, Size, Options);
  auto CompileAndMap = [&](std::vector<std::string> Flags) {
    if (settings().ChecksAllModules)
      Flags.emplace_back("--check");
    const std::string Text = compileImage({Given.asFile("module")}, Flags,
                                          cudaErrorInvalidPtx, Options);
    return mapImage(readModuleInput(Text.data(), Text.size(), Options)
                        .Image.value_or(image::Image()),
                    Options);
  };
  const bool IsReady = Given.Image && !Given.Image->Object.empty() &&
                       !settings().ChecksAllModules;
  if (IsReady)
    Options.reportSuccess("");
  std::shared_ptr<LoadedModule> Loaded =
      IsReady ? mapImage(*Given.Image, Options) : CompileAndMap({});
  if (!Loaded)
    Loaded = CompileAndMap({"--cpu", nameOf(levelOfThisCpu())});
  require(Loaded != nullptr, cudaErrorNoKernelImageForDevice);
  return *Modules::add(std::move(Loaded));
}

void unloadModule(const LoadedModule *Handle) {
  require(Modules::get(Handle).Memory.size() != 0, cudaErrorNotPermitted);
  waitForAllDevices();
  showDeviceOutput();
  Modules::remove(Handle);
}

LoadedModule &moduleOfKernel(const void *Handle) {
  const abi::Module &Record = *findKernel(Handle)->Module;
  if (auto Found = modulesByRecord().find(&Record);
      Found != modulesByRecord().end())
    return *Found->second;
  return *Modules::add(std::make_shared<LoadedModule>(Record, Mapping()));
}

} // namespace gpucc::runtime
