// Spares checked code most of its calls of the runtime. A quick check from the
// device library (Checks.cpp) settles the usual case, and the call is left for
// the rest:
//
//   t = check_load(site, p, 4);
//
//   t = p % 4 == 0 && check_read_4(block, actor, site, p)
//           ? LoadIsAllowed : check_load(site, p, 4);
//
// It runs last before the lowering to fibers, so that no other pass takes the
// checks' own accesses for the kernel's.
#include "instrument/Instrument.h"
#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "instrument/Sites.h"
#include "instrument/WrittenArguments.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The instructions that inlining may add to a function, and to a module. They
/// bound its share of the build's time.
constexpr unsigned FunctionBudget = 8'000, ModuleBudget = 40'000;

struct QuickCheck {
  CallInst *Service;
  /// Of the library's function, after "check_".
  std::string Name;
  /// Those after the Context.
  SmallVector<WeakTrackingVH, 3> Arguments;
  bool AlwaysSettles = false;
  /// The second argument, an address or an offset, must have none of these
  /// bits.
  uint64_t AlignmentMask = 0;
  unsigned LoopDepth = 0;
  CallInst *Call = nullptr;
};

/// "load" for a call of the service check_load, and "" for one that is no
/// check.
StringRef checkCalledBy(const Instruction &I) {
  StringRef Name = calledService(I);
  return Name.consume_front("check_") ? Name : "";
}

/// A byte of an abi::CheckSite, unless the optimiser has merged several sites.
std::optional<uint8_t> fieldOf(Value *Site, size_t Field,
                               const DataLayout &Layout) {
  APInt Offset(64, Field);
  auto *Table =
      dyn_cast<GlobalVariable>(Site->stripAndAccumulateConstantOffsets(
          Layout, Offset, /*AllowNonInbounds=*/true));
  if (!Table)
    return std::nullopt;
  return cast<ConstantInt>(
             ConstantFoldLoadFromConst(Table->getInitializer(),
                                       Type::getInt8Ty(Site->getContext()),
                                       Offset, Layout))
      ->getZExtValue();
}

std::optional<QuickCheck> planAccess(CallInst &Service, bool Writes,
                                     bool MayReadFlag) {
  Value *Site = Service.getArgOperand(0), *Address = Service.getArgOperand(1);
  auto Field = [&](size_t Offset) {
    return fieldOf(Site, Offset, Service.getDataLayout());
  };
  auto *Size = dyn_cast<ConstantInt>(Service.getArgOperand(2));
  std::optional<uint8_t> Mask = Field(offsetof(abi::CheckSite, AlignmentMask));
  if (!Size || !Mask)
    return std::nullopt;
  uint64_t Bytes = Size->getZExtValue();
  auto Order = abi::AccessOrder{*Field(offsetof(abi::CheckSite, Order))};
  bool ReadsFirst = *Field(offsetof(abi::CheckSite, Flags)) & abi::ReadsFirst;

  bool IsPlain = Order == abi::AccessOrder::Plain;
  if (IsPlain ? !is_contained({1U, 2U, 4U, 8U, 12U, 16U}, Bytes)
              : Order != abi::AccessOrder::Atomic || !ReadsFirst ||
                    MayReadFlag || !is_contained({4U, 8U}, Bytes))
    return std::nullopt;

  IRBuilder<> B(&Service);
  std::string Name = !IsPlain ? "update_" : Writes ? "write_" : "read_";
  Value *Where = nullptr;
  if (Service.hasFnAttr(InSharedVariableAttribute)) {
    Name += "shared_";
    Value *Start = getUnderlyingObject(Address, /*MaxLookup=*/0);
    if (calledPrimitive(Start) != Primitive::SharedBase)
      Start = createPrimitive(B, Primitive::SharedBase, B.getPtrTy());
    Where = offsetIn(B, Start, Address);
  } else {
    Where = B.CreatePtrToInt(Address, B.getInt64Ty());
  }
  QuickCheck Plan = {&Service, Name + std::to_string(Bytes), {Site, Where}};
  if (IsPlain && Writes)
    Plan.Arguments.push_back(Service.getArgOperand(4));
  Plan.AlignmentMask = *Mask | (std::min<uint64_t>(Bytes, 4) - 1);
  return Plan;
}

void planChecks(Function &F, SmallVectorImpl<QuickCheck> &Plans) {
  bool MayReadFlag = any_of(instructions(F), [](const Instruction &I) {
    return checkCalledBy(I) == "acquire";
  });
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (Instruction &I : instructions(F)) {
    StringRef Name = checkCalledBy(I);
    auto *Service = dyn_cast<CallInst>(&I);
    std::optional<QuickCheck> Plan;
    if (Name == "load" || Name == "store")
      Plan = planAccess(*Service, Name == "store", MayReadFlag);
    else if (bool Settles = is_contained({"call", "send", "receive"}, Name);
             Settles || is_contained({"loop", "read_only"}, Name))
      Plan = {Service, Name.str(),
              to_vector_of<WeakTrackingVH, 3>(Service->args()), Settles};
    if (!Plan)
      continue;
    Plan->LoopDepth = Loops.getLoopDepth(I.getParent());
    Plans.push_back(std::move(*Plan));
  }
}

/// The first arguments of each quick check: the block's abi::BlockChecks, and
/// the thread as an actor.
struct Context {
  CallInst *Block = nullptr, *Actor = nullptr;
};

Context contextIn(Function &F, Constant *Written) {
  IRBuilder<> B(&*F.front().getFirstNonPHIOrDbgOrAlloca());
  CallInst *Block =
      callService(B, "check_block", B.getPtrTy(),
                  Written ? Written : ConstantPointerNull::get(B.getPtrTy()));
  Value *Rank = createPrimitive(B, Primitive::ThreadRank, B.getInt32Ty());
  return {Block, callByName(B, DeviceLibraryPrefix + "check_actor",
                            B.getInt64Ty(), {Block, Rank})};
}

/// Calls the service through a function that saves the registers, so that the
/// usual path need not.
CallInst *callAside(IRBuilderBase &B, CallInst &Service) {
  Function *Callee = Service.getCalledFunction();
  // The lowering takes the thread from a function's first parameter.
  SmallVector<Value *> Arguments = {Service.getFunction()->getArg(0)};
  append_range(Arguments, Service.args());
  CallInst *Call = callByName(B, InstrumentationPrefix + checkCalledBy(Service),
                              Service.getType(), Arguments);
  Call->setCallingConv(CallingConv::PreserveMost);
  Function &Aside = *Call->getCalledFunction();
  if (!Aside.isDeclaration())
    return Call;
  Aside.setCallingConv(CallingConv::PreserveMost);
  Aside.setLinkage(GlobalValue::InternalLinkage);
  Aside.setUWTableKind(UWTableKind::Default);
  IRBuilder<> Inside(BasicBlock::Create(B.getContext(), "", &Aside));
  Value *Result = Inside.CreateCall(
      Callee,
      to_vector_of<Value *>(make_pointer_range(drop_begin(Aside.args()))));
  Inside.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  return Call;
}

CallInst *insert(const QuickCheck &Plan, Context Of) {
  CallInst &Service = *Plan.Service;
  IRBuilder<> B(&Service);
  SmallVector<Value *> Arguments = {Of.Block, Of.Actor};
  append_range(Arguments, Plan.Arguments);
  CallInst *Quick = callByName(
      B, DeviceLibraryPrefix + "check_" + Plan.Name,
      Plan.AlwaysSettles ? Service.getType() : B.getInt1Ty(), Arguments);
  if (Plan.AlwaysSettles) {
    Service.replaceAllUsesWith(Quick);
    Service.eraseFromParent();
    return Quick;
  }
  BasicBlock *Settled = Service.getParent();
  Instruction *End = SplitBlockAndInsertIfElse(
      Quick, &Service, /*Unreachable=*/false,
      MDBuilder(B.getContext()).createLikelyBranchWeights());
  BasicBlock *Rest = Service.getParent();
  B.SetInsertPoint(End);
  CallInst *Slow = callAside(B, Service);
  if (!Service.use_empty()) {
    PHINode *Answer = PHINode::Create(Service.getType(), 2, "", Rest->begin());
    Service.replaceAllUsesWith(Answer);
    Answer->addIncoming(Slow, Slow->getParent());
    Answer->addIncoming(ConstantInt::get(Service.getType(), abi::LoadIsAllowed),
                        Settled);
  }
  Service.eraseFromParent();
  if (Plan.AlignmentMask != 0) {
    B.SetInsertPoint(Quick);
    runOnlyIf(
        B.CreateIsNull(B.CreateAnd(Plan.Arguments[1], Plan.AlignmentMask)),
        *Quick);
  }
  return Quick;
}

void inlineCall(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  InlineFunctionInfo Unused;
  InlineFunction(Call, Unused);
  if (Callee->use_empty())
    Callee->eraseFromParent();
}

/// Those in the deepest loops first.
void inlineWithinBudget(ArrayRef<QuickCheck> Plans) {
  SmallVector<const QuickCheck *> InOrder(make_pointer_range(Plans));
  sort(InOrder, [](const QuickCheck *A, const QuickCheck *B) {
    return std::pair(B->LoopDepth, A) < std::pair(A->LoopDepth, B);
  });
  unsigned InModule = 0;
  DenseMap<Function *, unsigned> InFunctions;
  for (const QuickCheck &Each : make_pointee_range(InOrder)) {
    unsigned Cost = Each.AlwaysSettles
                        ? 0
                        : Each.Call->getCalledFunction()->getInstructionCount();
    unsigned &InFunction = InFunctions[Each.Call->getFunction()];
    if (InFunction + Cost > FunctionBudget || InModule + Cost > ModuleBudget)
      continue;
    InFunction += Cost;
    InModule += Cost;
    inlineCall(*Each.Call);
  }
}

} // namespace

void addQuickChecks(Module &M, const DeviceOptions &Options) {
  SmallVector<QuickCheck, 0> Plans;
  for (Function &F : M)
    if (!F.isDeclaration())
      planChecks(F, Plans);
  if (Plans.empty())
    return;
  const DenseMap<Function *, Constant *> Written = defineWrittenArguments(M);
  MapVector<Function *, Context> Contexts;
  for (QuickCheck &Each : Plans) {
    Function *F = Each.Service->getFunction();
    Context &Known = Contexts[F];
    if (!Known.Block)
      Known = contextIn(*F, Written.lookup(F));
    Each.Call = insert(Each, Known);
  }
  linkDeviceLibrary(M, Options);
  for (Context Each : make_second_range(Contexts))
    inlineCall(*Each.Actor);
  inlineWithinBudget(Plans);
}

} // namespace gpucc
