// Gives the device copy of a file its interface: an entry for each kernel that
// reads the argument buffer, and named storage for each variable.
#include "DeviceModule.h"
#include "split/Launches.h"
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

/// An inlined function keeps its line table only if the caller has one.
void describeEntry(Function &Entry, const Function &Body, IRBuilderBase &B) {
  DISubprogram *Original = Body.getSubprogram();
  if (!Original)
    return;
  DIBuilder Debug(*Entry.getParent(), true, Original->getUnit());
  DISubprogram *Own = Debug.createFunction(
      Original->getFile(), Entry.getName(), "", Original->getFile(),
      Original->getLine(),
      Debug.createSubroutineType(Debug.getOrCreateTypeArray({})),
      Original->getLine(), DINode::FlagArtificial,
      DISubprogram::SPFlagDefinition);
  Debug.finalizeSubprogram(Own);
  Entry.setSubprogram(Own);
  B.SetCurrentDebugLocation(
      DILocation::get(B.getContext(), Original->getLine(), 0, Own));
}

bool holdsPointerAt(Type *Ty, uint64_t Bytes, const DataLayout &DL) {
  APInt Offset(64, Bytes);
  while (DL.getGEPIndexForOffset(Ty, Offset))
    ;
  return Ty->isPointerTy() && Offset.isZero();
}

/// AArch64 passes a small structure as integers, which the kernel stores into
/// its variable. Reading the pointers among them as such keeps them traceable.
Value *readWords(IRBuilderBase &B, Argument &Parameter, Value *Address,
                 Align Alignment) {
  const auto *Store = Parameter.hasOneUse()
                          ? dyn_cast<StoreInst>(Parameter.user_back())
                          : nullptr;
  const auto *Variable =
      Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
  Value *Words = PoisonValue::get(Parameter.getType());
  for (unsigned Index = 0; Index < Words->getType()->getArrayNumElements();
       ++Index) {
    const uint64_t Offset = Index * sizeof(uint64_t);
    const bool IsPointer =
        Variable && holdsPointerAt(Variable->getAllocatedType(), Offset,
                                   Variable->getDataLayout());
    Value *Word = B.CreateAlignedLoad(
        IsPointer ? cast<Type>(B.getPtrTy()) : B.getInt64Ty(),
        B.CreateInBoundsPtrAdd(Address, B.getInt64(Offset)),
        commonAlignment(Alignment, Offset));
    Words = B.CreateInsertValue(
        Words, B.CreateBitOrPointerCast(Word, B.getInt64Ty()), Index);
  }
  return Words;
}

Value *readArgument(IRBuilderBase &B, Value *Buffer, const KernelInfo &Kernel,
                    const ArgumentPiece &Piece, Argument &Parameter) {
  Value *Address = B.CreateInBoundsPtrAdd(Buffer, B.getInt64(Piece.Offset));
  Align Alignment =
      commonAlignment(Align(Kernel.ArgumentAlignment), Piece.Offset);
  Type *Ty = Parameter.getType();
  if (Piece.Kind == ArgumentPiece::Value && Ty->isIntegerTy(1))
    return B.CreateIsNotNull(
        B.CreateAlignedLoad(B.getInt8Ty(), Address, Alignment));
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isIntegerTy(64))
    return readWords(B, Parameter, Address, Alignment);
  if (Piece.Kind == ArgumentPiece::Value)
    return B.CreateAlignedLoad(Ty, Address, Alignment);

  Type *Stored = Parameter.hasByValAttr()
                     ? Parameter.getParamByValType()
                     : ArrayType::get(B.getInt8Ty(), Piece.Size);
  Parameter.removeAttr(Attribute::ByVal);
  Parameter.removeAttr(Attribute::Alignment);
  if (Piece.Kind == ArgumentPiece::InPlace) {
    Parameter.removeAttr(Attribute::DeadOnReturn);
    return Address;
  }
  Parameter.addAttr(Attribute::DeadOnReturn);
  AllocaInst *Copy = B.CreateAlloca(Stored);
  Copy->setAlignment(Alignment);
  B.CreateMemCpy(Copy, Alignment, Address, Alignment, Piece.Size);
  return Copy;
}

/// Only the entry knows the argument buffer, so a kernel that asks for an
/// address in it is inlined there.
void resolveArgumentAddresses(CallInst &CallOfBody) {
  Function &Entry = *CallOfBody.getFunction(),
           &Body = *CallOfBody.getCalledFunction();
  Function *Marker = Entry.getParent()->getFunction(ArgumentAddressMarker);
  if (!Marker || !Marker->isUsedInBasicBlock(&Body.getEntryBlock()))
    return;
  InlineFunctionInfo Unused;
  InlineFunction(CallOfBody, Unused);
  Body.eraseFromParent();
  for (Instruction *Call : instructionsUsing(*Marker))
    if (Call->getFunction() == &Entry) {
      Call->replaceAllUsesWith(IRBuilder<>(Call).CreateInBoundsPtrAdd(
          Entry.getArg(0), Call->getOperand(0)));
      Call->eraseFromParent();
    }
}

Function *createEntry(Function &Body, const KernelInfo &Kernel, bool Debug) {
  IRBuilder<> B(Body.getContext());
  Function *Entry = Function::createWithDefaultAttr(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
      Function::ExternalLinkage, 0, "", Body.getParent());
  // A breakpoint on the kernel would cover all that demangles to its name.
  Entry->setName((Debug ? "start." : "") + Body.getName() + ".kernel");
  Entry->setVisibility(GlobalValue::HiddenVisibility);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Entry));
  describeEntry(*Entry, Body, B);
  SmallVector<Value *> Arguments;
  for (auto [Piece, Parameter] : zip_equal(Kernel.Pieces, Body.args()))
    Arguments.push_back(
        readArgument(B, Entry->getArg(0), Kernel, Piece, Parameter));
  CallInst *Call = B.CreateCall(&Body, Arguments);
  B.CreateRetVoid();

  makeInternal(Body);
  Body.removeFnAttr(Attribute::NoInline);
  resolveArgumentAddresses(*Call);
  Entry->addFnAttr(attr::DisplayName, Kernel.DisplayName);
  Entry->addFnAttr(attr::ArgumentBytes, utostr(Kernel.ArgumentBytes));
  if (Kernel.MaxThreads)
    Entry->addFnAttr(attr::MaxThreads, utostr(Kernel.MaxThreads));
  if (const auto &Dims = Kernel.ClusterDims)
    Entry->addFnAttr(attr::ClusterDims, utostr(Dims->X) + "," +
                                            utostr(Dims->Y) + "," +
                                            utostr(Dims->Z));
  return Entry;
}

class DeviceInterface {
public:
  DeviceInterface(Module &Device, const Unit &Source, const HostSymbols &Used,
                  StringRef FileTag, const TranslationOptions &Options)
      : Device(Device), Source(Source), Used(Used), FileTag(FileTag),
        Options(Options) {}

  DeviceSymbols run() {
    keepOnlyReachable(
        Device, [&](const GlobalValue &Symbol) { return isNeeded(Symbol); });
    for (Function *F : functionsThatLaunch(Device))
      for (const Launch &Each : launchesIn(*F, Source))
        lowerLaunch(Each);
    for (GlobalVariable &Variable : Device.globals())
      defineVariable(Variable);
    if (ConstantBytes > MaxConstantBytes)
      reportError(Device.getContext(),
                  "'" + Device.getSourceFileName() + "' uses " +
                      Twine(ConstantBytes) +
                      " bytes of __constant__ memory; the limit is " +
                      Twine(MaxConstantBytes));
    for (Function *F : SmallVector<Function *>(make_pointer_range(Device))) {
      if (const KernelInfo *Kernel = Source.kernelOf(F))
        defineKernel(*F, *Kernel);
      else
        linkOrImportFunction(*F);
    }
    return std::move(Result);
  }

private:
  bool isNeeded(const GlobalValue &Symbol) const {
    if (Symbol.isDeclarationForLinker())
      return false;
    if (const KernelInfo *Kernel = Source.kernelOf(&Symbol))
      return Used.Stubs.contains(Kernel->Key);
    const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
    if (Variable && Used.Shadows.contains(Source.infoOf(*Variable).Key))
      return true;
    return Options.Relocatable && !Symbol.isDiscardableIfUnused();
  }

  /// One call takes the place of both the configuration and the stub.
  void lowerLaunch(const Launch &Each) {
    Value *Callee = Each.Call->getCalledOperand();
    const KernelInfo *Kernel = Source.kernelOf(Callee);
    if (!Kernel)
      return reportError(*Each.Call, "a launch through a function pointer is "
                                     "not supported in device code");
    if (!Options.Relocatable && Options.Language == Dialect::Cuda)
      reportError(*Each.Call, "a launch from device code needs -rdc=true");
    IRBuilder<> B(Each.Call);
    SmallVector<Value *> Arguments(Each.Configuration->args());
    Arguments.push_back(Callee);
    Arguments.push_back(
        packArguments(B, *Kernel, SmallVector<Value *>(Each.Call->args())));
    callByName(B, "__gpucc_service_launch_kernel", B.getVoidTy(), Arguments);
    Each.Call->eraseFromParent();
    Each.Configuration->replaceAllUsesWith(
        Constant::getNullValue(Each.Configuration->getType()));
    Each.Configuration->eraseFromParent();
  }

  /// Anywhere but in its entry, a kernel's address is that of its host stub.
  void replaceByHandle(Function &Kernel, const std::string &Handle) {
    auto *Stub =
        new GlobalVariable(Device, Type::getInt8Ty(Device.getContext()), true,
                           GlobalValue::ExternalLinkage, nullptr);
    Stub->addAttribute(attr::Space, attr::GlobalSpace);
    Kernel.replaceAllUsesWith(Stub);
    if (Kernel.getName() == Handle)
      Kernel.eraseFromParent();
    Stub->setName(Handle);
  }

  void defineKernel(Function &Body, const KernelInfo &Kernel) {
    if (Body.isDeclarationForLinker())
      return replaceByHandle(Body, Body.getName().str());
    if (Kernel.ArgumentBytes > MaxArgumentBytes)
      reportError(Body, "the parameters of '" + Kernel.DisplayName + "' take " +
                            Twine(Kernel.ArgumentBytes) +
                            " bytes; the limit is " + Twine(MaxArgumentBytes));
    DeviceSymbols::Kernel &Record = Result.Kernels.emplace_back();
    Record.Info = Kernel;
    Record.CodeSymbol = Kernel.Key + ".code" + FileTag;
    std::string Shapes = Used.BlockShapes.lookup(Kernel.Key);
    if (!Body.use_empty()) {
      Record.HandleSymbol = Kernel.Key + ".handle" + FileTag;
      replaceByHandle(Body, Record.HandleSymbol);
      if (!StringRef(Shapes).ends_with("?"))
        Shapes += Shapes.empty() ? "?" : ";?";
    }
    Function *Entry = createEntry(Body, Kernel, Options.Device.Debug);
    Entry->setName(Entry->getName() + FileTag);
    Entry->addFnAttr(attr::Kernel, Record.CodeSymbol);
    Entry->addFnAttr(attr::BlockShapes, Shapes);
  }

  void linkOrImportFunction(Function &F) const {
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::LinkOnceODRLinkage);
    FunctionInfo Info = Source.infoOf(F);
    if (F.isDeclaration() && !Info.Provided &&
        is_contained({Side::Device, Side::Both}, Info.RunsOn))
      F.addFnAttr(ImportedAttribute);
  }

  void defineVariable(GlobalVariable &Variable) {
    if (Variable.hasAvailableExternallyLinkage())
      Variable.setLinkage(GlobalValue::LinkOnceODRLinkage);
    if (!Source.Variables.contains(Variable.getName())) {
      if (Variable.isDeclaration() && Variable.getName().starts_with("_ZT"))
        Variable.addAttribute(ImportedAttribute);
      return;
    }
    VariableInfo Info = Source.infoOf(Variable);
    if (isShared(Info.Where))
      return Variable.addAttribute(attr::Space, Info.Where == Residence::Shared
                                                    ? attr::SharedSpace
                                                    : attr::DynamicSharedSpace);
    if (Info.Where == Residence::Host)
      return;
    // Without -rdc, nvcc takes an extern declaration for a definition.
    if (Variable.isDeclaration() &&
        (!Options.Relocatable || !isDeviceMemory(Info.Where))) {
      Variable.setInitializer(Constant::getNullValue(Variable.getValueType()));
      makeInternal(Variable);
    }
    if (isDeviceMemory(Info.Where) || !Variable.isConstant())
      defineStorage(Variable, Info);
  }

  void defineStorage(GlobalVariable &Variable, const VariableInfo &Info) {
    bool IsConstant = Info.Where == Residence::Constant;
    Variable.addAttribute(attr::Space,
                          IsConstant ? attr::ConstantSpace : attr::GlobalSpace);
    Variable.setName(Variable.getName() + DeviceSuffix +
                     (Variable.hasLocalLinkage() ? FileTag : ""));
    makeHidden(Variable, Variable.isWeakForLinker()
                             ? GlobalValue::WeakODRLinkage
                             : GlobalValue::ExternalLinkage);
    if (Variable.isDeclaration())
      return Variable.addAttribute(ImportedAttribute);
    // cudaMemcpyToSymbol may write even a const variable.
    if (Used.Shadows.contains(Info.Key))
      Variable.setConstant(false);
    uint64_t Size =
        Device.getDataLayout().getTypeAllocSize(Variable.getValueType());
    ConstantBytes += IsConstant ? Size : 0;
    Result.Variables.push_back({Info, Variable.getName().str(), Size});
  }

  Module &Device;
  const Unit &Source;
  const HostSymbols &Used;
  std::string FileTag;
  const TranslationOptions &Options;
  DeviceSymbols Result;
  uint64_t ConstantBytes = 0;
};

} // namespace

DeviceSymbols finishDeviceCode(Module &Device, const Unit &Source,
                               const HostSymbols &Used, StringRef FileTag,
                               const TranslationOptions &Options) {
  return DeviceInterface(Device, Source, Used, FileTag, Options).run();
}

} // namespace gpucc
