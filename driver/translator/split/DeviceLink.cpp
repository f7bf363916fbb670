#include "split/DeviceLink.h"

#include "DeviceModule.h"
#include "gpucc/sections.h"
#include "pipeline/DevicePipeline.h"
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"

#include "llvm/Linker/Linker.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Precedes each module in BitcodeSection, of which `ld -r` can make a series.
/// Users keep objects, so a change needs a new version and a reader for the
/// old.
struct EmbeddedHeader {
  static constexpr uint32_t GpuccMagic = 0x43555047, CurrentVersion = 1;
  /// DeviceOptions.def gives the other bits.
  enum Flag : uint32_t {
    HasKernelsOrVariables = 1 << 0,
    Fibers = 1 << 1,
    Vectors = 1 << 8,
    AllVectorCode = 1 << 9,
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

std::string pack(const Module &Device, uint32_t Flags, uint32_t WarpSize) {
  const std::string Bitcode = serialize(Device);
  const EmbeddedHeader Header = {EmbeddedHeader::GpuccMagic,
                                 EmbeddedHeader::CurrentVersion, Flags,
                                 WarpSize, Bitcode.size()};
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

/// The object itself defines the kernels and variables.
void reduceToExports(Module &Device) {
  for (GlobalVariable &Variable : Device.globals())
    if (isInterface(Variable)) {
      Variable.setInitializer(nullptr);
      Variable.setLinkage(GlobalValue::ExternalLinkage);
    }
  keepOnlyReachable(Device, [](const GlobalValue &Symbol) {
    return !Symbol.isDeclaration() && !Symbol.isDiscardableIfUnused() &&
           !isInterface(Symbol);
  });
}

class ModuleMerger {
public:
  /// An object that lacks the section, as older ones do, gives BitcodeSection.
  ModuleMerger(LLVMContext &Context, DeviceOptions &Options, StringRef Section)
      : Context(Context), Options(Options), PreferredSection(Section) {}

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

  void addSection(StringRef Bytes, StringRef File, bool InArchive) {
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
      adoptOptions(Header, File);
      if (std::unique_ptr<Module> Next = deserialize(
              {Bytes.take_front(Header.BitcodeBytes), File}, Context))
        Parts.push_back({std::move(Next), File.str(), InArchive,
                         Header.Flags & arithmeticFlags()});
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
    const size_t Before = Parts.size();
    for (StringRef Wanted : {PreferredSection, StringRef(BitcodeSection)})
      if (Parts.size() == Before && !errorsWereReported(Context))
        for (const object::SectionRef &Section : Object->sections())
          if (expectedToOptional(Section.getName()) == Wanted)
            addSection(expectedToOptional(Section.getContents()).value_or(""),
                       Input.getFileName(), InArchive);
  }

  void adoptOptions(const EmbeddedHeader &Header, StringRef File) {
    if (!Parts.empty() && Header.WarpSize != Options.WarpSize)
      reportError(Context, "'" + File + "' was compiled for warps of " +
                               Twine(Header.WarpSize) +
                               " threads, and earlier files for " +
                               Twine(Options.WarpSize));
    Options.WarpSize = Header.WarpSize;
    if (Header.Flags & EmbeddedHeader::HasKernelsOrVariables)
      adoptSwitches(Header.Flags, Options);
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
  StringRef PreferredSection;
  std::vector<Part> Parts;
  std::unique_ptr<Module> Merged;
};

} // namespace

void internalizeDeviceModule(Module &Device) {
  keepOnlyReachable(Device, isInterface);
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
                       const DeviceOptions &Options) {
  std::string Packed;
  if (isSelfContained(Device)) {
    std::unique_ptr<Module> Exports = CloneModule(Device);
    reduceToExports(*Exports);
    if (Exports->empty())
      return;
    Packed = pack(*Exports, flagsOf(Options), Options.WarpSize);
  } else {
    Packed = packDeviceModule(Device, Options);
  }
  embedBufferInModule(Host, {Packed, ""}, BitcodeSection);
}

void embedWholeModule(Module &Host, const Module &Device,
                      const DeviceOptions &Options) {
  if (!Device.empty() || !Device.global_empty())
    embedBufferInModule(Host, {packDeviceModule(Device, Options), ""},
                        WholeModuleSection);
}

std::string packDeviceModule(const Module &Device,
                             const DeviceOptions &Options) {
  return pack(Device, flagsOf(Options) | EmbeddedHeader::HasKernelsOrVariables,
              Options.WarpSize);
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
  ModuleMerger Merger(Context, Options, BitcodeSection);
  Merger.add(Contents);
  return Merger.merge();
}

std::unique_ptr<Module> mergeWholeModules(ArrayRef<PackedModule> Packed,
                                          ArrayRef<MemoryBufferRef> Files,
                                          LLVMContext &Context,
                                          DeviceOptions &Options) {
  ModuleMerger Merger(Context, Options, WholeModuleSection);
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
