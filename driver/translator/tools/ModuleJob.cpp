// Makes a module image of sources, of other images and of objects.
#include "frontend/Backend.h"
#include "frontend/Parse.h"
#include "frontend/Preamble.h"
#include "frontend/Resident.h"
#include "gpucc/kernel_cache.h"
#include "gpucc/module_image.h"
#include "kernel/Cache.h"
#include "nvvm/Importer.h"
#include "ptx/ForeignModule.h"
#include "ptx/ModuleReader.h"
#include "split/DeviceLink.h"
#include "split/ModuleRecord.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"
#include "support/Output.h"
#include "tools/Translation.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Returns a line for each of NVRTC's name expressions, and removes their
/// variables.
std::string takeLoweredNames(Unit &Source) {
  std::string Names;
  for (unsigned Index = 0;; ++Index) {
    GlobalVariable *Holder = Source.IR->getNamedGlobal(
        (image::NameExpressionPrefix + Twine(Index)).str());
    if (!Holder)
      return Names;
    const Value *Named = Holder->getInitializer()->stripPointerCasts();
    if (!isa<GlobalObject>(Named) ||
        (isa<Function>(Named) && !Source.kernelOf(Named)))
      reportError(*Source.Context,
                  "name expression " + Twine(Index + 1) +
                      " is not a kernel or the address of a device variable");
    Names += Named->getName().str() + "\n";
    Holder->eraseFromParent();
  }
}

/// NVRTC has no host side.
void removeHostSide(Unit &Source, const TranslationOptions &Options) {
  for (Function &F : *Source.IR)
    if (const FunctionInfo Info = Source.infoOf(F);
        Info.RunsOn == Side::Host && !Info.InSystemHeader && !F.isDeclaration())
      reportError(F, quotedName(F) +
                         " is a host function, and host functions are not "
                         "allowed here; mark it __device__, or compile with "
                         "-default-device");
  for (GlobalVariable &Variable : Source.IR->globals()) {
    auto Found = Source.Variables.find(Variable.getName());
    if (Options.DefaultDevice && Found != Source.Variables.end() &&
        Found->second.Where == Residence::Host && !Variable.isConstant()) {
      Found->second.Where = Residence::Global;
      Found->second.Key = Variable.getName();
    }
  }
}

/// Numba searches the text for the functions that it has to link.
std::string listImports(const Module &Device) {
  std::string Text;
  for (const Function &F : Device)
    if (F.hasFnAttribute(ImportedAttribute) ||
        F.hasFnAttribute(ptx::SuppliedAttribute))
      Text +=
          ("// .extern .func " + F.getName().split('\n').first + "();\n").str();
  return Text;
}

std::string listPlaces(const Module &Device) {
  std::string Text;
  for (const Function &F : Device)
    if (const DISubprogram *Place = F.getSubprogram();
        Place && F.hasFnAttribute(attr::Symbol))
      Text += formatv("\t{0}\t{1}:{2}\n",
                      F.getFnAttribute(attr::Symbol).getValueAsString(),
                      Place->getFilename(), Place->getLine());
  return Text;
}

class ModuleMaker {
public:
  explicit ModuleMaker(const TranslationOptions &Given) : Options(Given) {
    printDiagnosticsOf(Context);
    // No launch is in sight, so the build cannot know a block shape.
    if (Options.Device.VectorizeAt == "auto")
      Options.Device.VectorizeAt = "launch";
  }

  /// Takes the given source for a preamble.
  void expectPreamble() { Shared.emplace(Options); }

  std::optional<std::string> run() {
    if (!readInputs())
      return std::nullopt;
    std::unique_ptr<Module> Device =
        mergeWholeModules(Parts, Objects, Context, Options.Device);
    if (errorsWereReported(Context))
      return std::nullopt;
    Made.Architecture = Options.Device.Architecture;
    Made.Code = packDeviceModule(*Device, Options.Device);
    Made.Names += listPlaces(*Device);
    const DeviceSymbols Symbols = symbolsOf(*Device);
    const std::string Comments = commentsOn(Symbols) + listImports(*Device);
    if (!Options.Relocatable && !compile(*Device, Symbols))
      return std::nullopt;
    return image::encode(Made, Comments);
  }

private:
  bool readInputs() {
    if (Options.IsRunTimeSource)
      return addSource(Options.GivenFiles.front().second);
    for (const auto &[Name, Bytes] : Options.GivenFiles)
      if (!add({Bytes, Name}))
        return false;
    return !Options.GivenFiles.empty() ||
           all_of(Options.Inputs,
                  [&](StringRef Path) { return addFile(Path); });
  }

  bool addFile(StringRef Path) {
    auto Read = MemoryBuffer::getFile(Path);
    if (!Read) {
      printError("cannot read '" + Path + "': " + Read.getError().message());
      return false;
    }
    return add(*OnDisk.emplace_back(std::move(*Read)));
  }

  bool add(MemoryBufferRef Input) {
    const StringRef Bytes = Input.getBuffer(),
                    Name = Input.getBufferIdentifier();
    if (image::Reader Text(Bytes.data(), Bytes.size()); Text.skipMagic())
      return addImage(Text, Name);
    if (is_contained({file_magic::archive, file_magic::elf_relocatable},
                     identify_magic(Bytes))) {
      Objects.push_back(Input);
      return true;
    }
    if (is_contained({".ptx", ".ll", ".bc"}, sys::path::extension(Name))) {
      DeviceOptions Own = Options.Device;
      std::unique_ptr<Module> Device =
          Name.ends_with(".ptx") ? ptx::readModule(Input, Context, Own)
                                 : nvvm::importModule(Input, Context, Own);
      if (Device)
        addPart(packDeviceModule(*Device, Own), Name, Own.Architecture);
      return Device != nullptr;
    }
    if (Options.Inputs.size() == 1 && !OnDisk.empty() &&
        !is_contained({".cubin", ".fatbin"}, sys::path::extension(Name)))
      return addSource(Bytes);
    printError("'" + Name + "' holds no code that gpucc made");
    return false;
  }

  bool addImage(image::Reader &Text, StringRef Name) {
    std::string Problem;
    std::optional<image::Image> Read = Text.read(Problem);
    if (Read)
      addPart(std::move(Read->Code), Name, Read->Architecture);
    else
      printError("the image '" + Name + "' " + Problem);
    return Read.has_value();
  }

  bool addSource(StringRef Text) {
    std::optional<Invocation> Settings = configureClang(Options);
    std::optional<Unit> Source =
        Settings ? parseDeviceSide(*Settings, Shared ? &*Shared : nullptr)
                 : std::nullopt;
    if (!Source)
      return false;
    printDiagnosticsOf(*Source->Context, Settings->Warnings);
    if (Options.IsRunTimeSource) {
      Made.Names = takeLoweredNames(*Source);
      removeHostSide(*Source, Options);
    }
    const uint64_t Tag =
        image::checksumOf(Shared ? Shared->text() : Text.str());
    std::unique_ptr<Module> Device =
        extractDeviceModule(*Source, "." + std::to_string(Tag), Options);
    if (Device)
      addPart(packDeviceModule(*Device, Options.Device), Options.Inputs.front(),
              Options.Device.Architecture);
    return Device != nullptr;
  }

  void addPart(std::string Packed, StringRef Name, unsigned Architecture) {
    unsigned &Highest = Options.Device.Architecture;
    Highest = Parts.empty() ? Architecture : std::max(Highest, Architecture);
    Parts.push_back({Name.str(), std::move(Packed)});
  }

  bool compile(Module &Device, const DeviceSymbols &Symbols) {
    std::optional<Invocation> Settings = configureClang(Options);
    if (!Settings)
      return false;
    printDiagnosticsOf(Context, Settings->Warnings);
    if (!internalizeAndCompile(Device, Options))
      return false;
    addModuleEntry(Device, Symbols, Options.Device);
    if (!errorsWereReported(Context))
      Made.Object = makeObject(Device, *Settings).value_or("");
    return !Made.Object.empty();
  }

  /// CuPy makes the comments of an empty module part of its cache's keys.
  std::string commentsOn(const DeviceSymbols &Symbols) const {
    std::string Text = "// Code for the CPU, which only gpucc loads. Build " +
                       cache::compilerDigest(Options.Device.ToolkitRoot) +
                       "\n// .target sm_" + std::to_string(Made.Architecture) +
                       "\n";
    for (const DeviceSymbols::Kernel &Kernel : Symbols.Kernels)
      Text += "// .visible .entry " +
              StringRef(Kernel.Info.Key).split('\n').first.str() + "(\n";
    return Text;
  }

  TranslationOptions Options;
  LLVMContext Context;
  std::optional<Preamble> Shared;
  std::vector<std::unique_ptr<MemoryBuffer>> OnDisk;
  std::vector<PackedModule> Parts;
  std::vector<MemoryBufferRef> Objects;
  image::Image Made;
};

/// Returns them as they were packed, or nothing after an error.
std::optional<std::string> receiveFiles(TranslationOptions &Options) {
  std::string Request;
  if (Options.Inputs.front() == "-") {
    if (auto Read = MemoryBuffer::getSTDIN())
      Request = (*Read)->getBuffer();
    for (image::File &Each : image::unpack(Request))
      Options.GivenFiles.emplace_back(std::move(Each.Name),
                                      std::move(Each.Bytes));
  }
  if (Options.IsRunTimeSource && Options.GivenFiles.empty()) {
    printError("standard input holds no source");
    return std::nullopt;
  }
  if (Options.IsRunTimeSource)
    Options.Inputs = {Options.GivenFiles.front().first};
  return Request;
}

} // namespace

bool makeModule(const TranslationOptions &Given) {
  TranslationOptions Options = Given;
  const std::optional<std::string> Request = receiveFiles(Options);
  if (!Request)
    return false;
  std::optional<std::string> Image = ModuleMaker(Options).run();
  if (Image && !Options.CacheEntry.empty())
    storeInCache(Options.CacheFolder, Options.CacheEntry, {*Image, *Request});
  return Image && writeOutput(Options.Output,
                              [&](raw_ostream &File) { File << *Image; });
}

bool makeModulesWithPreamble(const TranslationOptions &Given) {
  TranslationOptions Options = Given;
  if (!receiveFiles(Options) || !Options.IsRunTimeSource)
    return false;
  becomeResident();
  ModuleMaker Maker(Options);
  Maker.expectPreamble();
  outs() << Maker.run().value_or("");
  outs().flush();
  // A fork has only this thread, and would copy the pages that it cleans up.
  std::_Exit(EXIT_SUCCESS);
}

} // namespace gpucc
