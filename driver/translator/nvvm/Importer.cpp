#include "nvvm/Importer.h"

#include "DeviceModule.h"
#include "nvvm/Steps.h"
#include "ptx/CompilerBuiltins.h"
#include "ptx/ForeignCalls.h"
#include "ptx/ForeignModule.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::nvvm {
namespace {

constexpr uint64_t NewestVersion = 2;

void reportAbout(const Module &M, const Twine &Message) {
  reportError(M.getContext(), M.getModuleIdentifier(), 0, Message);
}

/// gpucc has all of libdevice's functions itself.
bool isLibdevice(const Module &M) {
  const Function *Typical = M.getFunction("__nv_fast_sincosf");
  return Typical && !Typical->isDeclaration();
}

std::unique_ptr<Module> readBitcode(MemoryBufferRef Input,
                                    LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> Read = getLazyBitcodeModule(Input, Context);
  if (Read && isLibdevice(**Read))
    return std::make_unique<Module>(Input.getBufferIdentifier(), Context);
  if (Error Failure = Read ? (*Read)->materializeAll() : Read.takeError()) {
    reportError(Context, Input.getBufferIdentifier(), 0,
                "damaged bitcode: " + toString(std::move(Failure)));
    return nullptr;
  }
  return std::move(*Read);
}

/// LLVM's usual entry points end the process if the IR is not valid.
std::unique_ptr<Module> readText(MemoryBufferRef Input, LLVMContext &Context) {
  SourceMgr Text;
  Text.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(ptx::textOf(Input)),
                          {});
  auto M = std::make_unique<Module>(Input.getBufferIdentifier(), Context);
  SMDiagnostic Failure;
  if (!LLParser(Text.getMemoryBuffer(1)->getBuffer(), Text, Failure, M.get(),
                nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false))
    return M;
  reportError(Context, Input.getBufferIdentifier(), Failure.getLineNo(),
              Failure.getMessage());
  return nullptr;
}

void validate(Module &M) {
  std::string Faults;
  raw_string_ostream Stream(Faults);
  bool HasBrokenDebugInfo = false;
  if (verifyModule(M, &Stream, &HasBrokenDebugInfo))
    return reportAbout(M, "the IR is not valid: " + StringRef(Faults).rtrim());
  if (HasBrokenDebugInfo)
    StripDebugInfo(M);
  UpgradeDebugInfo(M);
  stripNonLineTableDebugInfo(M);

  const Triple &Target = M.getTargetTriple();
  if (!Target.empty() && Target.getArch() != Triple::nvptx64)
    reportAbout(M, "the target is '" + Target.str() + "', not nvptx64");
  if (const NamedMDNode *Versions = M.getNamedMetadata("nvvmir.version"))
    for (const MDNode *Version : Versions->operands())
      if (auto *Major = Version->getNumOperands() == 0
                            ? nullptr
                            : mdconst::dyn_extract_or_null<ConstantInt>(
                                  Version->getOperand(0));
          Major && Major->getValue().ugt(NewestVersion))
        reportAbout(M, "the version of NVVM IR is newer than " +
                           Twine(NewestVersion));
  for (StringRef List : {"llvm.global_ctors", "llvm.global_dtors"})
    if (M.getNamedGlobal(List))
      reportAbout(M, "'" + List + "' is not supported");
  if (!M.getModuleInlineAsm().empty())
    reportAbout(M, "assembly outside functions is not supported");
}

/// What LLVM's reader has left of the annotations concerns variables.
SmallPtrSet<const Value *, 4> findManagedVariables(const Module &M) {
  SmallPtrSet<const Value *, 4> Managed;
  const NamedMDNode *All = M.getNamedMetadata("nvvm.annotations");
  if (!All)
    return Managed;
  for (const MDNode *Annotation : All->operands())
    for (const MDOperand &Word : Annotation->operands())
      if (Word.equalsStr("managed"))
        Managed.insert(
            mdconst::dyn_extract_or_null<Constant>(Annotation->getOperand(0)));
      else if (Word.equalsStr("texture") || Word.equalsStr("surface"))
        reportAbout(M, "texture and surface references are not supported");
  return Managed;
}

void describeVariables(Module &M, StringRef Tag) {
  const auto Managed = findManagedVariables(M);
  for (GlobalVariable &Variable : M.globals()) {
    Type *Held = Variable.getValueType();
    // LLVM leaves what has no initial value undefined; a GPU clears it.
    if (Variable.hasInitializer() && isa<UndefValue>(Variable.getInitializer()))
      Variable.setInitializer(Constant::getNullValue(Held));
    if (Variable.getAddressSpace() == SharedMemory) {
      const bool IsDynamic = Variable.isDeclaration() ||
                             M.getDataLayout().getTypeAllocSize(Held) == 0;
      Variable.addAttribute(attr::Space, IsDynamic ? attr::DynamicSharedSpace
                                                   : attr::SharedSpace);
    } else if (!Variable.isConstant() || !Variable.hasLocalLinkage() ||
               Variable.isExternallyInitialized()) {
      ptx::publishVariable(Variable,
                           Variable.getAddressSpace() == ConstantMemory,
                           Managed.contains(&Variable), Tag);
    }
  }
}

/// The host's code generator would call its own library for these.
StringRef conversionFor(const Instruction &I) {
  if (!isa<FPTruncInst>(I))
    return "";
  const bool FromDouble = I.getOperand(0)->getType()->isDoubleTy();
  return I.getType()->isHalfTy() && FromDouble      ? "cvt.rn.f16.f64"
         : I.getType()->isBFloatTy() && !FromDouble ? "cvt.rn.bf16.f32"
                                                    : "";
}

void adaptInstruction(Instruction &I) {
  LLVMContext &Context = I.getContext();
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    Call->setCallingConv(CallingConv::C);
    Call->setTailCallKind(CallInst::TCK_None);
    Call->setAttributes(Call->getAttributes().removeFnAttributes(Context));
  }
  // Of a GPU's scopes, the rest of the translator knows only the block.
  if (std::optional<SyncScope::ID> Scope = getAtomicSyncScopeID(&I);
      Scope && *Scope != SyncScope::SingleThread &&
      Context.getSyncScopeName(*Scope) != "block")
    setAtomicSyncScopeID(&I, SyncScope::System);

  IRBuilder<> B(&I);
  Value *Source = isa<CastInst>(I) ? I.getOperand(0) : nullptr, *New = nullptr;
  // tolerateUndefinedCode would take this for the reading of a C++ bool.
  if (isa<TruncInst>(I) && I.getType()->isIntegerTy(1))
    New = B.CreateIsNotNull(B.CreateAnd(Source, 1));
  else if (const StringRef Opcode = conversionFor(I); !Opcode.empty())
    New = ptx::callPtx(B, Opcode, I.getType(), Source);
  if (New) {
    I.replaceAllUsesWith(New);
    I.eraseFromParent();
  }
}

/// Its attributes describe a GPU, or were inferred from code that changes here.
void adaptFunction(Function &F, bool IsLibrary) {
  if (F.isIntrinsic())
    return;
  const bool StaysApart =
      F.hasFnAttribute(Attribute::NoInline) && !F.hasOptNone();
  if (!F.hasFnAttribute(attr::Kernel))
    F.setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  if (StaysApart)
    F.addFnAttr(Attribute::NoInline);
  F.setCallingConv(CallingConv::C);
  // The linker would drop it if only a later module calls it.
  if (!F.isDeclarationForLinker() && !F.hasLocalLinkage() &&
      (IsLibrary || F.hasLinkOnceLinkage()))
    F.setLinkage(GlobalValue::WeakODRLinkage);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    adaptInstruction(I);
}

void removeLinkerDetails(Module &M) {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalObject &Symbol : M.global_objects()) {
    Symbol.setComdat(nullptr);
    Symbol.setSection("");
  }
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
}

/// Flags would clash with those of other modules.
void keepOnlyLineTables(Module &M) {
  for (NamedMDNode &List : make_early_inc_range(M.named_metadata()))
    if (List.getName() != "llvm.dbg.cu")
      M.eraseNamedMetadata(&List);
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
}

} // namespace

void linkPrivately(Module &M, std::unique_ptr<Module> Library) {
  Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded,
                      [](Module &Merged, const StringSet<> &Linked) {
                        for (StringRef Name : Linked.keys())
                          Merged.getNamedValue(Name)->setLinkage(
                              GlobalValue::InternalLinkage);
                      });
  ptx::adaptForeignCalls(M);
}

void adoptModule(Module &M, const DeviceOptions &Options, bool IsLibrary) {
  convertSharedAddresses(M);
  std::unique_ptr<Module> Intrinsics = lowerIntrinsics(M, Options);
  if (errorsWereReported(M.getContext()))
    return;
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() &&
        (F.isDeclaration() ||
         (IsLibrary && F.getCallingConv() == CallingConv::PTX_Kernel)))
      F.eraseFromParent();
  flattenAddressSpaces(M);
  ptx::retargetToHost(M);
  convertKernels(M);
  for (Function &F : M)
    adaptFunction(F, IsLibrary);
  if (Intrinsics)
    linkPrivately(M, std::move(Intrinsics));
  ptx::bindDeclarations(M, Options);
  ptx::finishForeignModule(M, "nvvm");
}

std::unique_ptr<Module> importModule(MemoryBufferRef Input,
                                     LLVMContext &Context,
                                     const DeviceOptions &Options) {
  std::unique_ptr<Module> M =
      identify_magic(Input.getBuffer()) == file_magic::bitcode
          ? readBitcode(Input, Context)
          : readText(Input, Context);
  if (M)
    validate(*M);
  if (errorsWereReported(Context))
    return nullptr;
  const bool IsLibrary = Input.getBufferIdentifier().ends_with(".lazy.bc");
  removeLinkerDetails(*M);
  describeVariables(*M, ptx::privateTagFor(Input.getBuffer()));
  keepOnlyLineTables(*M);
  adoptModule(*M, Options, IsLibrary);
  return errorsWereReported(Context) ? nullptr : std::move(M);
}

} // namespace gpucc::nvvm
