// Copies the kernels, the device procedures and all that they reach. Flang
// writes CUDA's intrinsics as NVVM IR does, so once the copy has that form in
// all else, the importer of NVVM IR makes a device module of it.
#include "DeviceModule.h"
#include "fortran/Steps.h"
#include "instrument/Sites.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "nvvm/Importer.h"
#include "split/DeviceLink.h"
#include "split/Symbols.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"
#include "support/GlobalUses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc::fortran {
namespace {

/// In a descriptor: the size of an element, and the first dimension's stride.
constexpr uint64_t ElementBytesOffset = 8, StrideOffset = 40;

/// Each function gets threadIdx and its kin as variables of its own. They count
/// from one.
void lowerPositions(Module &Device) {
  for (auto [Name, Query] : PositionVariables) {
    GlobalVariable *Builtin = Device.getNamedGlobal(
        "_QM__fortran_builtinsE__builtin_" + Name.lower());
    if (!Builtin)
      continue;
    replaceInEachFunction(*Builtin, [&](Function &F) {
      IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
      B.SetCurrentDebugLocation({});
      Value *Copy = B.CreateAlloca(Builtin->getValueType());
      B.SetInsertPointPastAllocas(&F);
      for (unsigned Axis = 0; Axis < 3; ++Axis)
        B.CreateStore(B.CreateAdd(createPrimitive(B, Query, B.getInt32Ty(),
                                                  B.getInt32(Axis)),
                                  B.getInt32(Name.ends_with("Idx"))),
                      B.CreateConstGEP1_32(B.getInt32Ty(), Copy, Axis));
      return Copy;
    });
    Builtin->eraseFromParent();
  }
}

/// The checker names a variable after its alloca, and the debugger loses one
/// whose address is only in a register.
void describeVariables(Function &F, bool ForDebugger) {
  SmallVector<DbgVariableRecord *> Declared;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Each : filterDbgVars(I.getDbgRecordRange()))
      if (Each.isDbgDeclare())
        Declared.push_back(&Each);
  for (DbgVariableRecord *Each : Declared) {
    Value *Address = Each->getAddress();
    if (isa<AllocaInst>(Address)) {
      Address->setName(Each->getVariable()->getName() + ".local");
    } else if (ForDebugger && Address->getType()->isPointerTy()) {
      IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
      B.SetCurrentDebugLocation({});
      Value *Slot = B.CreateAlloca(B.getPtrTy());
      if (auto *Computed = dyn_cast<Instruction>(Address))
        B.SetInsertPoint(*Computed->getInsertionPointAfterDef());
      B.CreateStore(Address, Slot);
      Each->replaceVariableLocationOp(Address, Slot);
      Each->setExpression(DIExpression::prepend(Each->getExpression(),
                                                DIExpression::DerefBefore));
    }
  }
}

/// The device pipeline decides what fuses, and CUDA's atomics order nothing.
void relax(Instruction &I) {
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(FastMathFlags());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Update->setOrdering(AtomicOrdering::Monotonic);
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Swap->setSuccessOrdering(AtomicOrdering::Monotonic);
    Swap->setFailureOrdering(AtomicOrdering::Monotonic);
  }
}

void receiveCopy(Function &Kernel, CopiedParameter Copied,
                 uint64_t ElementBytes) {
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  Argument *Copy = Kernel.getArg(Copied.Index);
  Copy->addAttr(Attribute::getWithByValType(
      B.getContext(), ArrayType::get(B.getInt8Ty(), Copied.passedBytes())));
  Copy->addAttr(Attribute::getWithAlignment(B.getContext(), Align(8)));
  SmallVector<Use *> Uses(make_pointer_range(Copy->uses()));
  auto At = [&](uint64_t Offset) {
    return B.CreateInBoundsPtrAdd(Copy, B.getInt64(Offset));
  };
  // The launch has made sure of these, and constants let lanes be neighbours.
  if (Copied.Flags & CopiedParameter::NeedsUnitStride)
    for (uint64_t Offset : {ElementBytesOffset, StrideOffset})
      B.CreateStore(B.getInt64(ElementBytes), At(Offset));
  if (!(Copied.Flags & CopiedParameter::IsOptional))
    return;
  Value *IfPresent = B.CreateSelect(
      B.CreateIsNull(B.CreateLoad(B.getInt64Ty(), At(Copied.presenceOffset()))),
      ConstantPointerNull::get(B.getPtrTy()), Copy);
  for (Use *U : Uses)
    U->set(IfPresent);
}

void declareKernel(Function &Kernel, const Procedure &Described) {
  Kernel.setCallingConv(CallingConv::PTX_Kernel);
  for (const auto &[Copied, ElementBytes] : Described.Copied)
    receiveCopy(Kernel, Copied, ElementBytes);
  if (Described.MostThreads)
    Kernel.addFnAttr("nvvm.maxntid", utostr(Described.MostThreads));
  if (const auto [X, Y, Z] = Described.Cluster; X)
    Kernel.addFnAttr("nvvm.cluster_dim",
                     utostr(X) + "," + utostr(Y) + "," + utostr(Z));
}

class DeviceSide {
public:
  DeviceSide(Module &Host, Outline &Marked, const DeviceOptions &Options)
      : Host(Host), Marked(Marked), Options(Options) {}

  std::unique_ptr<Module> run() {
    Device = CloneModule(Host);
    lowerPositions(*Device);
    foldOnDevice(*Device, true);
    for (GlobalVariable &Variable : Device->globals())
      if (!isSharedVariable(Variable))
        copyOrDeclare(Variable);
    keepOnlyReachable(*Device, [&](const GlobalValue &Symbol) {
      return procedureOf(&Symbol) != nullptr;
    });
    for (GlobalVariable &Variable : Device->globals())
      if (Variable.isDeclaration())
        share(Variable, *Host.getNamedGlobal(Variable.getName()));
    for (CallInst *Configuration : callsOf(*Device, Configure))
      lowerLaunch(*Configuration);
    lowerRuntimeCalls(*Device);
    for (Function &F : *Device)
      if (!F.isDeclaration())
        prepare(F);
    if (errorsWereReported(Host.getContext()))
      return nullptr;

    nvvm::adoptModule(*Device, Options);
    for (Function &F : *Device)
      if (F.getSubprogram())
        F.addFnAttr(attr::CountsFromOne);
    linkLibrary();
    bindHostFunctions(*Device);
    for (const auto &[F, Described] : Marked.Procedures)
      finish(F->getName(), Described);
    return errorsWereReported(Host.getContext()) ? nullptr : std::move(Device);
  }

private:
  const Procedure *procedureOf(const Value *Copy) const {
    auto Found = Marked.Procedures.find(Host.getFunction(Copy->getName()));
    return Found == Marked.Procedures.end() ? nullptr : &Found->second;
  }

  /// The description of a type leads to host code, so it is not copied.
  static void copyOrDeclare(GlobalVariable &Variable) {
    Variable.setComdat(nullptr);
    if (Variable.isConstant() && Variable.hasInitializer() &&
        !Variable.getInitializer()->needsRelocation())
      return makeInternal(Variable);
    Variable.setInitializer(nullptr);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    Variable.setDSOLocal(false);
    Variable.clearMetadata();
  }

  void share(GlobalVariable &Declared, GlobalVariable &OnHost) {
    if (!OnHost.isConstant() && OnHost.hasLocalLinkage())
      Marked.Variables.try_emplace(&OnHost, VariableKind::Writable);
    if (auto Found = Marked.Variables.find(&OnHost);
        Found != Marked.Variables.end()) {
      Declared.addAttribute(attr::Space, Found->second == VariableKind::Constant
                                             ? attr::ConstantSpace
                                             : attr::GlobalSpace);
    } else {
      Declared.addAttribute(attr::OfHost);
      if (!OnHost.isConstant() && !Marked.SharesHostMemory)
        refuse(Declared);
    }
    // The device link may be what refers to it, from another object. The name
    // of a local variable holds its procedure's, so no other file has it.
    if (OnHost.hasLocalLinkage())
      makeHidden(OnHost, GlobalValue::ExternalLinkage);
    else if (OnHost.hasLinkOnceLinkage())
      OnHost.setLinkage(GlobalValue::WeakODRLinkage);
  }

  static void refuse(GlobalVariable &OfHost) {
    reportError(*instructionsUsing(OfHost).front(),
                "device code uses '" + sourceNameOf(OfHost) +
                    "', which lies in the host's memory; "
                    "declare it device, constant or managed");
  }

  void lowerLaunch(CallInst &Configuration) const {
    CallInst *Launch = launchAfter(Configuration);
    auto *Kernel = dyn_cast<Function>(Launch->getCalledOperand());
    const Procedure *Described = Kernel ? procedureOf(Kernel) : nullptr;
    if (!Described)
      return reportError(*Launch, "device code can launch only the kernels of "
                                  "its own file");
    if (any_of(Described->Copied, [](const auto &Each) {
          return Each.first.Flags & CopiedParameter::IsOptional;
        }))
      return reportError(*Launch, "device code cannot launch a kernel that has "
                                  "an optional array or structure");
    IRBuilder<> B(Launch);
    SmallVector<Value *> Arguments(Configuration.args());
    Arguments.push_back(Kernel);
    append_range(Arguments,
                 packArguments(B, *Kernel, *Described,
                               SmallVector<Value *>(Launch->args())));
    callByName(B, "__gpuccf_device_launch", B.getVoidTy(), Arguments);
    Launch->eraseFromParent();
    Configuration.eraseFromParent();
  }

  void prepare(Function &F) const {
    describeVariables(F, Options.Debug);
    for_each(instructions(F), relax);
    const Procedure *Described = procedureOf(&F);
    if (!Described || Described->Kind == ProcedureKind::LoopBody)
      makeInternal(F);
    else if (Described->isKernel())
      declareKernel(F, *Described);
  }

  /// Links the part of runtime_cpu/fortran/device.cu that is needed.
  void linkLibrary() const {
    if (none_of(*Device, [](const Function &F) {
          const StringRef Name = F.getName();
          return F.isDeclaration() &&
                 (Name.starts_with("__gpuccf_device_") ||
                  Name.starts_with("__ld") || Name.starts_with("__st"));
        }))
      return;
    DeviceOptions OfLibrary = Options;
    std::unique_ptr<Module> Library =
        mergeEmbeddedModules(Options.ToolkitRoot + "/fortran/lib/device.rdc",
                             Host.getContext(), OfLibrary);
    // Inlined code without lines gets that of its call.
    StripDebugInfo(*Library);
    while (!Library->named_metadata_empty())
      Library->eraseNamedMetadata(&*Library->named_metadata_begin());
    nvvm::linkPrivately(*Device, std::move(Library));
  }

  /// Sets what the importer would have dropped, or cannot know.
  void finish(StringRef Name, const Procedure &Described) const {
    if (Described.Kind == ProcedureKind::LoopBody) {
      Device->getFunction(Name)->addFnAttr(Attribute::AlwaysInline);
    } else if (Described.isKernel()) {
      Function &Kernel = *Device->getFunction((Name + ".kernel").str());
      Kernel.addFnAttr(attr::DisplayName, Described.Name);
      Kernel.addFnAttr(attr::BlockShapes, Described.BlockShapes);
    }
  }

  Module &Host;
  Outline &Marked;
  const DeviceOptions &Options;
  std::unique_ptr<Module> Device;
};

} // namespace

std::unique_ptr<Module> extractDeviceSide(Module &Host, Outline &Marked,
                                          const DeviceOptions &Options) {
  return DeviceSide(Host, Marked, Options).run();
}

} // namespace gpucc::fortran
