// Builds the records of gpucc/abi.h by which the runtime finds a file's kernels
// and variables from the addresses that host code uses.
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Constants.h"
#include "support/Diagnostics.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The earliest that programs may use, so that the constructors of all files
/// can launch kernels.
constexpr int ConstructorPriority = 101;

abi::VariableKind kindOf(Residence Where) {
  switch (Where) {
  case Residence::Constant:
    return abi::VariableKind::Constant;
  case Residence::Managed:
    return abi::VariableKind::Managed;
  default:
    return abi::VariableKind::Device;
  }
}

bool haveSameParameters(const KernelInfo &A, const KernelInfo &B) {
  return llvm::equal(A.Parameters, B.Parameters,
                     [](abi::Parameter X, abi::Parameter Y) {
                       return X.Offset == Y.Offset && X.Size == Y.Size;
                     });
}

void checkKernelsMatch(const Unit &Host, const HostSymbols &Used,
                       const DeviceSymbols &Device) {
  StringMap<const KernelInfo *> OnDevice;
  for (const DeviceSymbols::Kernel &Kernel : Device.Kernels)
    OnDevice[Kernel.Info.Key] = &Kernel.Info;
  for (const auto &[Key, Stub] : Used.Stubs) {
    const KernelInfo &OnHost = *Host.kernelOf(Stub);
    const KernelInfo *Twin = OnDevice.lookup(Key);
    std::string Subject = "the kernel '" + OnHost.DisplayName + "' ";
    if (!Twin)
      reportWarning(Stub->front().front(),
                    Subject + "does not exist when __CUDA_ARCH__ is defined, "
                              "so its launches fail");
    else if (!haveSameParameters(OnHost, *Twin))
      reportError(
          *Stub,
          Subject +
              "has parameters of other sizes when __CUDA_ARCH__ is defined");
  }
}

class Registrar {
public:
  Registrar(Module &M, const HostSymbols &Used)
      : M(M), Used(Used), B(M.getContext()) {}

  void run(const Unit &Host, const DeviceSymbols &Device,
           const DeviceOptions &Options) {
    // The device follows a file's warp size, also if mcrtc makes its kernels.
    if (!Device.Kernels.empty() || !Device.Variables.empty() ||
        Options.WarpSize != Nvidia.WarpSize) {
      Constant *Record = describe(Device, Options);
      appendToGlobalCtors(M, createCaller("__gpucc_register_module", Record),
                          ConstructorPriority);
      appendToGlobalDtors(M, createCaller("__gpucc_unregister_module", Record),
                          ConstructorPriority);
    }
    bindManagedVariables(Host, Device);
    recordToolkit(Options.ToolkitRoot);
  }

  GlobalVariable *describe(const DeviceSymbols &Device,
                           const DeviceOptions &Options) {
    SmallVector<Constant *> Kernels, Variables;
    for (const DeviceSymbols::Kernel &Kernel : Device.Kernels)
      Kernels.push_back(describe(Kernel));
    for (const DeviceSymbols::Variable &Variable : Device.Variables)
      Variables.push_back(describe(Variable));
    return placeConstant(
        M, ConstantStruct::getAnon(
               {B.getInt32(abi::Version), B.getInt32(Options.Architecture),
                B.getInt32(Options.WarpSize), B.getInt32(Kernels.size()),
                B.getInt32(Variables.size()), placeArray(M, Kernels),
                placeArray(M, Variables)}));
  }

private:
  /// Defines an abi::Toolkit.
  void recordToolkit(const std::string &Root) {
    sys::fs::file_status Facts;
    if (sys::fs::status(Root, Facts))
      return;
    GlobalVariable *Record =
        placeConstant(M, ConstantStruct::getAnon(
                             {placeString(Root), B.getInt64(Facts.getUser())}));
    Record->setName("__gpucc_toolkit");
    makeHidden(*Record, GlobalValue::WeakAnyLinkage);
  }

  Constant *placeString(StringRef Text) {
    return placeConstant(M, ConstantDataArray::getString(M.getContext(), Text));
  }

  /// A symbol that the device module defines, unless it is Fortran's.
  GlobalVariable *import(StringRef Name) {
    auto *Symbol =
        cast<GlobalVariable>(M.getOrInsertGlobal(Name, B.getInt8Ty()));
    if (Symbol->isDeclaration())
      Symbol->setVisibility(GlobalValue::HiddenVisibility);
    return Symbol;
  }

  Constant *describe(const DeviceSymbols::Kernel &Kernel) {
    const KernelInfo &Info = Kernel.Info;
    // A kernel that only device code launches needs no more than an address.
    Constant *Handle = Used.Stubs.lookup(Info.Key);
    StringRef MangledName = Handle ? Handle->getName() : StringRef(Info.Key);
    if (!Handle)
      Handle = placeConstant(M, B.getInt8(0));
    if (!Kernel.HandleSymbol.empty())
      makeHidden(
          *GlobalAlias::create(Kernel.HandleSymbol, cast<GlobalValue>(Handle)),
          GlobalValue::ExternalLinkage);

    SmallVector<Constant *> Parameters;
    for (auto [Offset, Size] : Info.Parameters)
      Parameters.push_back(
          ConstantStruct::getAnon({B.getInt32(Offset), B.getInt32(Size)}));
    return ConstantStruct::getAnon(
        {Handle, placeString(MangledName), placeString(Info.DisplayName),
         import(Kernel.CodeSymbol), placeArray(M, Parameters),
         B.getInt32(Parameters.size()), B.getInt32(Info.ArgumentBytes),
         B.getInt32(Info.MaxThreads), B.getInt32(0), placeArray(M, {})});
  }

  Constant *describe(const DeviceSymbols::Variable &Variable) {
    Constant *Storage = import(Variable.Symbol);
    Constant *Shadow = Used.Shadows.lookup(Variable.Info.Key);
    return ConstantStruct::getAnon(
        {Shadow ? Shadow : Storage, Storage,
         placeString(Variable.Info.DisplayName), B.getInt64(Variable.Size),
         B.getInt32(static_cast<uint32_t>(kindOf(Variable.Info.Where)))});
  }

  /// Both sides use the device's storage, which another file may define.
  void bindManagedVariables(const Unit &Host, const DeviceSymbols &Device) {
    StringMap<std::string> Defined;
    for (const DeviceSymbols::Variable &Variable : Device.Variables)
      Defined[Variable.Info.Key] = Variable.Symbol;
    for (const auto &[Key, Shadow] : Used.Shadows) {
      if (Host.infoOf(*Shadow).Where != Residence::Managed)
        continue;
      GlobalVariable *Storage = import(
          Defined.try_emplace(Key, (Shadow->getName() + DeviceSuffix).str())
              .first->second);
      if (std::optional Model = Shadow->getCodeModel())
        Storage->setCodeModel(*Model);
      Shadow->replaceAllUsesWith(Storage);
      Shadow->eraseFromParent();
    }
  }

  Function *createCaller(StringRef Callee, Constant *Argument) {
    Function *Caller = Function::createWithDefaultAttr(
        FunctionType::get(B.getVoidTy(), false), Function::InternalLinkage, 0,
        Callee + ".call", &M);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Caller));
    B.CreateCall(M.getOrInsertFunction(Callee, B.getVoidTy(), B.getPtrTy()),
                 Argument);
    B.CreateRetVoid();
    return Caller;
  }

  Module &M;
  const HostSymbols &Used;
  IRBuilder<> B;
};

} // namespace

void registerDeviceCode(Unit &Host, const HostSymbols &Used,
                        const DeviceSymbols &Device,
                        const TranslationOptions &Options) {
  checkKernelsMatch(Host, Used, Device);
  Registrar(*Host.IR, Used).run(Host, Device, Options.Device);
}

GlobalVariable *describeDeviceCode(Module &Records, const DeviceSymbols &Device,
                                   const DeviceOptions &Options) {
  return Registrar(Records, {}).describe(Device, Options);
}

} // namespace gpucc
