#include "split/DeviceLink.h"

#include "DeviceModule.h"
#include "gpucc/sections.h"
#include "pipeline/DevicePipeline.h"
#include "split/ModuleRecord.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"

#include "llvm/Linker/Linker.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Precedes each module in an image or a section, of which `ld -r` can make a
/// series. Users keep objects, so a change needs a new version and a reader for
/// the old.
struct EmbeddedHeader {
  static constexpr uint32_t GpuccMagic = 0x43555047;
  /// Version 2 brought the last two flags, and handles that are yet to be
  /// named. Images need neither.
  static constexpr uint32_t ImageVersion = 1, CurrentVersion = 2;
  /// DeviceOptions.def gives the other bits.
  enum Flag : uint32_t {
    HasKernelsOrVariables = 1 << 0,
    Fibers = 1 << 1,
    Vectors = 1 << 8,
    AllVectorCode = 1 << 9,
    /// The object has compiled the kernels and variables, so a program's device
    /// link takes only the rest.
    IsCompiled = 1 << 10,
    /// In BitcodeSection: the module also stands for one in WholeModuleSection.
    ServesImages = 1 << 11,
  };

  uint32_t Magic, Version;
  uint32_t Flags, WarpSize;
  uint64_t BitcodeBytes;
};

constexpr std::pair<uint32_t, bool DeviceOptions::*> Switches[] = {
#define OPTION(Type, Member, Default, Flag, Help)
#define SWITCH(Member, Flag, Bit, Help) {Bit, &DeviceOptions::Member},
#include "DeviceOptions.def"
};

uint32_t flagsOf(const DeviceOptions &Options) {
  uint32_t Flags = 0;
  for (auto [Bit, Member] : Switches)
    if (Options.*Member)
      Flags |= Bit;
  if (Options.Mode == "fiber")
    Flags |= EmbeddedHeader::Fibers;
  if (Options.Mode == "vector")
    Flags |= EmbeddedHeader::Vectors;
  if (Options.VectorizeAt == "build")
    Flags |= EmbeddedHeader::AllVectorCode;
  return Flags;
}

std::string pack(const Module &Device, const DeviceOptions &Options,
                 uint32_t Version, uint32_t Flags = 0) {
  const std::string Bitcode = serialize(Device);
  const EmbeddedHeader Header = {
      EmbeddedHeader::GpuccMagic, Version,
      flagsOf(Options) | EmbeddedHeader::HasKernelsOrVariables | Flags,
      Options.WarpSize, Bitcode.size()};
  return std::string(reinterpret_cast<const char *>(&Header), sizeof Header) +
         Bitcode;
}

/// The switches that each file keeps for itself.
uint32_t arithmeticFlags() {
  return flagsOf({.NoFusion = true, .FlushSubnormals = true, .FastMath = true});
}

void adoptArithmetic(uint32_t Flags, DeviceOptions &Options) {
  for (auto [Bit, Member] : Switches)
    if (Bit & arithmeticFlags())
      Options.*Member = Flags & Bit;
}

/// What one file asks for holds for all.
void adoptSwitches(uint32_t Flags, DeviceOptions &Options) {
  for (auto [Bit, Member] : Switches)
    Options.*Member |= (Flags & Bit & ~arithmeticFlags()) != 0;
  if (Flags & EmbeddedHeader::Fibers)
    Options.Mode = "fiber";
  if (Flags & EmbeddedHeader::Vectors && Options.Mode.empty())
    Options.Mode = "vector";
  if (Flags & EmbeddedHeader::AllVectorCode)
    Options.VectorizeAt = "build";
}

/// A kernel, or a variable whose storage the host registers.
bool isInterface(const GlobalValue &Symbol) {
  if (const auto *F = dyn_cast<Function>(&Symbol))
    return F->hasFnAttribute(attr::Kernel);
  const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
  return Variable && !Variable->isDeclaration() &&
         is_contained({attr::GlobalSpace, attr::ConstantSpace},
                      Variable->getAttribute(attr::Space).getValueAsString());
}

bool isImported(const GlobalValue *Symbol) {
  if (const auto *F = dyn_cast<Function>(Symbol))
    return F->hasFnAttribute(ImportedAttribute);
  const auto *Variable = dyn_cast<GlobalVariable>(Symbol);
  return Variable && Variable->hasAttribute(ImportedAttribute);
}

/// What other files may use, apart from kernels and variables.
bool isExport(const GlobalValue &Symbol) {
  return !Symbol.isDeclaration() && !Symbol.isDiscardableIfUnused() &&
         !isInterface(Symbol);
}

bool exportsFunctions(const Module &Device) {
  return any_of(reachableSymbols(Device, isExport, std::not_fn(isInterface)),
                IsaPred<Function>);
}

/// The object itself defines the kernels and variables.
void reduceToExports(Module &Device) {
  for (GlobalVariable &Variable : Device.globals())
    if (isInterface(Variable)) {
      Variable.setInitializer(nullptr);
      Variable.setLinkage(GlobalValue::ExternalLinkage);
    }
  keepOnlyReachable(Device, isExport);
}

class ModuleMerger {
public:
  enum Product { Program, Image };

  ModuleMerger(LLVMContext &Context, DeviceOptions &Options, Product Goal)
      : Context(Context), Options(Options), Goal(Goal) {}

  /// Like the host linker, reads all objects before the archives, whose members
  /// yield to an earlier definition.
  void add(ArrayRef<MemoryBufferRef> Files) {
    SmallVector<std::unique_ptr<object::Binary>> Archives;
    for (MemoryBufferRef File : Files) {
      // Linker scripts and the like are for the host linker to judge.
      std::optional Input = expectedToOptional(object::createBinary(File));
      if (Input && (*Input)->isArchive())
        Archives.push_back(std::move(*Input));
      else if (Input)
        addObject(**Input, false);
    }
    for (auto &Input : Archives) {
      Error Failure = Error::success();
      for (const object::Archive::Child &Member :
           cast<object::Archive>(*Input).children(Failure))
        if (std::optional Object = expectedToOptional(Member.getAsBinary()))
          addObject(**Object, true);
      if (Failure)
        reportError(Context, "cannot read '" + Input->getFileName() +
                                 "': " + toString(std::move(Failure)));
    }
  }

  /// Skips the modules that lack one of the wanted flags.
  void addSection(StringRef Bytes, StringRef File, bool InArchive,
                  uint32_t Wanted = 0) {
    while (!Bytes.empty() && !errorsWereReported(Context)) {
      EmbeddedHeader Header = {};
      std::memcpy(&Header, Bytes.data(), std::min(sizeof Header, Bytes.size()));
      Bytes = Bytes.substr(sizeof Header);
      if (Header.Magic != EmbeddedHeader::GpuccMagic ||
          Header.BitcodeBytes > Bytes.size())
        return reportError(Context,
                           "the device code in '" + File + "' is damaged");
      if (Header.Version > EmbeddedHeader::CurrentVersion)
        return reportError(Context, "'" + File + "' comes from a newer gpucc");
      if ((Header.Flags & Wanted) == Wanted)
        addPart(Header, {Bytes.take_front(Header.BitcodeBytes), File},
                InArchive);
      Bytes = Bytes.substr(Header.BitcodeBytes);
    }
  }

  std::unique_ptr<Module> merge() {
    bool AreAlike = all_equal(
        map_range(Parts, [](const Part &Each) { return Each.Arithmetic; }));
    for (Part &Each : Parts) {
      adoptArithmetic(Each.Arithmetic, Options);
      if (!AreAlike)
        applyArithmeticOptions(*Each.Code, Options);
      link(std::move(Each.Code), Each.File, Each.InArchive);
    }
    if (!AreAlike)
      adoptArithmetic(0, Options);
    return Merged ? std::move(Merged)
                  : createHostModule("device link", Context);
  }

private:
  struct Part {
    std::unique_ptr<Module> Code;
    std::string File;
    bool InArchive;
    uint32_t Arithmetic;
  };

  void addObject(const object::Binary &Input, bool InArchive) {
    const auto *Object = dyn_cast<object::ObjectFile>(&Input);
    if (!Object || !Object->isRelocatableObject())
      return;
    auto AddSections = [&](StringRef Name, uint32_t Wanted) {
      for (const object::SectionRef &Section : Object->sections())
        if (expectedToOptional(Section.getName()) == Name)
          addSection(expectedToOptional(Section.getContents()).value_or(""),
                     Input.getFileName(), InArchive, Wanted);
    };
    const size_t Before = Parts.size();
    if (Goal == Image)
      AddSections(WholeModuleSection, 0);
    // The oldest objects have neither that section nor this flag.
    AddSections(BitcodeSection,
                Parts.size() > Before ? EmbeddedHeader::ServesImages : 0U);
  }

  void addPart(const EmbeddedHeader &Header, MemoryBufferRef Bitcode,
               bool InArchive) {
    const StringRef File = Bitcode.getBufferIdentifier();
    if (!Parts.empty() && Header.WarpSize != Options.WarpSize)
      reportError(Context, "'" + File + "' was compiled for warps of " +
                               Twine(Header.WarpSize) +
                               " threads, and earlier files for " +
                               Twine(Options.WarpSize));
    Options.WarpSize = Header.WarpSize;
    std::unique_ptr<Module> Code = deserialize(Bitcode, Context);
    if (!Code)
      return;
    if (Goal == Image)
      nameHandlesAfterKernels(*Code);
    if (Goal == Program && Header.Flags & EmbeddedHeader::IsCompiled)
      reduceToExports(*Code);
    else if (Header.Flags & EmbeddedHeader::HasKernelsOrVariables)
      adoptSwitches(Header.Flags, Options);
    Parts.push_back({std::move(Code), File.str(), InArchive,
                     Header.Flags & arithmeticFlags()});
  }

  void link(std::unique_ptr<Module> Next, StringRef File, bool InArchive) {
    if (!Merged) {
      Merged = std::move(Next);
      return;
    }
    for (GlobalObject &Symbol : Next->global_objects()) {
      GlobalValue *Earlier = Merged->getNamedValue(Symbol.getName());
      if (!Earlier || !isStrongExport(*Earlier) || !isStrongExport(Symbol))
        continue;
      if (!InArchive)
        return reportError(Context, "'" + File + "' defines " +
                                        quotedName(Symbol) +
                                        " in device code a second time");
      Symbol.setLinkage(GlobalValue::WeakAnyLinkage);
    }
    if (Linker::linkModules(*Merged, std::move(Next)))
      reportError(Context, "cannot link the device code of '" + File + "'");
  }

  static bool isStrongExport(const GlobalValue &Symbol) {
    return Symbol.hasExternalLinkage() && !Symbol.isDeclaration();
  }

  LLVMContext &Context;
  DeviceOptions &Options;
  Product Goal;
  std::vector<Part> Parts;
  std::unique_ptr<Module> Merged;
};

} // namespace

void internalizeDeviceModule(Module &Device) {
  keepOnlyReachable(Device, isInterface);
  forgetDescriptions(Device);
  for (GlobalVariable &Variable : Device.globals())
    placeApartIfLarge(Variable);
  for (GlobalValue &Symbol : Device.global_values()) {
    if (isInterface(Symbol) || Symbol.isDeclaration())
      continue;
    if (!Symbol.hasPrivateLinkage()) {
      Symbol.setLinkage(GlobalValue::InternalLinkage);
      Symbol.setName(Symbol.getName() + DeviceSuffix);
    }
  }
}

bool isSelfContained(const Module &Device) {
  return none_of(reachableSymbols(Device, isInterface,
                                  [](const GlobalValue &) { return true; }),
                 isImported);
}

void embedDeviceModule(Module &Host, const Module &Device,
                       const DeviceOptions &Options, bool AlsoForImages) {
  uint32_t Flags = AlsoForImages ? EmbeddedHeader::ServesImages : 0U;
  if (isSelfContained(Device))
    Flags |= EmbeddedHeader::IsCompiled;
  if (!(Flags & EmbeddedHeader::IsCompiled) || exportsFunctions(Device))
    embedBufferInModule(
        Host,
        {pack(Device, Options, EmbeddedHeader::CurrentVersion, Flags), ""},
        BitcodeSection);
  else if (AlsoForImages)
    embedForImages(Host, Device, Options);
}

void embedForImages(Module &Host, const Module &Device,
                    const DeviceOptions &Options) {
  if (!Device.empty() || !Device.global_empty())
    embedBufferInModule(
        Host, {pack(Device, Options, EmbeddedHeader::CurrentVersion), ""},
        WholeModuleSection);
}

std::string packDeviceModule(const Module &Device,
                             const DeviceOptions &Options) {
  return pack(Device, Options, EmbeddedHeader::ImageVersion);
}

std::unique_ptr<Module> mergeEmbeddedModules(ArrayRef<std::string> Files,
                                             LLVMContext &Context,
                                             DeviceOptions &Options) {
  SmallVector<std::unique_ptr<MemoryBuffer>> Buffers;
  SmallVector<MemoryBufferRef> Contents;
  for (const std::string &File : Files)
    if (auto Read = MemoryBuffer::getFile(File, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false))
      Contents.push_back(*Buffers.emplace_back(std::move(*Read)));
  ModuleMerger Merger(Context, Options, ModuleMerger::Program);
  Merger.add(Contents);
  return Merger.merge();
}

std::unique_ptr<Module> mergeWholeModules(ArrayRef<PackedModule> Packed,
                                          ArrayRef<MemoryBufferRef> Files,
                                          LLVMContext &Context,
                                          DeviceOptions &Options) {
  ModuleMerger Merger(Context, Options, ModuleMerger::Image);
  for (const auto &[File, Bytes] : Packed)
    Merger.addSection(Bytes, File, /*InArchive=*/false);
  Merger.add(Files);
  return Merger.merge();
}

void markAsLinked(Module &Compiled) {
  for (GlobalVariable &Variable : Compiled.globals())
    if (Variable.hasExternalLinkage() && !Variable.isDeclaration())
      Variable.setLinkage(GlobalValue::WeakAnyLinkage);
  embedBufferInModule(Compiled, {"gpucc", ""}, DeviceLinkSection);
}

} // namespace gpucc
