// Copies the call graph of device code out of a parsed file, and holds it to
// nvcc's rules. Host functions stay behind: a call of one is an error, or a
// trap where nvcc would only warn.
#include "split/Launches.h"
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Functions of the C++ runtime that betray a feature a GPU lacks.
constexpr struct {
  StringLiteral Symbol, Feature;
} UnsupportedFeatures[] = {
    {"__cxa_throw", "exception handling"},
    {"__cxa_rethrow", "exception handling"},
    {"__cxa_begin_catch", "exception handling"},
    {"__dynamic_cast", "dynamic_cast"},
    {"__cxa_guard_acquire", "dynamic initialization of a static variable"}};

/// Functions of the C++ runtime that only a failing program calls.
constexpr StringLiteral FailureFunctions[] = {
    "__cxa_allocate_exception", "__cxa_deleted_virtual", "__cxa_pure_virtual",
    "__cxa_rethrow", "__cxa_throw_bad_array_new_length"};

bool isTypeInfo(const GlobalValue &Symbol) {
  return Symbol.getName().starts_with("_ZTI");
}

class DeviceCodeCopier {
public:
  DeviceCodeCopier(const Unit &Source, const TranslationOptions &Options)
      : Source(Source), Options(Options) {}

  std::unique_ptr<Module> run() {
    SymbolSet Copied = reachableSymbols(
        *Source.IR, [&](const GlobalValue &Symbol) { return isRoot(Symbol); },
        [&](const GlobalValue &Symbol) { return hasDeviceVersion(Symbol); });
    ValueToValueMapTy Copies;
    Device = CloneModule(*Source.IR, Copies, [&](const GlobalValue *Symbol) {
      return Copied.contains(Symbol);
    });
    Device->setModuleInlineAsm("");
    foldOnDevice(*Device, true);
    prune();
    checkFeatures();
    for (Function &F : *Device)
      removeHostTraits(F);
    prune();
    checkLaunches(*Device, Source);
    for (Function &F : *Device)
      checkCallsOf(F);
    for (GlobalVariable &Variable : Device->globals())
      checkUsesOf(Variable);
    insertTraps();
    if (!Options.Device.Debug)
      stripNonLineTableDebugInfo(*Device);
    return std::move(Device);
  }

private:
  bool isRoot(const GlobalValue &Symbol) const {
    if (Symbol.isDeclarationForLinker())
      return false;
    bool Exported = !Symbol.isDiscardableIfUnused();
    if (const auto *F = dyn_cast<Function>(&Symbol)) {
      Side RunsOn = Source.sideOf(*F);
      return RunsOn == Side::Kernel ||
             (Exported && is_contained({Side::Device, Side::Both}, RunsOn));
    }
    const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
    return Variable &&
           (isDeviceMemory(Source.infoOf(*Variable).Where) ||
            (Exported && Options.Relocatable && isDeviceVtable(*Variable)));
  }

  bool isDeviceVtable(const GlobalVariable &Variable) const {
    if (!Variable.getName().starts_with("_ZTV"))
      return false;
    return any_of(Variable.getInitializer()->operands(), [&](Value *Table) {
      return any_of(cast<Constant>(Table)->operands(), [&](Value *Entry) {
        auto *F = dyn_cast<Function>(Entry);
        return F && is_contained({Side::Device, Side::Both}, Source.sideOf(*F));
      });
    });
  }

  bool hasDeviceVersion(const GlobalValue &Symbol) const {
    if (const auto *F = dyn_cast<Function>(&Symbol))
      return !is_contained({Side::Host, Side::Library}, Source.sideOf(*F));
    const auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
    return !Variable || (!isTypeInfo(Symbol) &&
                         (Source.infoOf(*Variable).Where != Residence::Host ||
                          Variable->isConstant()));
  }

  void prune() {
    keepOnlyReachable(
        *Device, [&](const GlobalValue &Symbol) { return isRoot(Symbol); });
  }

  bool isUserCode(const Function &F) const {
    return Source.Functions.contains(F.getName()) &&
           !Source.infoOf(F).InSystemHeader;
  }

  /// User code that is written for the device alone, where nvcc is strictest.
  bool isUserDeviceCode(const Function &F) const {
    return isUserCode(F) && isDeviceOnly(Source.sideOf(F));
  }

  void checkFeatures() {
    for (auto [Symbol, Feature] : UnsupportedFeatures)
      if (Function *Sign = Device->getFunction(Symbol))
        for (Instruction *Use : instructionsUsing(*Sign))
          if (isUserCode(*Use->getFunction()))
            reportError(*Use, "device code does not support " + Feature);
  }

  /// Exceptions, and what the host's options asked for.
  static void removeHostTraits(Function &F) {
    AttributeMask HostAttributes;
    for (Attribute Each : F.getAttributes().getFnAttrs())
      if (Each.isStringAttribute())
        HostAttributes.addAttribute(Each.getKindAsString());
    for (Attribute::AttrKind Kind :
         {Attribute::StackProtect, Attribute::StackProtectStrong,
          Attribute::StackProtectReq, Attribute::SanitizeAddress,
          Attribute::SanitizeThread})
      HostAttributes.addAttribute(Kind);
    F.removeFnAttrs(HostAttributes);
    // The host's -ffast-math promises that no NaN or infinity is passed.
    removeFromSignature(F, Attribute::NoFPClass);
    F.setComdat(nullptr);
    if (F.isDeclaration())
      return;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
        changeToCall(Invoke);
    // The checks of -ftrapv pass. Those of -fsanitize report, and stay.
    for (BasicBlock &Block : F)
      if (auto *Check = dyn_cast<BranchInst>(Block.getTerminator());
          Check && Check->isConditional() &&
          Check->hasMetadata(LLVMContext::MD_nosanitize) &&
          PatternMatch::match(
              &Check->getSuccessor(1)->front(),
              PatternMatch::m_Intrinsic<Intrinsic::ubsantrap>())) {
        Check->setCondition(ConstantInt::getTrue(F.getContext()));
        ConstantFoldTerminator(&Block, /*DeleteDeadConditions=*/true);
      }
    EliminateUnreachableBlocks(F);
    F.setPersonalityFn(nullptr);
    for (Instruction &I : instructions(F)) {
      if (isa<FPMathOperator>(I))
        I.copyFastMathFlags(FastMathFlags());
      if (auto *Call = dyn_cast<CallBase>(&I))
        removeFromSignature(*Call, Attribute::NoFPClass);
    }
  }

  void checkCallsOf(Function &Callee) {
    Side RunsOn = Source.sideOf(Callee);
    bool Traps = RunsOn == Side::Host ||
                 is_contained(FailureFunctions, Callee.getName());
    if (Traps)
      HostOnly.push_back(&Callee);
    for (Instruction *Use : instructionsUsing(Callee)) {
      auto *Call = dyn_cast<CallBase>(Use);
      if (!Call || Call->getCalledOperand() != &Callee) {
        if (RunsOn == Side::Host && isUserDeviceCode(*Use->getFunction()))
          reportError(*Use,
                      "device code takes the address of the host function " +
                          quotedName(Callee));
        continue;
      }
      if (Traps)
        Trapping.emplace_back(Call);
      if (RunsOn == Side::Host || RunsOn == Side::ConstexprHost)
        reportHostCall(*Call, Callee);
    }
  }

  void reportHostCall(const CallBase &Call, const Function &Callee) const {
    const Function &Caller = *Call.getFunction();
    bool IsConstexpr = Source.sideOf(Callee) == Side::ConstexprHost;

    auto Subject = [&] {
      return "device code calls the host function " + quotedName(Callee);
    };
    if (isUserDeviceCode(Caller))
      reportError(Call,
                  Subject() + (IsConstexpr
                                   ? "; --expt-relaxed-constexpr allows it"
                                   : ""));
    else if (!IsConstexpr && Source.Fatal.HostCalls && isUserCode(Caller))
      reportError(Call, Subject() + " [-Werror cross-execution-space-call]");
    else if (!IsConstexpr && (isUserCode(Caller) || isUserCode(Callee)))
      reportWarning(Call, Subject() + "; a thread that gets here traps");
  }

  /// The value of a host constant is known while compiling, but it has no place
  /// in device memory that could be indexed.
  void checkIndexing(GlobalVariable &HostConstant) const {
    for (Instruction *Use : instructionsUsing(HostConstant))
      if (auto *Element = dyn_cast<GetElementPtrInst>(Use);
          Element && !Element->hasAllConstantIndices() &&
          isUserDeviceCode(*Use->getFunction()) &&
          !Source.infoOf(*Use->getFunction()).Constexpr)
        reportError(*Use, "device code cannot index the host array " +
                              quotedName(HostConstant) +
                              "; declare it __constant__");
  }

  void checkNotWritten(GlobalVariable &Variable) const {
    SmallVector<Instruction *> Uses = instructionsUsing(Variable);
    while (!Uses.empty()) {
      Instruction *Use = Uses.pop_back_val();
      if (isa<GetElementPtrInst>(Use))
        for (User *Next : Use->users())
          Uses.push_back(cast<Instruction>(Next));
      else if (auto *Store = dyn_cast<StoreInst>(Use);
               Store &&
               getUnderlyingObject(Store->getPointerOperand()) == &Variable)
        reportError(*Use,
                    "device code cannot write the __constant__ variable " +
                        quotedName(Variable));
    }
  }

  void checkUsesOf(GlobalVariable &Variable) {
    Variable.setComdat(nullptr);
    Residence Where = Source.infoOf(Variable).Where;
    if (Where == Residence::Constant)
      checkNotWritten(Variable);
    if (Where == Residence::Host && !Variable.isDeclaration() &&
        Options.Language == Dialect::Cuda)
      checkIndexing(Variable);
    bool HostOwned = Variable.isDeclaration() && Where == Residence::Host;
    if (!HostOwned && !isTypeInfo(Variable))
      return;
    for (Instruction *Use : instructionsUsing(Variable)) {
      if (!isUserCode(*Use->getFunction()))
        Trapping.emplace_back(isa<PHINode>(Use) ? nullptr : Use);
      else if (HostOwned)
        reportError(*Use, "device code cannot use the host variable " +
                              quotedName(Variable));
      else if (!isa<CallBase>(Use))
        reportError(*Use, "device code does not support typeid");
    }
    if (!HostOwned)
      Variable.replaceAllUsesWith(Constant::getNullValue(Variable.getType()));
  }

  void insertTraps() {
    IRBuilder<> B(Device->getContext());
    FunctionCallee Trap =
        Device->getOrInsertFunction("__gpucc_trap", B.getVoidTy());
    // A trap removes the rest of its block, which clears the handles there.
    for (Value *Place : Trapping)
      if (auto *I = dyn_cast_or_null<Instruction>(Place)) {
        B.SetInsertPoint(I);
        B.CreateCall(Trap);
        changeToUnreachable(I);
      }
    for (Function &F : *Device)
      if (!F.isDeclaration())
        EliminateUnreachableBlocks(F);

    // Vtables and function pointers may still name host functions.
    Function *StandIn =
        Function::Create(Trap.getFunctionType(), Function::InternalLinkage,
                         "host_function", *Device);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", StandIn));
    B.SetCurrentDebugLocation({});
    B.CreateCall(Trap);
    B.CreateUnreachable();
    for (Function *F : HostOnly)
      F->replaceAllUsesWith(StandIn);
  }

  const Unit &Source;
  const TranslationOptions &Options;
  std::unique_ptr<Module> Device;
  SmallVector<Function *> HostOnly;
  SmallVector<WeakVH> Trapping;
};

} // namespace

std::unique_ptr<Module> copyDeviceCode(const Unit &Source,
                                       const TranslationOptions &Options) {
  return DeviceCodeCopier(Source, Options).run();
}

} // namespace gpucc
