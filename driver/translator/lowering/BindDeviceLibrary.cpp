#include "lowering/BindDeviceLibrary.h"

#include "lowering/SubnormalDoubles.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral LibdevicePrefix = "__nv_";

/// What nvcc replaces with __NAME under --use_fast_math.
constexpr StringLiteral HaveFastForms[] = {
    "sinf",   "cosf", "tanf",   "sincosf", "logf",  "log2f",
    "log10f", "expf", "exp10f", "powf",    "tanhf", "fdividef"};

/// The instruction for the C function of this name, without its suffix.
Intrinsic::ID instructionFor(StringRef Stem) {
  return StringSwitch<Intrinsic::ID>(Stem)
      .Case("sqrt", Intrinsic::sqrt)
      .Case("fabs", Intrinsic::fabs)
      .Case("copysign", Intrinsic::copysign)
      .Case("fma", Intrinsic::fma)
      .Case("floor", Intrinsic::floor)
      .Case("ceil", Intrinsic::ceil)
      .Case("trunc", Intrinsic::trunc)
      .Case("round", Intrinsic::round)
      .Cases({"rint", "nearbyint"}, Intrinsic::roundeven)
      // Unlike minnum and maxnum, these order -0 below +0 as the GPU does.
      .Cases({"fmin", "minnum"}, Intrinsic::minimumnum)
      .Cases({"fmax", "maxnum"}, Intrinsic::maximumnum)
      .Default(Intrinsic::not_intrinsic);
}

/// A function of NVIDIA's libdevice has the name of a C function or of an
/// intrinsic, without the latter's underscores.
std::string translateLibdeviceName(StringRef Stem) {
  if (Stem.consume_front("fast_"))
    return ("__" + Stem).str();
  return StringSwitch<StringRef>(Stem)
      .Cases({"isnand", "isinfd", "signbitd"}, Stem.drop_back())
      .Case("isfinited", "finite")
      .Default(Stem)
      .str();
}

/// The C function that F stands for.
std::string nameInC(const Function &F) {
  if (!F.isIntrinsic()) {
    StringRef Name = F.getName();
    if (Name.consume_front(LibdevicePrefix))
      return translateLibdeviceName(Name);
    Name.consume_front(DeviceLibraryPrefix);
    return Name.str();
  }
  Type *Operand = F.arg_empty() ? nullptr : F.getArg(0)->getType();
  if (!Operand || !(Operand->isFloatTy() || Operand->isDoubleTy()))
    return "";
  StringRef Stem = Intrinsic::getBaseName(F.getIntrinsicID()).split('.').second;
  return (Stem + (Operand->isFloatTy() ? "f" : "")).str();
}

void replaceDeclaration(Function &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

bool bindToInstruction(Function &F, StringRef Name) {
  Type *Result = F.getReturnType();
  if (!(Result->isFloatTy() ? Name.consume_back("f") : Result->isDoubleTy()))
    return false;
  const Intrinsic::ID Id = instructionFor(Name);
  if (!Id || Id == F.getIntrinsicID() ||
      Intrinsic::getType(F.getContext(), Id, Result) != F.getFunctionType())
    return false;
  Function *Instruction =
      Intrinsic::getOrInsertDeclaration(F.getParent(), Id, Result);
  if (!F.hasAddressTaken()) {
    replaceDeclaration(F, Instruction);
    return true;
  }
  // An intrinsic has no address.
  F.setName(DeviceLibraryPrefix + F.getName());
  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Arguments(make_pointer_range(F.args()));
  Builder.CreateRet(Builder.CreateCall(Instruction, Arguments));
  F.setLinkage(GlobalValue::InternalLinkage);
  return true;
}

/// An intrinsic returns in a structure what the C function stores through
/// pointers.
void passResultsThroughPointers(CallInst &Call, FunctionCallee Callee) {
  auto *Results = cast<StructType>(Call.getType());
  const bool ReturnsFirst =
      !Callee.getFunctionType()->getReturnType()->isVoidTy();
  IRBuilder<> Builder(&*Call.getFunction()->getEntryBlock().begin());
  Value *Storage = Builder.CreateAlloca(Results);

  Builder.SetInsertPoint(&Call);
  SmallVector<Value *> Arguments(Call.args());
  for (unsigned I = ReturnsFirst; I < Results->getNumElements(); ++I)
    Arguments.push_back(Builder.CreateStructGEP(Results, Storage, I));
  Value *Returned = Builder.CreateCall(Callee, Arguments);
  if (ReturnsFirst)
    Builder.CreateStore(Returned, Storage);
  Call.replaceAllUsesWith(Builder.CreateLoad(Results, Storage));
  Call.eraseFromParent();
}

void bindToLibrary(Function &F, const Function &Definition) {
  const bool ReturnsSeveral =
      F.isIntrinsic() && F.getReturnType()->isStructTy();
  if (!ReturnsSeveral && F.getFunctionType() != Definition.getFunctionType())
    return; // The program's own function, from another file.
  FunctionCallee Callee = F.getParent()->getOrInsertFunction(
      Definition.getName(), Definition.getFunctionType());
  if (Callee.getCallee() == &F)
    return;
  for (User *Use : make_early_inc_range(F.users())) {
    auto *Call = dyn_cast<CallInst>(Use);
    if (ReturnsSeveral)
      passResultsThroughPointers(*Call, Callee);
    else if (Call && Call->getCalledOperand() == &F)
      Call->setAttributes(
          Definition.getAttributes().removeFnAttributes(F.getContext()));
  }
  replaceDeclaration(F, Callee.getCallee());
}

void turnRemaindersIntoCalls(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Type *Real = I.getType();
    if (I.getOpcode() != Instruction::FRem ||
        !(Real->isFloatTy() || Real->isDoubleTy()))
      continue;
    FunctionCallee Callee = F.getParent()->getOrInsertFunction(
        Real->isFloatTy() ? "fmodf" : "fmod", Real, Real, Real);
    I.replaceAllUsesWith(
        IRBuilder<>(&I).CreateCall(Callee, {I.getOperand(0), I.getOperand(1)}));
    I.eraseFromParent();
  }
}

/// Function bodies are read only when they are linked.
std::unique_ptr<Module> openLibrary(const Module &Device, StringRef Root) {
  const std::string Path = (Root + "/lib64/gpucc-device.bc").str();
  SMDiagnostic Failure;
  auto Library = getLazyIRFileModule(Path, Failure, Device.getContext());
  if (!Library)
    reportFatalUsageError("cannot read the device library " + Twine(Path) +
                          ": " + Failure.getMessage());
  Library->setTargetTriple(Device.getTargetTriple());
  Library->setDataLayout(Device.getDataLayout());
  while (!Library->named_metadata_empty())
    Library->eraseNamedMetadata(&*Library->named_metadata_begin());
  return Library;
}

const Function *findIn(const Module &Library, const Twine &Name) {
  return Library.getFunction((DeviceLibraryPrefix + Name).str());
}

/// Links the definitions that Device declares, and all that they use.
void link(Module &Device, std::unique_ptr<Module> Library,
          const DeviceOptions &Options) {
  for (Function &F : *Library) {
    if (awaitsContraction(F, Options))
      F.deleteBody();
    // The kernel that a function is inlined into decides the processor.
    for (StringRef Key : {"target-cpu", "target-features", "tune-cpu",
                          "min-legal-vector-width"})
      F.removeFnAttr(Key);
    F.setComdat(nullptr);
  }
  Linker::linkModules(Device, std::move(Library), Linker::LinkOnlyNeeded,
                      [](Module &Merged, const StringSet<> &Linked) {
                        for (StringRef Name : Linked.keys()) {
                          Merged.getNamedValue(Name)->setLinkage(
                              GlobalValue::InternalLinkage);
                          if (Function *F = Merged.getFunction(Name))
                            exemptWorkingDoubles(*F);
                        }
                      });
}

} // namespace

bool awaitsContraction(const Function &F, const DeviceOptions &Options) {
  StringRef Name = F.getName();
  if (Options.NoFusion || Options.Debug ||
      !Name.consume_front(DeviceLibraryPrefix))
    return false;
  const auto [Operation, Format] = Name.rsplit('_');
  // Before sm_90, bfloat16 adds and multiplies with an fma of its own each.
  return is_contained({"__add", "__sub", "__mul"}, Operation) &&
         (Format.starts_with("f16") ||
          (Format.starts_with("bf16") && Options.target().contractsBfloat16()));
}

void linkDeviceLibrary(Module &Device, const DeviceOptions &Options) {
  link(Device, openLibrary(Device, Options.ToolkitRoot), Options);
}

StringMap<FunctionType *> findLibdeviceTypes(const Module &Device,
                                             const DeviceOptions &Options) {
  LLVMContext &Context = Device.getContext();
  StringMap<FunctionType *> Types;
  std::unique_ptr<Module> Library;
  for (const Function &F : Device) {
    if (!F.isDeclaration() || !F.getName().starts_with(LibdevicePrefix))
      continue;
    const std::string Name = nameInC(F);
    StringRef Stem = Name;
    Type *Real = Stem.consume_back("f") ? Type::getFloatTy(Context)
                                        : Type::getDoubleTy(Context);
    if (const Intrinsic::ID Id = instructionFor(Stem)) {
      Types[F.getName()] = Intrinsic::getType(Context, Id, Real);
      continue;
    }
    if (!Library)
      Library = openLibrary(Device, Options.ToolkitRoot);
    for (const char *Prefix : {"__", ""})
      if (const Function *Definition = findIn(*Library, Prefix + Name))
        Types[F.getName()] = Definition->getFunctionType();
  }
  return Types;
}

void bindDeviceLibrary(Module &Device, const DeviceOptions &Options) {
  for (Function &F : Device)
    turnRemaindersIntoCalls(F);

  std::unique_ptr<Module> Library;
  for (Function *F : SmallVector<Function *>(make_pointer_range(Device))) {
    if (!F->isDeclaration() || F->use_empty() || awaitsContraction(*F, Options))
      continue;
    std::string Name = nameInC(*F);
    const bool IsPrimitive = StringRef(Name).starts_with("__gpucc_");
    if (Name.empty() || IsPrimitive || bindToInstruction(*F, Name))
      continue;
    if (!Library)
      Library = openLibrary(Device, Options.ToolkitRoot);
    if (F->getName().starts_with(LibdevicePrefix)
            ? !findIn(*Library, Name)
            : Options.FastMath && is_contained(HaveFastForms, Name))
      Name.insert(0, "__");
    if (Options.Check && findIn(*Library, Name + "_checked"))
      Name += "_checked";
    if (const Function *Definition = findIn(*Library, Name))
      bindToLibrary(*F, *Definition);
  }
  if (Library)
    link(Device, std::move(Library), Options);
}

} // namespace gpucc
