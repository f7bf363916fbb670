// The checks of the user's local variables that inlining would make impossible,
// since it turns them into values and takes their faults for licence.
//
// A constant index outside a variable is reported. And a variable is filled, as
// its scope begins, with a marker that gives its bytes a taint. Math
// functions, which inlining also dissolves, are made to pass taints on.
#include "instrument/Instrument.h"
#include "instrument/Markers.h"
#include "instrument/Sites.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/CallReach.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

void checkConstantIndices(Function &F, SiteTable &Sites) {
  SmallVector<MemoryAccess> Accesses;
  for (Instruction &I : instructions(F))
    append_range(Accesses, accessesOf(I));
  const DataLayout &Layout = F.getDataLayout();
  for (const MemoryAccess &Access : Accesses) {
    APInt Offset(64, 0);
    auto *Variable =
        dyn_cast<AllocaInst>(Access.Address->stripAndAccumulateConstantOffsets(
            Layout, Offset, /*AllowNonInbounds=*/true));
    auto *Bytes = dyn_cast<ConstantInt>(Access.Bytes);
    if (!Variable || !Bytes || !Variable->isStaticAlloca())
      continue;
    uint64_t Size = bytesOf(*Variable);
    if (Offset.ule(Size) &&
        Bytes->getZExtValue() <= Size - Offset.getZExtValue())
      continue;
    IRBuilder<> B(F.getContext());
    runOnlyIf(
        checkBounds(Access, Sites.add(*Access.At, sourceNameOf(*Variable)),
                    abi::ObjectKind::Local, B.getInt(Offset), B.getInt64(Size)),
        *Access.At);
  }
}

/// True of parameters, and of most other variables.
bool isSetAtOnce(const AllocaInst &Variable, const Instruction *From) {
  while (From && !is_contained(From->operands(), &Variable))
    From = From->getNextNode();
  const auto *Store = dyn_cast_or_null<StoreInst>(From);
  return Store && Store->getPointerOperand() == &Variable &&
         Store->getValueOperand()->getType() == Variable.getAllocatedType();
}

/// For a variable that has no scope of its own, as under -G. Code in the
/// prologue would make a debugger stop before the parameters are stored.
Instruction *startOfBody(AllocaInst &Variable) {
  Instruction *I = Variable.getNextNode();
  while (!I->isTerminator() && !I->getDebugLoc() &&
         !is_contained(I->operands(), &Variable))
    I = I->getNextNode();
  return I;
}

void markAsUnset(AllocaInst &Variable) {
  static constexpr StringLiteral ClangsOwn[] = {
      "cleanup.", "ref.tmp", "agg.tmp", "coerce", "tmp.coerce"};
  // One with no name is our own, such as the arguments of printf.
  if (!Variable.hasName() || any_of(ClangsOwn, [&](StringRef Prefix) {
        return Variable.getName().starts_with(Prefix);
      }))
    return;
  SmallVector<Instruction *> Starts;
  for (LifetimeIntrinsic *Event : lifetimeOf(Variable))
    if (Event->getIntrinsicID() == Intrinsic::lifetime_start)
      Starts.push_back(Event->getNextNode());
  if (Starts.empty())
    Starts.push_back(startOfBody(Variable));
  for (Instruction *Start : Starts) {
    if (isSetAtOnce(Variable, Start))
      continue;
    IRBuilder<> B(Start);
    Value *Byte = createMarker(B, Marker::Unset, B.getInt8Ty(),
                               nameArgument(B, nameOfLocal(Variable)));
    B.CreateMemSet(&Variable, Byte, bytesOf(Variable), Variable.getAlign());
  }
}

/// The branches inside a math function are no use of its arguments.
void markMathCalls(Function &F) {
  auto IsNumber = [](const Value *V) {
    return V->getType()->isFloatingPointTy();
  };
  auto IsStraight = [](const Function &Callee) {
    return Callee.size() == 1 &&
           all_of(Callee.front(), [](const Instruction &I) {
             return isa<IntrinsicInst>(I) ||
                    (!I.mayReadFromMemory() && !isa<CallInst>(I));
           });
  };
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || !Callee->getName().starts_with(DeviceLibraryPrefix) ||
        !IsNumber(Call) || !all_of(Call->args(), IsNumber) ||
        IsStraight(*Callee))
      continue;
    SmallVector<Value *> Sources{Call};
    IRBuilder<> B(Call);
    for (Use &Argument : Call->args())
      if (!isa<Constant>(Argument)) {
        Sources.push_back(Argument);
        Argument = createMarker(B, Marker::Derived, Argument->getType(),
                                Argument.get());
      }
    B.SetInsertPoint(Call->getParent(), std::next(Call->getIterator()));
    Value *Result = createMarker(B, Marker::Derived, Call->getType(), Sources);
    Call->replaceUsesWithIf(Result,
                            [&](Use &U) { return U.getUser() != Result; });
  }
}

/// These read the runtime's own records, at addresses that they clamp.
void exemptTextureUnit(Module &M) {
  const CallReach Reach(M);
  for (Function &F : M) {
    StringRef Name = F.getName();
    if (F.isDeclaration() || !Name.consume_front(DeviceLibraryPrefix) ||
        !(Name.starts_with("__texture_") || Name.starts_with("__surface_")))
      continue;
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
    for (Function *Reached : Reach.from(F))
      Reached->addFnAttr(Attribute::DisableSanitizerInstrumentation);
  }
}

} // namespace

void checkLocalVariables(Module &M, const DeviceOptions &Options) {
  exemptTextureUnit(M);
  SiteTable Sites(M, Options);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // This stops LLVM from making loads that the source does not.
    F.addFnAttr(Attribute::SanitizeThread);
    if (!F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
      markMathCalls(F);
    if (isLibraryCode(F.getSubprogram(), Options))
      continue;
    // A variable's bounds are known only in its own function.
    if (!F.hasOptNone())
      F.removeFnAttr(Attribute::NoInline);
    for (AllocaInst *Variable : staticVariablesOf(F))
      markAsUnset(*Variable);
    checkConstantIndices(F, Sites);
  }
  Sites.finish();
}

} // namespace gpucc
