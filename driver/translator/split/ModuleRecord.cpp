#include "split/ModuleRecord.h"

#include "DeviceModule.h"
#include "gpucc/module_image.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Code reaches the variables by 32-bit offsets.
constexpr uint64_t MaxVariableBytes = 1536 << 20;

/// On the handle of a kernel: that kernel's symbol. Objects store it.
constexpr StringLiteral HandleAttribute = "gpucc-handle-of";

/// As if host code used everything.
HostSymbols everySymbolOf(const Unit &Source) {
  HostSymbols All;
  for (const auto &[Name, Kernel] : Source.Kernels)
    All.Stubs[Kernel.Key] = nullptr;
  for (const auto &[Name, Variable] : Source.Variables)
    if (isDeviceMemory(Variable.Where))
      All.Shadows[Variable.Key] = nullptr;
  return All;
}

void describeKernels(Module &Device, const Unit &Source,
                     const DeviceSymbols &Defined) {
  StringMap<Function *> ByCode;
  for (Function &F : Device)
    ByCode[F.getFnAttribute(attr::Kernel).getValueAsString()] = &F;
  StringMap<StringRef> ByKey;
  for (const auto &[Name, Kernel] : Source.Kernels)
    ByKey[Kernel.Key] = Name;
  for (const DeviceSymbols::Kernel &Kernel : Defined.Kernels) {
    const StringRef Name = ByKey[Kernel.Info.Key];
    SmallVector<std::string> Parameters;
    for (auto [Offset, Size] : Kernel.Info.Parameters)
      Parameters.push_back(utostr(Offset) + "," + utostr(Size));
    ByCode[Kernel.CodeSymbol]->addFnAttr(attr::Symbol, Name);
    ByCode[Kernel.CodeSymbol]->addFnAttr(attr::Parameters,
                                         join(Parameters, ";"));
    if (!Kernel.HandleSymbol.empty())
      Device.getNamedGlobal(Kernel.HandleSymbol)
          ->addAttribute(HandleAttribute, Name);
  }
}

uint32_t numberIn(StringRef Text) {
  uint32_t Number = 0;
  to_integer(Text, Number);
  return Number;
}

DeviceSymbols::Kernel kernelOf(const Function &Entry) {
  auto Read = [&](StringRef Name) {
    return Entry.getFnAttribute(Name).getValueAsString();
  };
  DeviceSymbols::Kernel Kernel;
  Kernel.CodeSymbol = Read(attr::Kernel);
  Kernel.Info.Key = Read(attr::Symbol);
  Kernel.Info.DisplayName = Read(attr::DisplayName);
  Kernel.Info.ArgumentBytes = numberIn(Read(attr::ArgumentBytes));
  Kernel.Info.MaxThreads = numberIn(Read(attr::MaxThreads));
  for (StringRef Each : split(Read(attr::Parameters), ';'))
    if (auto [Offset, Size] = Each.split(','); !Each.empty())
      Kernel.Info.Parameters.push_back({numberIn(Offset), numberIn(Size)});
  if (const GlobalVariable *Handle =
          Entry.getParent()->getNamedGlobal(Kernel.Info.Key);
      Handle && Handle->isDeclaration())
    Kernel.HandleSymbol = Kernel.Info.Key;
  return Kernel;
}

DeviceSymbols::Variable variableOf(const GlobalVariable &Storage) {
  const std::string Name =
      Storage.getAttribute(attr::Symbol).getValueAsString().str();
  const bool IsConstant =
      Storage.getAttribute(attr::Space).getValueAsString() ==
      attr::ConstantSpace;
  const Residence Where = Storage.hasAttribute(attr::Managed)
                              ? Residence::Managed
                          : IsConstant ? Residence::Constant
                                       : Residence::Global;
  return {{Where, Name, Name},
          Storage.getName().str(),
          Storage.getDataLayout().getTypeAllocSize(Storage.getValueType())};
}

void removeAttribute(GlobalVariable &Variable, StringRef Name) {
  Variable.setAttributes(
      Variable.getAttributes().removeAttribute(Variable.getContext(), Name));
}

/// The loader runs no constructors, and --check adds one.
void defineEntry(Module &Compiled, Constant *Record) {
  IRBuilder<> B(Compiled.getContext());
  Function *Entry = Function::createWithDefaultAttr(
      FunctionType::get(B.getPtrTy(), false), Function::ExternalLinkage, 0,
      image::EntrySymbol, &Compiled);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Entry));
  if (GlobalVariable *All = Compiled.getNamedGlobal("llvm.global_ctors")) {
    for (Value *Row : All->getInitializer()->operands())
      B.CreateCall(cast<Function>(cast<Constant>(Row)->getOperand(1)));
    All->eraseFromParent();
  }
  B.CreateRet(Record);
}

} // namespace

void describeSymbols(Module &Device, const Unit &Source,
                     const DeviceSymbols &Defined) {
  describeKernels(Device, Source, Defined);
  for (const DeviceSymbols::Variable &Variable : Defined.Variables) {
    GlobalVariable &Storage = *Device.getNamedGlobal(Variable.Symbol);
    Storage.addAttribute(attr::Symbol,
                         StringRef(Variable.Symbol).rsplit(DeviceSuffix).first);
    if (Variable.Info.Where == Residence::Managed)
      Storage.addAttribute(attr::Managed);
  }
}

void nameHandlesAfterKernels(Module &Device) {
  for (GlobalVariable &Handle : Device.globals()) {
    const StringRef Name =
        Handle.getAttribute(HandleAttribute).getValueAsString();
    if (Name.empty())
      continue;
    if (Function *Body = Device.getFunction(Name))
      Body->setName(Name + ".body");
    Handle.setName(Name);
    removeAttribute(Handle, HandleAttribute);
  }
}

void forgetDescriptions(Module &Device) {
  for (Function &F : Device)
    for (StringRef Name : {attr::Symbol, attr::Parameters})
      F.removeFnAttr(Name);
  for (GlobalVariable &Variable : Device.globals())
    for (StringRef Name : {attr::Symbol, attr::Managed, HandleAttribute})
      removeAttribute(Variable, Name);
}

std::unique_ptr<Module> extractDeviceModule(const Unit &Source,
                                            StringRef FileTag,
                                            const TranslationOptions &Options) {
  std::unique_ptr<Module> Device = copyDeviceCode(Source, Options);
  if (errorsWereReported(*Source.Context))
    return nullptr;
  const DeviceSymbols Defined = finishDeviceCode(
      *Device, Source, everySymbolOf(Source), FileTag, Options);
  if (errorsWereReported(*Source.Context))
    return nullptr;
  describeSymbols(*Device, Source, Defined);
  for (Function &F : *Device)
    if (!Options.Relocatable && !F.isDeclaration() &&
        !F.hasFnAttribute(attr::Kernel))
      makeInternal(F);
  return Device;
}

DeviceSymbols symbolsOf(const Module &Device) {
  DeviceSymbols Symbols;
  for (const Function &F : Device)
    if (F.hasFnAttribute(attr::Kernel) && F.hasFnAttribute(attr::Symbol))
      Symbols.Kernels.push_back(kernelOf(F));
  for (const GlobalVariable &Variable : Device.globals())
    if (!Variable.isDeclaration() && Variable.hasAttribute(attr::Symbol))
      Symbols.Variables.push_back(variableOf(Variable));
  return Symbols;
}

void addModuleEntry(Module &Compiled, const DeviceSymbols &Symbols,
                    const DeviceOptions &Options) {
  LLVMContext &Context = Compiled.getContext();
  std::unique_ptr<Module> Records = createHostModule("records", Context);
  GlobalVariable *Record = describeDeviceCode(*Records, Symbols, Options);
  Record->setName("gpucc.module.record");
  makeHidden(*Record, GlobalValue::ExternalLinkage);
  if (Linker::linkModules(Compiled, std::move(Records)))
    return reportError(Context, "cannot describe the module");
  defineEntry(Compiled, Compiled.getNamedGlobal("gpucc.module.record"));

  uint64_t Bytes = 0;
  for (GlobalVariable &Variable : Compiled.globals()) {
    Variable.setCodeModel(CodeModel::Small);
    if (!Variable.isDeclaration())
      Bytes +=
          Compiled.getDataLayout().getTypeAllocSize(Variable.getValueType());
    else if (Variable.hasAttribute(attr::Space) && !Variable.use_empty())
      reportError(Context, "'" + Variable.getName().rsplit(DeviceSuffix).first +
                               "' is not defined in device code");
  }
  if (Bytes > MaxVariableBytes)
    reportError(Context, "the module's variables take " + Twine(Bytes) +
                             " bytes; the limit is " + Twine(MaxVariableBytes));
}

} // namespace gpucc
