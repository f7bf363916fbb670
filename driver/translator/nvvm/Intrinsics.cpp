// Each llvm.nvvm intrinsic stands for PTX, which gpucc can already read. A
// table spells the common ones and those that only NVIDIA's dialect has. For
// all others, LLVM's NVPTX back end says what the PTX is: it compiles a
// function that only calls the intrinsic, with the call's constant arguments
// built in.
#include "nvvm/Steps.h"

#include "ptx/CompilerBuiltins.h"
#include "ptx/ModuleReader.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <map>

using namespace llvm;

namespace gpucc::nvvm {
namespace {

constexpr StringLiteral Prefix = "llvm.nvvm.";

// The operand after the mask chooses the instruction, and need not be constant.
#define WHEN(Mode) "setp.eq.u32 p, $3, " #Mode "; @p "
#define SHUFFLE(Mode, Name)                                                    \
  WHEN(Mode) "shfl.sync." Name ".b32 $0|$1, $4, $5, $6, $2; "
#define VOTE(Mode, Name, Result)                                               \
  WHEN(Mode) "vote.sync." Name Result ", $4, $2; "

/// As for ptx::callPtx.
constexpr std::pair<StringLiteral, StringLiteral> Spellings[] = {
    {"barrier.cta.sync.aligned.all", "bar.sync"},
    {"bar.warp.sync", "bar.warp.sync"},
    {"membar.cta", "membar.cta"},
    {"membar.gl", "membar.gl"},
    {"membar.sys", "membar.sys"},
    {"read.ptx.sreg.warpsize", "mov.u32 $0, WARP_SZ;"},
    {"match.all.sync.i32", "match.all.sync.b32 $0|$1, $3, $2;"},
    {"match.all.sync.i64", "match.all.sync.b64 $0|$1, $3, $2;"},
    {"shfl.sync.i32", "{ .reg .pred p; " SHUFFLE(0, "idx") SHUFFLE(1, "up")
                          SHUFFLE(2, "down") SHUFFLE(3, "bfly") "}"},
    {"vote.sync",
     "{ .reg .pred p; " VOTE(0, "all", ".pred $1") VOTE(1, "any", ".pred $1")
         VOTE(2, "uni", ".pred $1") VOTE(3, "ballot", ".b32 $0") "}"}};
#undef VOTE
#undef SHUFFLE
#undef WHEN

/// Empty if the table has no row.
std::string spellingOf(StringRef Name) {
  for (auto [Known, Text] : Spellings)
    if (Name == Known)
      return Text.str();
  if (!Name.consume_front("read.ptx.sreg."))
    return "";
  const size_t AxisLength = Name.rsplit('.').second.size() == 1 ? 2 : 0;
  return "mov.u64 $0, %" + join(split(Name.drop_back(AxisLength), '.'), "_") +
         Name.take_back(AxisLength).str() + ";";
}

/// What code asks about its own compilation.
Value *reflect(CallInst &Call, const DeviceOptions &Options) {
  StringRef Question;
  if (Call.arg_size() != 1 || !Call.getType()->isIntegerTy() ||
      !getConstantStringInfo(Call.getArgOperand(0)->stripPointerCasts(),
                             Question))
    reportError(Call, "__nvvm_reflect needs a constant string");
  const unsigned Answer = Question == "__CUDA_ARCH" ? Options.Architecture * 10
                          : Question == "__CUDA_FTZ"
                              ? Options.FlushSubnormals
                              : Question.starts_with("__CUDA_PREC_");
  return Call.getType()->isIntegerTy()
             ? ConstantInt::get(Call.getType(), Answer)
             : nullptr;
}

class Wrappers {
public:
  Wrappers(Module &M, const DeviceOptions &Options)
      : M(M), Options(Options), Own("intrinsics", M.getContext()) {}

  /// Emits what replaces the call.
  Value *callFor(CallInst &Call) {
    IRBuilder<> B(&Call);
    std::vector<Value *> Key = {Call.getCalledOperand()};
    SmallVector<Value *> Passed;
    for (Value *Argument : Call.args()) {
      const bool IsBuiltIn = isa<ConstantInt, ConstantFP>(Argument);
      Key.push_back(IsBuiltIn ? Argument : nullptr);
      if (!IsBuiltIn)
        Passed.push_back(castTo(B, Argument, generic(Argument->getType())));
    }
    Function *&Declared = Declarations[Key];
    if (!Declared)
      Declared = define(Call, ArrayRef(Key).drop_front(), Passed);
    return castTo(B, B.CreateCall(Declared, Passed), Call.getType());
  }

  std::unique_ptr<Module> compile() {
    if (Own.empty())
      return nullptr;
    const std::string Name = M.getSourceFileName() + " (its intrinsics as PTX)";
    DeviceOptions ForPtx = Options;
    std::unique_ptr<Module> Read =
        ptx::readModule({emitPtx(), Name}, M.getContext(), ForPtx);
    // Inlined code without lines gets that of its call.
    if (Read)
      StripDebugInfo(*Read);
    return Read;
  }

private:
  static Type *generic(Type *Ty) {
    return Ty->isPointerTy() ? PointerType::getUnqual(Ty->getContext()) : Ty;
  }

  static Value *castTo(IRBuilderBase &B, Value *V, Type *To) {
    return V->getType() == To ? V : B.CreateAddrSpaceCast(V, To);
  }

  Function *define(CallInst &Call, ArrayRef<Value *> BuiltIn,
                   ArrayRef<Value *> Passed) {
    SmallVector<Type *> Types;
    for (Value *Argument : Passed)
      Types.push_back(Argument->getType());
    auto *Signature = FunctionType::get(generic(Call.getType()), Types, false);
    const std::string Name = "$intrinsic" + utostr(Declarations.size());
    Function *Wrapper =
        Function::Create(Signature, Function::ExternalLinkage, Name, Own);
    IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Wrapper));
    SmallVector<Value *> Arguments;
    Argument *Next = Wrapper->arg_begin();
    for (auto [Fixed, Original] : zip(BuiltIn, Call.args()))
      Arguments.push_back(Fixed ? Fixed
                                : castTo(B, Next++, Original->getType()));
    Value *Result =
        B.CreateCall(Own.getOrInsertFunction(Call.getCalledOperand()->getName(),
                                             Call.getFunctionType()),
                     Arguments);
    B.CreateRet(Result->getType()->isVoidTy()
                    ? nullptr
                    : castTo(B, Result, Signature->getReturnType()));
    return Function::Create(Signature, Function::ExternalLinkage, Name, M);
  }

  std::string emitPtx() {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    const Triple Gpu("nvptx64-nvidia-cuda");
    std::string Unused;
    // The suffix admits all that the architecture has.
    const std::unique_ptr<TargetMachine> Machine(
        TargetRegistry::lookupTarget(Gpu, Unused)
            ->createTargetMachine(Gpu,
                                  "sm_" + utostr(Options.Architecture) +
                                      (Options.Architecture >= 90 ? "a" : ""),
                                  "+ptx88", TargetOptions(), std::nullopt));
    Own.setTargetTriple(Gpu);
    Own.setDataLayout(Machine->createDataLayout());
    SmallString<0> Text;
    raw_svector_ostream Stream(Text);
    legacy::PassManager Passes;
    Machine->addPassesToEmitFile(Passes, Stream, nullptr,
                                 CodeGenFileType::AssemblyFile);
    Passes.run(Own);
    return Text.str().str();
  }

  Module &M;
  const DeviceOptions &Options;
  Module Own;
  /// By the intrinsic and its constant arguments.
  std::map<std::vector<Value *>, Function *> Declarations;
};

Value *lower(CallInst &Call, const Function &Callee, Wrappers &Wrapped,
             const DeviceOptions &Options) {
  StringRef Name = Callee.getName();
  if (!Name.consume_front(Prefix) || Name == "reflect")
    return reflect(Call, Options);
  if (const std::string Text = spellingOf(Name); !Text.empty()) {
    IRBuilder<> B(&Call);
    return ptx::callPtx(B, Text, Call.getType(),
                        SmallVector<Value *>(Call.args()));
  }
  if (Callee.getIntrinsicID() != Intrinsic::not_intrinsic &&
      !Name.starts_with("texsurf."))
    return Wrapped.callFor(Call);
  reportError(Call,
              "the intrinsic '" + Callee.getName() + "' is not supported");
  return nullptr;
}

} // namespace

std::unique_ptr<Module> lowerIntrinsics(Module &M,
                                        const DeviceOptions &Options) {
  Wrappers Wrapped(M, Options);
  for (Function &F : M) {
    if (!F.getName().starts_with(Prefix) && F.getName() != "__nvvm_reflect")
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U))
        if (Value *Lowered = lower(*Call, F, Wrapped, Options)) {
          Call->replaceAllUsesWith(Lowered);
          Call->eraseFromParent();
        }
  }
  return errorsWereReported(M.getContext()) ? nullptr : Wrapped.compile();
}

} // namespace gpucc::nvvm
