#include "kernel/KernelModule.h"

#include "DeviceModule.h"
#include "gpucc/version_abi.h"
#include "lowering/CallReach.h"
#include "support/CodeGenerator.h"
#include "vectorize/Marks.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral ImportPrefix = "gpucc.import.";
/// On the kernel.
constexpr StringLiteral WarpSizeAttribute = "gpucc-warp-size",
                        GangAttribute = "gpucc-forced-gang";

/// The contents of a constant up to this size come along, to be folded.
constexpr uint64_t LargestFoldedConstant = 4096;

/// Passes and the runtime know these by name.
bool keepsName(const GlobalValue &Symbol) {
  const auto *F = dyn_cast<Function>(&Symbol);
  return F && F->isDeclaration() &&
         (F->isIntrinsic() || F->getName().starts_with("__gpucc_"));
}

bool isFoldable(const GlobalVariable &Variable) {
  return Variable.isConstant() && Variable.hasDefinitiveInitializer() &&
         Variable.getDataLayout().getTypeAllocSize(Variable.getValueType()) <=
             LargestFoldedConstant &&
         !Variable.getInitializer()->needsRelocation();
}

/// Declares each symbol in the new module when the copy first names it.
class Importer final : public ValueMaterializer {
public:
  explicit Importer(KernelModule &Result) : Result(Result) {}

  Value *materialize(Value *V) override {
    auto *Symbol = dyn_cast<GlobalValue>(V);
    if (!Symbol)
      return nullptr;
    GlobalObject *Copy = declare(*Symbol);
    if (keepsName(*Symbol)) {
      Copy->setName(Symbol->getName());
    } else {
      Copy->setName(ImportPrefix + Twine(Result.Imports.size()));
      Result.Imports.push_back(Symbol);
    }
    return Copy;
  }

private:
  GlobalObject *declare(GlobalValue &Symbol) const {
    if (auto *F = dyn_cast<Function>(&Symbol)) {
      Function *Copy = Function::Create(
          F->getFunctionType(), GlobalValue::ExternalLinkage, "", *Result.Code);
      Copy->setCallingConv(F->getCallingConv());
      Copy->setAttributes(F->getAttributes());
      return Copy;
    }
    auto *Copy = new GlobalVariable(*Result.Code, Symbol.getValueType(), false,
                                    GlobalValue::ExternalLinkage, nullptr);
    if (auto *Variable = dyn_cast<GlobalVariable>(&Symbol)) {
      Copy->setConstant(Variable->isConstant());
      Copy->setAlignment(Variable->getPointerAlignment(Copy->getDataLayout()));
      Copy->setAttributes(Variable->getAttributes());
      if (isFoldable(*Variable)) {
        Copy->setInitializer(Variable->getInitializer());
        Copy->setLinkage(GlobalValue::AvailableExternallyLinkage);
      }
    }
    return Copy;
  }

  KernelModule &Result;
};

/// Leaves out what would tell equal kernels apart.
void anonymize(Function &Kernel) {
  Kernel.addFnAttr(attr::Kernel);
  Kernel.removeFnAttr(attr::DisplayName);
  Kernel.removeFnAttr(attr::BlockShapes);
  Kernel.setVisibility(GlobalValue::DefaultVisibility);
  StripDebugInfo(*Kernel.getParent());
  for (Instruction &I : instructions(Kernel))
    I.setName("");
}

void loadFromTable(GlobalValue &Import, GlobalVariable &Table, unsigned Index) {
  convertUsersOfConstantsToInstructions(&Import);
  DenseMap<Function *, Value *> Loaded;
  for (Use &U : make_early_inc_range(Import.uses())) {
    Function *F = cast<Instruction>(U.getUser())->getFunction();
    Value *&Address = Loaded[F];
    if (!Address) {
      IRBuilder<> B(&*F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      LoadInst *Load = B.CreateLoad(
          B.getPtrTy(), B.CreateConstGEP1_32(B.getPtrTy(), &Table, Index));
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(B.getContext(), {}));
      Address = Load;
    }
    U.set(Address);
  }
  Import.eraseFromParent();
}

} // namespace

KernelModule extractKernel(Function &Kernel, const DeviceOptions &Options) {
  KernelModule Result{std::make_unique<Module>("", Kernel.getContext()), {}};
  Module &M = *Result.Code;
  M.setTargetTriple(Kernel.getParent()->getTargetTriple());
  M.setDataLayout(Kernel.getDataLayout());
  Function *Copy = Function::Create(Kernel.getFunctionType(),
                                    GlobalValue::ExternalLinkage, "kernel", M);
  ValueToValueMapTy Copies;
  for (auto [Old, New] : zip(Kernel.args(), Copy->args()))
    Copies[&Old] = &New;
  Importer Symbols(Result);
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Kernel, Copies,
                    CloneFunctionChangeType::DifferentModule, Returns, "",
                    nullptr, nullptr, &Symbols);
  anonymize(*Copy);
  Copy->addFnAttr(ModuleVersionAttribute,
                  std::to_string(abi::KernelModuleVersion));
  Copy->addFnAttr(WarpSizeAttribute, std::to_string(Options.WarpSize));
  Copy->addFnAttr(GangAttribute, Options.ForcedGang);
  return Result;
}

Expected<Function *> openKernelModule(Module &M, DeviceOptions &Options) {
  SmallVector<Function *> Kernels = kernelsOf(M);
  if (Kernels.size() != 1 ||
      !Kernels[0]->hasFnAttribute(ModuleVersionAttribute))
    return createStringError("the input is not a kernel module");
  Function *Kernel = Kernels[0];
  if (Kernel->getFnAttributeAsParsedInteger(ModuleVersionAttribute) >
      abi::KernelModuleVersion)
    return createStringError("the kernel comes from a newer gpucc");
  if (const Triple &Target = M.getTargetTriple();
      !Target.empty() && Target.getArch() != hostTriple().getArch())
    return createStringError("the kernel is for " + Target.getArchName() +
                             ", and this gpucc for " +
                             hostTriple().getArchName());
  Options.WarpSize = Kernel->getFnAttributeAsParsedInteger(WarpSizeAttribute);
  Options.ForcedGang = Kernel->getFnAttribute(GangAttribute).getValueAsString();
  return Kernel;
}

void bindImports(Module &M, const DeviceOptions &) {
  auto *Table = new GlobalVariable(
      M, ArrayType::get(PointerType::getUnqual(M.getContext()), 0), true,
      GlobalValue::ExternalLinkage, nullptr, abi::ImportsSymbol);
  Table->setVisibility(GlobalValue::HiddenVisibility);
  for (GlobalValue *Symbol : to_vector(make_pointer_range(M.global_values()))) {
    StringRef Name = Symbol->getName();
    if (unsigned Index;
        Name.consume_front(ImportPrefix) && !Name.getAsInteger(10, Index))
      loadFromTable(*Symbol, *Table, Index);
  }
}

} // namespace gpucc
