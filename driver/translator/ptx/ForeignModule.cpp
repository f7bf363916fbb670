#include "ptx/ForeignModule.h"

#include "DeviceModule.h"
#include "gpucc/abi.h"
#include "lowering/BindDeviceLibrary.h"
#include "ptx/ForeignCalls.h"
#include "support/Calls.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr uint64_t MaxThreads = abi::MaxThreadsPerBlock;

/// A function that a GPU's driver supplies.
struct RuntimeFunction {
  StringLiteral Name;
  /// The result and the parameters: void, pointer, int or long.
  StringLiteral Types;
  /// The primitive that it is, if the lowering does not know it by its name.
  StringLiteral Primitive = "";
};

constexpr RuntimeFunction RuntimeFunctions[] = {
    {"vprintf", "ipp", "__gpucc_printf"},
    {"malloc", "pl"},
    {"free", "vp"},
    {"__assertfail", "vppipl"},
    {"__assert_fail", "vppip"},
    {"memcpy", "pppl"},
    {"memset", "ppil"},
    {"clock", "l"},
    {"_Znwm", "pl"},
    {"_Znam", "pl"},
    {"_ZdlPv", "vp"},
    {"_ZdaPv", "vp"},
    {"_ZdlPvm", "vpl"},
    {"_ZdaPvm", "vpl"},
    {"_ZnwmRKSt9nothrow_t", "plp"},
    {"_ZnamRKSt9nothrow_t", "plp"},
    {"_ZnwmSt11align_val_t", "pll"},
    {"_ZnamSt11align_val_t", "pll"},
    {"_ZdlPvSt11align_val_t", "vpl"},
    {"_ZdaPvSt11align_val_t", "vpl"},
    {"_ZdlPvmSt11align_val_t", "vpll"},
    {"_ZdaPvmSt11align_val_t", "vpll"}};

FunctionType *typeSpelled(StringRef Letters, LLVMContext &Context) {
  IRBuilder<> B(Context);
  SmallVector<Type *> Types;
  for (char Letter : Letters)
    Types.push_back(Letter == 'v'   ? B.getVoidTy()
                    : Letter == 'p' ? static_cast<Type *>(B.getPtrTy())
                                    : B.getIntNTy(Letter == 'l' ? 64 : 32));
  return FunctionType::get(Types[0], ArrayRef(Types).drop_front(), false);
}

void redeclare(Function &Old, FunctionType *Type, const std::string &Name) {
  if (Old.getFunctionType() == Type && Old.getName() == Name)
    return;
  Old.setName("");
  auto &New = *cast<Function>(
      Old.getParent()->getOrInsertFunction(Name, Type).getCallee());
  for (User *U : make_early_inc_range(Old.users()))
    if (auto *Call = dyn_cast<CallInst>(U);
        Call && Call->getCalledOperand() == &Old)
      adaptCall(*Call, New);
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
}

/// Numba synchronises a grid through two functions of the device runtime. The
/// handle that one returns only names the grid.
bool defineGridFunction(Function &F) {
  const bool Waits = F.getName() == "cudaCGSynchronize";
  if (!Waits && F.getName() != "cudaCGGetIntrinsicHandle")
    return false;
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  if (Waits)
    callByName(B, "__gpucc_grid_sync", B.getVoidTy());
  Type *Result = F.getReturnType();
  B.CreateRet(Result->isVoidTy() ? nullptr : Constant::getNullValue(Result));
  F.setLinkage(GlobalValue::WeakODRLinkage);
  F.addFnAttr(SuppliedAttribute);
  return true;
}

/// Without ABI tags, in which Numba encodes all of its options.
std::string displayNameOf(StringRef Symbol) {
  std::string Name = demangle(Symbol);
  for (size_t Tag = Name.find("[abi:"); Tag != std::string::npos;
       Tag = Name.find("[abi:"))
    Name.erase(Tag, StringRef(Name).substr(Tag).split(']').first.size() + 1);
  return Name;
}

std::string spell(const Extents &Shape) {
  return join(map_range(Shape, [](unsigned Each) { return utostr(Each); }),
              ",");
}

uint64_t volumeOf(const Extents &Shape) {
  return uint64_t{Shape[0]} * Shape[1] * Shape[2];
}

void describeLaunches(Function &Kernel, const LaunchBounds &Bounds) {
  if (const std::optional<Extents> &Most =
          Bounds.Threads ? Bounds.Threads : Bounds.MaxThreads)
    Kernel.addFnAttr(attr::MaxThreads,
                     utostr(std::min(volumeOf(*Most), MaxThreads)));
  Kernel.addFnAttr(attr::BlockShapes,
                   Bounds.Threads && volumeOf(*Bounds.Threads) <= MaxThreads
                       ? spell(*Bounds.Threads)
                       : "?");
  if (Bounds.Cluster)
    Kernel.addFnAttr(attr::ClusterDims, spell(*Bounds.Cluster));
}

} // namespace

StringRef textOf(MemoryBufferRef Input) {
  StringRef Text = Input.getBuffer().rtrim('\0');
  Text.consume_front("\xef\xbb\xbf");
  return Text;
}

void retargetToHost(Module &Device) {
  Device.setTargetTriple(hostTriple());
  Device.setDataLayout(Device.getTargetTriple().computeDataLayout());
  if (Device.getPICLevel() == PICLevel::NotPIC)
    Device.setPICLevel(PICLevel::BigPIC);
}

void ArgumentLayout::add(uint64_t Size, Align Alignment) {
  Offsets.push_back(alignTo(Bytes, Alignment));
  Sizes.push_back(Size);
  Bytes = Offsets.back() + Size;
}

Function *createKernel(Module &Device, StringRef Name, bool IsWeak,
                       const ArgumentLayout &Arguments,
                       const LaunchBounds &Bounds) {
  Function *Kernel = Function::Create(typeSpelled("vp", Device.getContext()),
                                      IsWeak ? GlobalValue::WeakODRLinkage
                                             : GlobalValue::ExternalLinkage,
                                      Name + ".kernel", Device);
  Kernel->setVisibility(GlobalValue::HiddenVisibility);
  SmallVector<std::string> Parameters;
  for (auto [Offset, Size] : zip(Arguments.Offsets, Arguments.Sizes))
    Parameters.push_back(utostr(Offset) + "," + utostr(Size));
  Kernel->addFnAttr(attr::Kernel, (Name + ".code").str());
  Kernel->addFnAttr(attr::Symbol, Name);
  Kernel->addFnAttr(attr::DisplayName, displayNameOf(Name));
  Kernel->addFnAttr(attr::Parameters, join(Parameters, ";"));
  Kernel->addFnAttr(attr::ArgumentBytes, utostr(Arguments.Bytes));
  describeLaunches(*Kernel, Bounds);
  if (Arguments.Bytes > MaxArgumentBytes)
    reportError(*Kernel, "the parameters of '" + displayNameOf(Name) +
                             "' take " + Twine(Arguments.Bytes) +
                             " bytes; the limit is " + Twine(MaxArgumentBytes));
  return Kernel;
}

GlobalVariable *createKernelHandle(Module &Device, StringRef Name) {
  auto *Handle =
      new GlobalVariable(Device, Type::getInt8Ty(Device.getContext()), true,
                         GlobalValue::ExternalLinkage, nullptr, Name);
  Handle->addAttribute(attr::Space, attr::GlobalSpace);
  return Handle;
}

void publishVariable(GlobalVariable &Variable, bool IsConstant, bool IsManaged,
                     StringRef Tag) {
  const std::string Name = Variable.getName().str();
  Variable.setName(Name + DeviceSuffix +
                   (Variable.hasLocalLinkage() ? Tag : ""));
  Variable.setLinkage(Variable.isWeakForLinker() && !Variable.isDeclaration()
                          ? GlobalValue::WeakODRLinkage
                          : GlobalValue::ExternalLinkage);
  Variable.setVisibility(GlobalValue::HiddenVisibility);
  Variable.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  // The host may write it.
  Variable.setConstant(false);
  Variable.addAttribute(attr::Space,
                        IsConstant ? attr::ConstantSpace : attr::GlobalSpace);
  if (Variable.isDeclaration())
    return Variable.addAttribute(ImportedAttribute);
  Variable.addAttribute(attr::Symbol, Name);
  if (IsManaged)
    Variable.addAttribute(attr::Managed);
}

std::string privateTagFor(StringRef Text) {
  return "." + utostr(xxh3_64bits(Text));
}

void bindDeclarations(Module &Device, const DeviceOptions &Options) {
  const StringMap<FunctionType *> OfLibdevice =
      findLibdeviceTypes(Device, Options);
  for (Function *F : SmallVector<Function *>(make_pointer_range(Device))) {
    const std::string Name = F->getName().str();
    if (!F->isDeclaration() || F->use_empty() || F->isIntrinsic() ||
        Name.starts_with("__gpucc_") || defineGridFunction(*F))
      continue;
    const auto *Known = find_if(
        RuntimeFunctions, [&](const auto &Each) { return Each.Name == Name; });
    if (Known != std::end(RuntimeFunctions))
      redeclare(*F, typeSpelled(Known->Types, Device.getContext()),
                Known->Primitive.empty() ? Name : Known->Primitive.str());
    else if (FunctionType *Type = OfLibdevice.lookup(Name))
      redeclare(*F, Type, Name);
    else if (!Name.starts_with("__nv"))
      F->addFnAttr(ImportedAttribute);
  }
}

void finishForeignModule(Module &Device, StringRef Language) {
  uint64_t ConstantBytes = 0;
  for (GlobalVariable &Variable : make_early_inc_range(Device.globals())) {
    Variable.removeDeadConstantUsers();
    if (Variable.isDeclaration() && Variable.use_empty())
      Variable.eraseFromParent();
    else if (!Variable.isDeclaration() &&
             Variable.getAttribute(attr::Space).getValueAsString() ==
                 attr::ConstantSpace)
      ConstantBytes +=
          Device.getDataLayout().getTypeAllocSize(Variable.getValueType());
  }
  if (ConstantBytes > MaxConstantBytes)
    reportError(Device.getContext(),
                "'" + Device.getSourceFileName() + "' uses " +
                    Twine(ConstantBytes) +
                    " bytes of constant memory; the limit is " +
                    Twine(MaxConstantBytes));
  for (Function &F : make_early_inc_range(Device)) {
    if (!F.isDeclaration())
      F.addFnAttr(ForeignAttribute, Language);
    else if (F.use_empty())
      F.eraseFromParent();
  }
}

} // namespace gpucc::ptx
